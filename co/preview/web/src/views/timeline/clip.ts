// The row of a clip: its bar, the handle for its length, and the handles that stretch its selected keys.

import { slideClip } from "../../commands/move.ts";
import { lastKeyOf, lengthOf, rangeOf, setLength, stretch } from "../../commands/retime.ts";
import { activateClip, selectClip } from "../../commands/select.ts";
import { xOf } from "../../model/axis.ts";
import { rounded } from "../../model/basics.ts";
import { frameOf, type Pace, timeAt } from "../../model/pace.ts";
import { isPlayed, type Track } from "../../model/track.ts";
import { html, place, setText } from "../dom.ts";
import { waysBack } from "../knobs.ts";
import { addsToSelection, followDrag } from "../pointer.ts";
import type { LaneView, PlacedRow, RowElements, Scale } from "./lane.ts";

const LEAST_STRETCH = 0.01;

export function clipView(scale: Scale, { element, label, lane }: RowElements): LaneView {
  const { store } = scale;
  let clip = "";
  let members: Track[] = [];
  const back = waysBack(store, element);
  const [keyed, tail] = [
    html("div", { className: "extent", title: "Click to select the whole clip, or drag to move its keys" }),
    html("div", { className: "tail" }),
  ];
  const length = html("div", { className: "length", title: "Drag to set how long the clip lasts" });
  const [start, end] = ["start", "end"].map((side) =>
    html("div", { className: `stretch ${side}`, title: "Drag to stretch the selected keys" }),
  );
  const percent = html("output", {});
  const range = html("div", { className: "range" }, start, end, percent);
  label.append(back.element);
  lane.append(tail, keyed, length, range);

  /** Calls `move` with the time that was grabbed, as it is dragged from frame to frame. */
  function dragTime(down: PointerEvent, ms: number, move: (ms: number) => void): void {
    const pace: Pace = members[0].pace;
    followDrag(down, {
      move: (event) => move(timeAt(pace, Math.round(frameOf(pace, ms) + scale.frameUnder(event) - scale.frameUnder(down)))),
      drop: () => setText(percent, ""),
    });
  }

  function grabEnd(down: PointerEvent, grabbed: "from" | "to"): void {
    const [from, times] = [store.state, rangeOf(members)];
    if (!times) return;
    const fixed = grabbed === "to" ? "from" : "to";
    dragTime(down, times[grabbed], (ms) => {
      const factor = Math.max((ms - times[fixed]) / (times[grabbed] - times[fixed]), LEAST_STRETCH);
      setText(percent, `${Math.round(100 * factor)}%`);
      store.run(() => stretch(factor, fixed)(from), down);
    });
  }

  lane.addEventListener("pointerdown", () => store.run(activateClip(clip)), true);
  label.onclick = (event) => event.target instanceof HTMLButtonElement || store.run(selectClip(clip, addsToSelection(event)));
  keyed.onpointerdown = (down) => {
    store.run(selectClip(clip, addsToSelection(down)));
    const from = store.state;
    followDrag(down, { move: (event) => store.run(() => slideClip(clip, scale.frameUnder(event) - scale.frameUnder(down))(from), down) });
  };
  length.onpointerdown = (down) => dragTime(down, lengthOf(members), (ms) => store.run(setLength(clip, ms), down));
  start.onpointerdown = (down) => grabEnd(down, "from");
  end.onpointerdown = (down) => grabEnd(down, "to");

  return {
    draw({ name, content }: PlacedRow): void {
      if (content.kind !== "clip") return;
      [clip, members] = [name, content.tracks];
      back.update(members.map(({ knob }) => knob));
      const x = (ms: number): number => xOf(scale.axis, frameOf(members[0].pace, ms));
      const between = (from: number, to: number): { left: number; width: number } => ({ left: x(from), width: x(to) - x(from) });
      place(keyed, between(0, lastKeyOf(members)));
      place(tail, between(0, lengthOf(members)));
      place(length, { left: x(lengthOf(members)) });
      const times = rangeOf(members);
      range.hidden = !times || times.from === times.to;
      if (times) place(range, between(times.from, times.to));
    },
    showFrame: () => (isPlayed(members[0]) ? `${rounded(lengthOf(members), 0)} ms` : "not played here"),
  };
}
