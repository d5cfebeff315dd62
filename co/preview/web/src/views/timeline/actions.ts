// The row of an action, with a marker at each place where the viewer has put it.

import { moveAction, removeAction } from "../../commands/knobs.ts";
import { selectNone } from "../../commands/select.ts";
import { laneWidth, xOf } from "../../model/axis.ts";
import { clamp, most, toSeconds } from "../../model/basics.ts";
import type { Placement } from "../../model/replies.ts";
import { farthestFrame, placements } from "../../model/state.ts";
import { html, List, place, type View } from "../dom.ts";
import { followDrag } from "../pointer.ts";
import type { LaneView, PlacedRow, RowElements, Scale } from "./lane.ts";

const MARKER = { width: 40, height: 22 }; // with the gap around it

interface Marker extends Placement {
  /** Its index among all the placements. */
  id: number;
  line: number;
  /** It is too near the right edge to hang to the right. */
  isLate: boolean;
}

/** Gives each marker a line on which it hides no other. */
function stack({ store, axis }: Scale, action: string): Marker[] {
  const markers = placements(store.state).flatMap((one, id): Marker[] =>
    one.action === action ? [{ ...one, id, line: 0, isLate: false }] : [],
  );
  const ends: number[] = [];
  for (const marker of markers.toSorted((a, b) => a.frame - b.frame)) {
    marker.isLate = xOf(axis, marker.frame) > laneWidth(axis) - MARKER.width;
    const left = xOf(axis, marker.frame) - (marker.isLate ? MARKER.width : 0);
    const free = ends.findIndex((end) => end <= left);
    marker.line = free < 0 ? ends.length : free;
    ends[marker.line] = left + MARKER.width;
  }
  return markers;
}

export const actionsHeight = (scale: Scale, action: string): number =>
  2 + MARKER.height * (1 + most([0, ...stack(scale, action).map(({ line }) => line)]));

/** All of it can be dragged, its × too. Only a click on that removes it. */
function markerView(scale: Scale, first: Marker): View<Marker> {
  const { store } = scale;
  let marker = first;
  const remove = html("button", { className: "quiet", ariaLabel: `Remove ${marker.action}` }, "×");
  let wasDragged = false;
  // The second click of a double click is ignored, since another marker may have taken this one's place. A key's has a detail of 0.
  remove.onclick = ({ detail }) => (detail === 0 || (detail === 1 && !wasDragged)) && store.run(removeAction(marker.id));
  const element = html("div", { className: "marker" }, remove);
  element.onpointerdown = (down) => {
    store.run(selectNone); // or Delete would be taken to mean this marker, and remove keys
    const { id, frame } = marker;
    const last = Math.max(farthestFrame(store.state), frame);
    followDrag(down, {
      move: (event) =>
        store.run(moveAction(id, clamp(frame + Math.round(scale.frameUnder(event) - scale.frameUnder(down)), 0, last)), down),
      drop(hasMoved: boolean): void {
        wasDragged = hasMoved;
      },
    });
  };
  return {
    element,
    update(newer: Marker): void {
      marker = newer;
      element.title = `${marker.action} at ${toSeconds(marker.frame)} s`;
      element.classList.toggle("late", marker.isLate);
      place(element, { left: xOf(scale.axis, marker.frame), top: 2 + MARKER.height * marker.line });
    },
  };
}

export function actionsView(scale: Scale, { lane }: RowElements): LaneView {
  const markers = new List<Marker>(lane, (marker) => markerView(scale, marker));
  return {
    draw: ({ name }: PlacedRow) => markers.show(stack(scale, name)),
    showFrame: () => (markers.views.size > 0 ? "drag to move" : "place with +"),
  };
}
