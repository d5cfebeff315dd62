// The timeline's axis of time.

import { clamp, LAST_POSSIBLE_FRAME, most } from "./basics.ts";
import { farthestFrame, lastFrame, placements, type State } from "./state.ts";

/** Pixels at each end of a lane, so that a key at 0 can be grabbed. */
export const MARGIN = 10;

export interface Axis {
  from: number;
  span: number;
  /** In pixels, without the margins. */
  width: number;
}

export const xOf = (axis: Axis, frame: number): number => MARGIN + ((frame - axis.from) / axis.span) * axis.width;
export const frameAtX = (axis: Axis, x: number): number => axis.from + ((x - MARGIN) / axis.width) * axis.span;
export const laneWidth = (axis: Axis): number => axis.width + 2 * MARGIN;

export function wholeSpan(state: State): number {
  return Math.min(
    most([1, farthestFrame(state), ...placements(state).map(({ frame }) => frame)]),
    Math.max(LAST_POSSIBLE_FRAME, lastFrame(state)),
  );
}

export function framesInView(state: State): { from: number; span: number } {
  const whole = wholeSpan(state);
  const span = Math.min(state.zoom?.span ?? whole, whole);
  return { from: clamp(state.zoom?.from ?? 0, 0, whole - span), span };
}
