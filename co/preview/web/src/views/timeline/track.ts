// The row of a track: its curve and its keys.

import { addKey } from "../../commands/keys.ts";
import { selectKey } from "../../commands/select.ts";
import { laneWidth, MARGIN, xOf } from "../../model/axis.ts";
import { clamp, least, most, rounded } from "../../model/basics.ts";
import { type Outlines, spelled } from "../../model/eases.ts";
import { frameOf, wholeFrame } from "../../model/pace.ts";
import { framesPassing, timeShown } from "../../model/plays.ts";
import { type Track, valueAt } from "../../model/track.ts";
import { byId, html, List, place, type View } from "../dom.ts";
import { waysBack } from "../knobs.ts";
import { addsToSelection, isPressed } from "../pointer.ts";
import { drawTrack } from "./curves.ts";
import { grabKey, type KeyItem, selectByMarquee } from "./keydrag.ts";
import { type LaneView, type PlacedRow, penFor, type RowElements, type Scale } from "./lane.ts";

const PADDING = 8; // above and below a curve
/** Keys that are nearer than this, in pixels, hide one another. */
const OVERLAP = 4;

export const trackHeight = ({ holds, keys }: Track): number => (holds === "number" && keys.length > 0 ? 46 : 24);

/** Returns the values that a number track's row must have room for, overshoots included. */
function valuesOf(track: Track, outlines: Outlines): { low: number; high: number } {
  const { keys } = track;
  const between = keys
    .slice(1)
    .flatMap((key, i) => [0.2, 0.4, 0.6, 0.8].map((part) => valueAt(track, keys[i].at + part * (key.at - keys[i].at), outlines)));
  const values = [...keys.map(({ value }) => value), ...between].map(Number).filter(Number.isFinite);
  const [low, high] = values.length > 0 ? [least(values), most(values)] : [0, 0];
  const spare = high > low ? 0 : Math.max(Math.abs(low) / 2, 1);
  return { low: low - spare, high: high + spare };
}

/** Counts the keys that lie on one another. The top one shows the number, and the one under it peeps out. */
function markStacks(items: KeyItem[]): void {
  items.forEach((item, i) => {
    const under = items[i - 1];
    if (!under || Math.abs(item.x - under.x) >= OVERLAP || Math.abs(item.y - under.y) >= OVERLAP) return;
    [item.stacked, under.stacked] = [under.stacked + 1, 1];
    under.isCovered = true;
  });
}

function keyView(scale: Scale, first: KeyItem): View<KeyItem> {
  let item = first;
  const element = html("div", { className: "key", role: "button", tabIndex: 0, onpointerdown: (down) => grabKey(scale, down, item) });
  element.onkeydown = (event) => {
    if (event.key === "Enter") scale.store.run(selectKey(item.track.id, item.id, addsToSelection(event) ? "also" : "only"));
  };
  return {
    element,
    update(newer: KeyItem): void {
      item = newer;
      const { at, value, ease, selected } = item.key;
      element.title = value ? `${at} ms: ${value}` : `${at} ms`;
      element.ariaLabel = `${item.track.name}, ${element.title}${value && `, ${spelled(ease)}`}`;
      element.ariaPressed = String(selected);
      element.dataset.stacked = item.stacked > 1 ? String(item.stacked) : "";
      place(element, { left: item.x, top: item.y + (item.isCovered ? 4 : item.stacked > 1 ? -4 : 0) });
    },
  };
}

/** There is no key if it is out of view. */
function flash(row: HTMLElement, key?: HTMLElement): void {
  key?.animate([{ scale: 2, filter: "brightness(2.5)" }, {}], { duration: 350, easing: "ease-out" });
  row.animate([{ backgroundColor: "#b79bff66" }, {}], { duration: 350, easing: "ease-out" });
}

export function trackView(scale: Scale, { element, label, lane }: RowElements): LaneView {
  const { store } = scale;
  const id = element.dataset.id ?? "";
  let track: Track | null = null;
  let values: { low: number; high: number } | null = null;
  let shownFrame: number | null = null;

  const back = waysBack(store, element);
  const add = html("button", { className: "add-key", title: "Add a key at the playhead (K)", onclick: () => store.run(addKey(id)) }, "◆");
  const [canvas, layer] = [html("canvas", {}), html("div", {})];
  const keys = new List<KeyItem>(layer, (item) => keyView(scale, item));
  label.append(back.element, add);
  lane.append(canvas, layer);
  label.onpointerdown = () => store.set({ activeTrack: id });
  lane.onpointerdown = (down) => selectByMarquee(scale, down, id);
  lane.ondblclick = (event) => event.target === canvas && store.run(addKey(id, Math.round(scale.frameUnder(event))));

  function flashCues({ keys: cues, pace, otherPlays }: Track, frame: number): void {
    const hasLooped = store.state.playing && shownFrame !== null && frame < shownFrame;
    const after = hasLooped ? -1 : (shownFrame ?? frame);
    cues.forEach((cue, index) => {
      const isPassed = framesPassing([pace, ...otherPlays], cue).some((at) => wholeFrame(at) > after && wholeFrame(at) <= frame);
      if (isPassed) flash(element, keys.views.get(index)?.element);
    });
    shownFrame = frame;
  }

  return {
    draw({ content, height }: PlacedRow): void {
      if (content.kind !== "track") return;
      const shown = content.track;
      const { outlines, activeTrack } = store.state;
      track = shown;
      add.ariaLabel = `Add a key to ${shown.name}`;
      back.update([shown.knob]);
      element.classList.toggle("active", activeTrack === id);

      if (!values || !isPressed(byId("rows"))) values = valuesOf(shown, outlines);
      const { low, high } = values;
      const room = height - 2 * PADDING;
      const yOf = (value: string): number =>
        PADDING + room * (shown.holds === "number" ? clamp((high - Number(value)) / (high - low), -0.1, 1.1) : 0.5);
      drawTrack(penFor(canvas, scale.axis, height), scale.axis, shown, outlines, yOf);

      const items = shown.keys.map((key, index): KeyItem => {
        return {
          id: index,
          key,
          track: shown,
          x: xOf(scale.axis, frameOf(shown.pace, key.at)),
          y: yOf(key.value),
          stacked: 1,
          isCovered: false,
        };
      });
      markStacks(items);
      // Of a heap of keys, only the top two can be seen or reached.
      keys.show(
        items.filter(({ x }, i) => x > -MARGIN && x < laneWidth(scale.axis) + MARGIN && !(items[i].isCovered && items[i + 1].isCovered)),
      );
    },
    showFrame(frame: number): string {
      if (!track || track.keys.length === 0) return "no keys";
      if (track.holds === "cue") flashCues(track, frame);
      const value = valueAt(track, timeShown(track, frame), store.state.outlines);
      return track.holds === "number" ? String(rounded(Number(value), 2)) : value || "cue";
    },
  };
}
