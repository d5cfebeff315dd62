// Commands that add, change, copy and delete keys.

import { least, rounded } from "../model/basics.ts";
import { exactTimeAt, frameOf, tidy, timeAt } from "../model/pace.ts";
import { timeClicked, timeToKey } from "../model/plays.ts";
import { splitEase } from "../model/reshape.ts";
import { nameOf, playhead, type State, selectedTracks, trackById } from "../model/state.ts";
import type { Change, Command } from "../model/store.ts";
import { type Key, type Track, valueAt, writeKeys } from "../model/track.ts";
import { valueToShow } from "./knobs.ts";
import { chosenKeys, selectionOf } from "./select.ts";

const isSameTime = (a: number, b: number): boolean => Math.abs(a - b) < 0.01;

/** Returns the change that gives tracks these keys. Those that are marked become the selection. */
export function withKeys(state: State, changed: readonly Track[]): Change {
  const sorted = changed.map((track) => ({ ...track, keys: track.keys.toSorted((a, b) => a.at - b.at) }));
  return {
    values: new Map(sorted.map(({ knob, keys }) => [nameOf(state, knob), valueToShow(state, knob, writeKeys(keys))])),
    selection: selectionOf(sorted, (key) => key.selected),
  };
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

/** Selects the key at the frame that was clicked, or at the playhead, after making one if there is none. A new key leaves the motion as it was. */
export const addKey =
  (id: string | null, clicked?: number): Command =>
  (state) => {
    const track = trackById(state, id);
    if (!track) return { say: "To add a key, first click the row of a track, or choose one with ↑ and ↓." };
    const at = clicked === undefined ? timeToKey(track, playhead(state)) : timeClicked(track, clicked);
    const keys = track.keys.map((key) => ({ ...key, selected: isSameTime(key.at, at) }));
    if (!keys.some((key) => key.selected)) {
      const added = { at, value: valueAt(track, at, state.outlines), ease: "Linear", selected: true };
      const next = keys.findIndex((key) => key.at > at);
      if (next > 0) {
        const [from, to] = [keys[next - 1], keys[next]];
        [added.ease, to.ease] = splitEase(to.ease, (at - from.at) / (to.at - from.at), state.outlines);
      }
      keys.push(added);
    }
    return { ...withKeys(state, [{ ...track, keys }]), activeTrack: track.id };
  };

export const deleteKeys: Command = (state) =>
  withKeys(
    state,
    selectedTracks(state).map((track) => ({ ...track, keys: track.keys.filter((key) => !key.selected) })),
  );

export const copyKeys: Command = (state) => {
  const first = chosenKeys(state).at(0);
  if (!first) return {};
  const copied = selectedTracks(state).map(({ id, holds, keys, pace }) => {
    const chosen = keys.filter((key) => key.selected);
    const origin = Math.min(exactTimeAt(pace, first.frame), least(chosen.map((key) => key.at)));
    return { track: id, holds, keys: chosen.map((key) => ({ ...key, at: key.at - origin })) };
  });
  return { copied };
};

export const cutKeys: Command = (state) => ({ ...copyKeys(state), ...deleteKeys(state) });

/** Puts the first key at the playhead. Those of one track go to the active track, and any others back to their own. */
export const pasteKeys: Command = (state) => {
  const active = state.copied.length === 1 ? trackById(state, state.activeTrack) : undefined;
  const changed: Track[] = [];
  for (const { track: source, holds, keys } of state.copied) {
    const track = active ?? trackById(state, source);
    if (!track)
      return {
        say: "Nothing was pasted: this scene lacks a track that the keys came from. Keys of a single track go to the row that you click.",
      };
    if (track.holds !== holds)
      return { say: `Nothing was pasted: these are ${holds} keys, and "${track.name}" takes ${track.holds} keys.` };
    const pasted = keys.map((key) => ({ ...key, at: tidy(track.pace, timeToKey(track, playhead(state)) + key.at) }));
    const kept = track.keys.filter((old) => !pasted.some((key) => isSameTime(key.at, old.at)));
    changed.push({ ...track, keys: [...kept.map((key) => ({ ...key, selected: false })), ...pasted] });
  }
  return withKeys(state, changed);
};

/** Moves the selected keys together by some milliseconds, but none to before the start of its clip. */
export const shiftKeys =
  (ms: number, how: "tidily" | "exactly" = "tidily"): Command =>
  (state) => {
    const shift = Math.max(ms, -least(chosenKeys(state).map(({ key }) => key.at)));
    return changeSelected((key, { pace }) =>
      shift === 0 ? {} : { at: how === "tidily" ? tidy(pace, key.at + shift) : rounded(key.at + shift, 6) },
    )(state);
  };

/** Moves the selected keys so that one of them is on a frame. */
export const moveKeyTo = (track: Track, key: Key, frame: number): Command => shiftKeys(timeAt(track.pace, frame) - key.at);

/** Moves the selected keys by some frames. A pause counts for none, or they could never cross it. */
export const nudgeKeys =
  (frames: number): Command =>
  (state) => {
    const first = chosenKeys(state).at(0);
    if (!first) return {};
    const { track, key } = first;
    let frame = Math.round(frameOf(track.pace, key.at)) + frames;
    while (frames > 0 && timeAt(track.pace, frame) <= key.at + 0.01) frame++;
    return moveKeyTo(track, key, frame)(state);
  };
