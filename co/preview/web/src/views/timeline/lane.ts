// What the views of the timeline's rows share.

import { scrubTo } from "../../commands/navigate.ts";
import { type Axis, laneWidth } from "../../model/axis.ts";
import type { Row } from "../../model/rows.ts";
import type { Store } from "../../model/store.ts";
import { followDrag } from "../pointer.ts";

export interface Scale {
  store: Store;
  axis: Axis;
  /** Returns the function and line at which a task of a tape waits at the playhead, or "". */
  lineOf(task: number): string;
  /** Returns the frame under the pointer, with its fraction. */
  frameUnder(pointer: { clientX: number }): number;
}

/** The elements of a row, for its view to fill. */
export interface RowElements {
  element: HTMLElement;
  label: HTMLElement;
  lane: HTMLElement;
}

export interface PlacedRow extends Row {
  top: number;
  height: number;
}

export interface LaneView {
  draw(row: PlacedRow): void;
  /** Is called whenever the playhead has moved, and returns the text beside the row's name. */
  showFrame(frame: number): string;
  nameAt?(frame: number): string;
}

/** Clears a canvas that fills its lane, and returns a context whose units are the page's pixels. */
export function penFor(canvas: HTMLCanvasElement, axis: Axis, height: number): CanvasRenderingContext2D {
  canvas.width = laneWidth(axis) * devicePixelRatio;
  canvas.height = height * devicePixelRatio;
  const pen = canvas.getContext("2d");
  if (!pen) throw new Error("the browser gives no 2D canvas");
  pen.scale(devicePixelRatio, devicePixelRatio);
  return pen;
}

export function scrub(scale: Scale, down: PointerEvent): void {
  const move = (event: PointerEvent): void => scale.store.run(scrubTo(Math.round(scale.frameUnder(event))));
  if (down.button === 0) move(down);
  followDrag(down, { move });
}
