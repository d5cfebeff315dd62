// Commands that move the selected keys in time.

import { least, rounded } from "../model/basics.ts";
import { nestedIn } from "../model/nested.ts";
import { exactTimeAt, frameOf, type Pace, tidy, timeAt, withoutSlowdownAt } from "../model/pace.ts";
import { type State, selectedTracks } from "../model/state.ts";
import type { Command } from "../model/store.ts";
import { type Key, LASTS, readKeys, type Track } from "../model/track.ts";
import { changeSelected } from "./keys.ts";
import { chosenKeys, selectionOf } from "./select.ts";

/** The key time by which a move is measured, and the pace at which it is. */
interface Anchor {
  at: number;
  pace: Pace;
}

/**
 * Returns the first selected cue that begins a hit-stop, if there is one.
 * Such a cue takes the hit-stop along when it moves, so its pace is the clip's without that.
 */
function cueOfHitStop(state: State): Anchor | undefined {
  const cues = selectedTracks(state).flatMap(({ holds, keys, knob, pace }) => {
    if (holds !== "cue") return [];
    const measured = readKeys(knob.value); // the pace is of these keys, until the program has answered for an edit
    return keys.flatMap((key, i) => {
      const without = key.selected ? withoutSlowdownAt(pace, (measured.length === keys.length ? measured[i] : key).at) : pace;
      return without === pace ? [] : [{ at: key.at, pace: without }];
    });
  });
  return cues.sort((a, b) => a.at - b.at).at(0);
}

/** Moves the selected keys together by some milliseconds, but none to before the start of its clip. */
function shiftBy(ms: number, round: (ms: number, pace: Pace) => number): Command {
  return (state) => {
    const shift = Math.max(ms, -least(chosenKeys(state).map(({ key }) => key.at)));
    return changeSelected((key, { pace }) => (shift === 0 ? {} : { at: round(key.at + shift, pace) }))(state);
  };
}

/** Moves the selected keys so that the first is at a time that was typed. */
export const moveKeysToTime =
  (at: number): Command =>
  (state) =>
    shiftBy(at - (chosenKeys(state).at(0)?.key.at ?? at), (ms) => rounded(ms, 6))(state);

/** `to` is given the anchor's pace and frame, and returns its new time. `grabbed` is the anchor, unless a hit-stop's cue is. */
function moveAnchor(grabbed: Anchor, to: (pace: Pace, frame: number) => number): Command {
  return (state) => {
    const cue = cueOfHitStop(state);
    const { at, pace } = cue ?? grabbed;
    return shiftBy(to(pace, frameOf(pace, at)) - at, (ms, own) => tidy(own, cue ? tidy(pace, ms) : ms))(state);
  };
}

/** Moves the selected keys by about some frames, so that the one that is dragged is on a frame. */
export const dragKeys = ({ pace }: Track, { at }: Key, frames: number): Command =>
  moveAnchor({ at, pace }, (own, frame) => timeAt(own, Math.round(frame + frames)));

/** Moves a selected clip, and those nested in it, by whole frames. So each key keeps its place within its frame. */
export const slideClip =
  (clip: string, frames: number): Command =>
  (state) => {
    const first = chosenKeys(state).at(0);
    if (!first) return {};
    const nested = nestedIn(state, clip).flatMap(({ tracks }) => tracks.filter(({ name }) => name !== LASTS));
    const selection = { ...state.selection, ...selectionOf(nested, () => true) };
    const slide = moveAnchor({ at: first.key.at, pace: first.track.pace }, (pace, frame) => exactTimeAt(pace, frame + Math.round(frames)));
    return { ...slide({ ...state, selection }), selection: state.selection };
  };

/** Moves the selected keys by some frames, onto a frame. A pause counts for none, or they could never cross it. */
export const nudgeKeys =
  (frames: number): Command =>
  (state) => {
    const first = chosenKeys(state).at(0);
    if (!first) return {};
    return moveAnchor({ at: first.key.at, pace: first.track.pace }, (pace, from) => {
      let frame = Math.round(from) + frames;
      while (frames > 0 && timeAt(pace, frame) <= exactTimeAt(pace, from) + 0.01) frame++;
      return timeAt(pace, frame);
    })(state);
  };
