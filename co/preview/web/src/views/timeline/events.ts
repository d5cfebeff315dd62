// The row of a tape's failures, or of one of its inputs.

import { laneWidth, xOf } from "../../model/axis.ts";
import { countWhile } from "../../model/basics.ts";
import type { FrameEvent } from "../../model/replies.ts";
import { html } from "../dom.ts";
import { type LaneView, type PlacedRow, penFor, type RowElements, type Scale } from "./lane.ts";
import { shadeUnrecorded } from "./plots.ts";

/** The pointer is on a mark within this many pixels. */
const REACH = 4;

export function eventsView(scale: Scale, { lane }: RowElements): LaneView {
  const canvas = lane.appendChild(html("canvas", {}));
  let events: FrameEvent[] = [];
  const latestAt = (frame: number): FrameEvent | undefined => events[countWhile(events, (one) => one.frame <= frame) - 1];
  lane.onpointermove = ({ clientX }) => {
    const near = latestAt(scale.frameUnder({ clientX: clientX + REACH }));
    lane.title = near && near.frame >= scale.frameUnder({ clientX: clientX - REACH }) ? `frame ${near.frame}: ${near.text}` : "";
  };
  return {
    draw({ content, height }: PlacedRow): void {
      if (!("events" in content)) return;
      events = content.events;
      const pen = penFor(canvas, scale.axis, height);
      if (content.kind === "inputs") shadeUnrecorded(pen, scale, height);
      pen.fillStyle = content.kind === "failures" ? "#ff6b7a" : "#ffc05c";
      for (const x of new Set(events.map(({ frame }) => Math.round(xOf(scale.axis, frame)))))
        if (x >= 0 && x <= laneWidth(scale.axis)) pen.fillRect(x - 1, 4, 2, height - 8);
    },
    showFrame(frame: number): string {
      const latest = latestAt(frame);
      return latest ? `${latest.frame === frame ? "now" : `frame ${latest.frame}`}: ${latest.text}` : "";
    },
  };
}
