// Dragging keys, and dragging a box around them.

import { changeSelected } from "../../commands/keys.ts";
import { dragKeys } from "../../commands/move.ts";
import { scrubTo } from "../../commands/navigate.ts";
import { selectionOf, selectKey } from "../../commands/select.ts";
import { frameOf } from "../../model/pace.ts";
import { trackById, tracks } from "../../model/state.ts";
import { isSameKey, type Key, type Track, valuePerPixel, writeKeys } from "../../model/track.ts";
import { settleTyping } from "../boxes.ts";
import { byId, place } from "../dom.ts";
import { addsToSelection, followDrag } from "../pointer.ts";
import type { Scale } from "./lane.ts";

/** A key as it is drawn. */
export interface KeyItem {
  /** Its index in its track. */
  id: number;
  key: Key;
  track: Track;
  x: number;
  y: number;
  /** How many keys lie on one another here, if this is the top one, and otherwise 1. */
  stacked: number;
  isCovered: boolean;
}

/** Drags the selected keys: sideways in time, or up and down in value, whichever way the drag begins. */
export function grabKey(scale: Scale, down: PointerEvent, item: KeyItem): void {
  const { store } = scale;
  if (down.button !== 0) return;
  down.stopPropagation();
  void settleTyping(); // which may put the keys in another order
  const { key } = item;
  const track = trackById(store.state, item.track.id);
  const id =
    track && writeKeys(track.keys) === writeKeys(item.track.keys)
      ? item.id
      : (track?.keys.findIndex((other) => isSameKey(key, other)) ?? -1);
  if (!track || id < 0) return;
  store.run(selectKey(track.id, id, key.selected || addsToSelection(down) ? "also" : "only"));

  const from = store.state; // each move is worked out from here, so that rounding does not add up
  const perPixel = valuePerPixel(track);
  let direction: "time" | "value" | null = null;
  followDrag(down, {
    move(event: PointerEvent): void {
      const rise = down.clientY - event.clientY;
      direction ??= track.holds === "number" && Math.abs(rise) > Math.abs(event.clientX - down.clientX) ? "value" : "time";
      const inTime = dragKeys(track, key, scale.frameUnder(event) - scale.frameUnder(down));
      const inValue = changeSelected(({ value }, owner) =>
        owner.id === track.id ? { value: String(Number((Number(value) + Math.round(rise) * perPixel).toPrecision(12))) } : {},
      );
      store.run(() => (direction === "time" ? inTime : inValue)(from), down);
    },
    drop(hasMoved: boolean): void {
      if (!hasMoved && key.selected) store.run(selectKey(track.id, id, addsToSelection(down) ? "not" : "only"));
    },
  });
}

/** Returns the frames that a box on the screen covers in a track's row, or null if it misses the row. */
function framesWithin(scale: Scale, box: DOMRect, { id }: Track): [number, number] | null {
  const row = [...byId("rows").querySelectorAll<HTMLElement>(".track")].find(({ dataset }) => dataset.id === id)?.getBoundingClientRect();
  if (!row || row.bottom <= box.top || row.top >= box.bottom) return null;
  const frameAt = (clientX: number): number => scale.frameUnder({ clientX });
  return [frameAt(box.left - 5), frameAt(box.right + 5)];
}

/** Selects the keys in the rows and the times that a drag covers. A mere click moves the playhead. */
export function selectByMarquee(scale: Scale, down: PointerEvent, activeTrack: string): void {
  const { store } = scale;
  if (down.button !== 0) return;
  const marquee = byId("marquee");
  store.run(({ selection }) => ({ activeTrack, selection: addsToSelection(down) ? selection : {} }));
  const before = tracks(store.state);
  followDrag(down, {
    move(event: PointerEvent): void {
      const box = new DOMRect(down.clientX, down.clientY, event.clientX - down.clientX, event.clientY - down.clientY);
      marquee.hidden = false;
      place(marquee, { left: box.left, top: box.top, width: box.right - box.left, height: box.bottom - box.top });
      const covered = new Map(before.map((track) => [track, framesWithin(scale, box, track) ?? [Infinity, Infinity]]));
      const isCovered = (key: Key, track: Track): boolean => {
        const [from, to] = covered.get(track) ?? [Infinity, Infinity];
        return frameOf(track.pace, key.at) >= from && frameOf(track.pace, key.at) <= to;
      };
      store.set({ selection: selectionOf(before, (key, track) => key.selected || isCovered(key, track)) });
    },
    drop(hasMoved: boolean): void {
      marquee.hidden = true;
      if (!hasMoved) store.run(scrubTo(Math.round(scale.frameUnder(down))));
    },
  });
}
