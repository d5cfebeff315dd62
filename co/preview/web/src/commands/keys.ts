// Commands that add, change and delete keys.

import { clamp, counted, rounded } from "../model/basics.ts";
import type { Outlines } from "../model/eases.ts";
import { timeClicked, timeToKey } from "../model/plays.ts";
import { splitEase } from "../model/reshape.ts";
import { nameOf, playhead, type State, selectedTracks, trackById } from "../model/state.ts";
import type { Change, Command } from "../model/store.ts";
import { isJump, isSameTime, type Key, LASTS, type Track, valueAt, writeKeys } from "../model/track.ts";
import { valueToShow } from "./knobs.ts";
import { chosenKeys, selectionInSight, selectionOf } from "./select.ts";

/** Returns the change that gives tracks these keys. Those that are marked become the selection. */
export function withKeys(state: State, changed: readonly Track[]): Change {
  const sorted = changed.map((track) => ({ ...track, keys: inOrder(track.keys).map((key) => fitted(track, key)) }));
  return {
    values: new Map(sorted.map(({ knob, keys }) => [nameOf(state, knob), valueToShow(state, knob, writeKeys(keys))])),
    selection: selectionOf(sorted, (key) => key.selected),
  };
}

/** The first key's ease leads from nowhere, so it is often Linear even in a sprite's track. It must jump too once it is not first. */
function inOrder(keys: readonly Key[]): Key[] {
  const onlyJumps = keys.length > 1 && keys.slice(1).every(({ ease }) => isJump(ease));
  return keys.toSorted((a, b) => a.at - b.at).map((key, i) => (onlyJumps && i > 0 && !isJump(key.ease) ? { ...key, ease: "Hold" } : key));
}

/** Returns a key that keeps to its track's limits, as a rig's cells and numbers have them. */
function fitted({ holds, knob }: Track, key: Key): Key {
  if (holds !== "number") return key;
  const { jumps, whole, low = -Infinity, high = Infinity } = knob.track ?? {};
  const value = clamp(whole ? Math.round(Number(key.value)) : Number(key.value), low, high);
  return { ...key, value: value === Number(key.value) ? key.value : String(value), ease: jumps ? "Hold" : key.ease };
}

/** Gives each selected key the fields that `change` returns. */
export const changeSelected =
  (change: (key: Key, track: Track) => Partial<Key>): Command =>
  (state) =>
    withKeys(
      state,
      selectedTracks(state).map((track) => ({
        ...track,
        keys: track.keys.map((key) => (key.selected ? { ...key, ...change(key, track) } : key)),
      })),
    );

/** Returns a track's keys with one at a time, which alone is selected. A new key leaves the motion as it was. */
export function keyedAt(track: Track, at: number, outlines: Outlines): Key[] {
  const keys = track.keys.map((key) => ({ ...key, selected: isSameTime(key.at, at) }));
  if (keys.some((key) => key.selected)) return keys;
  const keyAt = (time: number, ease: string): Key => ({ at: time, value: valueAt(track, time, outlines), ease, selected: time === at });

  const next = keys.findIndex((key) => key.at > at);
  // In a rig, Hold on the first key says how the track begins, and not that it jumps.
  const endsInJump = keys.length > (track.knob.owner ? 1 : 0) && isJump(keys[keys.length - 1].ease);
  if (next < 0) return [...keys, keyAt(at, endsInJump ? "Hold" : "Linear")];
  if (next === 0) {
    // The first key's ease says how a rig's track begins, so it stays with whichever key is first.
    const [first, ...rest] = keys;
    return [
      keyAt(at, first.ease === "Hold" ? "Hold" : "Linear"),
      { ...first, ease: (rest.length > 0 ? isJump(rest[0].ease) : endsInJump) ? "Hold" : "Linear" },
      ...rest,
    ];
  }

  const [from, to] = [keys[next - 1], keys[next]];
  if (from.value === to.value) return keys.toSpliced(next, 0, keyAt(at, to.ease));
  const x = (at - from.at) / (to.at - from.at);
  const parts = splitEase(to.ease, x, outlines).map(({ end, ease }) =>
    end === 1 ? { ...to, ease } : keyAt(end === x ? at : rounded(from.at + end * (to.at - from.at), 6), ease),
  );
  return keys.toSpliced(next, 1, ...parts);
}

/** Selects the key at the frame that was clicked, or at the playhead, after making one if there is none. */
export const addKey =
  (id: string | null, clicked?: number): Command =>
  (state) => {
    const track = trackById(state, id);
    if (!track || track.name === LASTS) return { say: "To add a key, first click the row of a track, or choose one with ↑ and ↓." };
    const at = clicked === undefined ? timeToKey(track, playhead(state)) : timeClicked(track, clicked);
    return { ...withKeys(state, [{ ...track, keys: keyedAt(track, at, state.outlines) }]), activeTrack: track.id };
  };

/** Deletes the selected keys, but for those in rows that a fold or the filter hides. */
export const deleteKeys: Command = (state) => {
  const inSight = { ...state, selection: selectionInSight(state) };
  const hidden = chosenKeys(state).length - chosenKeys(inSight).length;
  const emptied = selectedTracks(inSight).map((track) => ({ ...track, keys: track.keys.filter((key) => !key.selected) }));
  return {
    ...withKeys(state, emptied),
    say: hidden > 0 ? `Keys in folded or filtered rows are not deleted, which leaves ${counted(hidden, "key")}.` : undefined,
  };
};
