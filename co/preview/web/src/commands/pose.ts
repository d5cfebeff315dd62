// Commands that pose a part: by keys at a moment of a state, or in the rest pose.

import { clamp } from "../model/basics.ts";
import { timeAt } from "../model/pace.ts";
import { keysFromRest, type Moment } from "../model/pose.ts";
import { nextState, type PartOfRig, partTrack, restKnob, tracksOfClip } from "../model/rigs.ts";
import { REST } from "../model/solo.ts";
import { nameOf, playhead, type State } from "../model/state.ts";
import type { Change, Command } from "../model/store.ts";
import { isSameTime, type Key, type Track } from "../model/track.ts";
import { keyedAt, withKeys } from "./keys.ts";
import { valueToShow } from "./knobs.ts";
import { lengthOf } from "./retime.ts";

/** Returns the moment at the playhead, if a state is shown alone. */
export const soloMoment = (state: State): Moment | null => state.solo && { state: state.solo.state, at: timeAt([], playhead(state)) };

/**
 * Returns a track's keys with one at a time. A track's first keys leave the rest of the state as it looked:
 * it begins at rest, and if it loops, it comes back to rest at its end.
 */
function keysWith(state: State, track: Track, at: number, value: string, loops: boolean): Key[] {
  const begun = keysFromRest(track, state);
  const length = lengthOf(tracksOfClip(state, track.clip));
  const end = track.keys.length === 0 && loops && at > 0 && at < length - 1 ? [{ ...begun[0], at: length }] : [];
  return keyedAt({ ...track, keys: [...begun, ...end] }, at, state.outlines).map((key) => (key.selected ? { ...key, value } : key));
}

function setRest(state: State, of: PartOfRig, entries: [string, string][]): Change {
  const values = entries.flatMap(([property, text]) => {
    const knob = restKnob(state, of, property);
    if (!knob) return [];
    const within = knob.kind === "number" ? String(clamp(Number(text), knob.low, knob.high)) : text;
    return [[nameOf(state, knob), valueToShow(state, knob, within)] as const];
  });
  return { values: new Map(values) };
}

/** Gives a part's properties these values, or texts of values, at a moment. The keys that it sets become the selection. */
export const setPose =
  (of: PartOfRig, moment: Moment, edited: Partial<Record<string, number | string>>): Command =>
  (state) => {
    const entries = Object.entries(edited).map(([property, value]): [string, string] => [property, String(value)]);
    if (moment.state === REST) return setRest(state, of, entries);
    const loops = nextState(state, of.rig.name, moment.state) === moment.state;
    const changed = entries.flatMap(([property, value]) => {
      const track = partTrack(state, of, moment.state, property);
      return track ? [{ ...track, keys: keysWith(state, track, moment.at, value, loops) }] : [];
    });
    return withKeys(state, changed);
  };

/** Returns the key that a track has at a time. */
export const keyAt = (track: Track | undefined, at: number): Key | undefined => track?.keys.find((key) => isSameTime(key.at, at));

export const removeKeyAt =
  (track: Track, at: number): Command =>
  (state) =>
    withKeys(state, [{ ...track, keys: track.keys.filter((key) => key !== keyAt(track, at)) }]);
