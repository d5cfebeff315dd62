// What all the plays of a clip do in the scene. Unlike pace.ts, this goes by what was measured, and guesses at no time beyond it.

import { clamp, least, most } from "./basics.ts";
import { exactTimeAt, frameOf, type Pace, TOLERANCE_MS, tidy, timeAt } from "./pace.ts";
import type { Point } from "./replies.ts";
import type { Key, Track } from "./track.ts";

const endsOf = (play: Pace): [first: Point, last: Point] => [play[0], play[play.length - 1]];

/** Returns the frame, with its fraction, at which a play passes a key, or null if it does not. */
export function framePassing(play: Pace, { at, value }: Key): number | null {
  if (play.length === 0) return null;
  const [[, from], [, to]] = endsOf(play);
  if (at < Math.min(from, to) - TOLERANCE_MS || at > Math.max(from, to) + TOLERANCE_MS) return null;
  // A cue is called only going forward, and one that a play begins on has been called already.
  if (value === "" && (to < from || (from > 0 && at < from + TOLERANCE_MS))) return null;
  if (from <= to) return frameOf(play, at);
  const mirrored = play.map(([frame, ms]): Point => [frame, -ms]);
  return frameOf(mirrored, -at);
}

export const framesPassing = (plays: readonly Pace[], key: Key): number[] => plays.flatMap((play) => framePassing(play, key) ?? []);

/** Returns the first and the last frame of a play. */
export function spanOf(play: Pace): [from: number, to: number] {
  const [[from], [to]] = endsOf(play);
  return [from, to];
}

const startOf = (play: Pace): number => spanOf(play)[0];

/** Returns where the curve of a track's first play stops: past its keys, it runs on level until another play begins. */
export function lastFrameOfCurve({ pace, otherPlays, keys }: Track): number {
  const [from, to] = pace.length > 0 ? spanOf(pace) : [-1, 0];
  const next = least(otherPlays.map(startOf).filter((start) => start > from));
  return Math.max(next, to, frameOf(pace, keys.at(-1)?.at ?? 0));
}

/** Returns the frames between which that curve is true. Outside them it only leads to keys that the play does not reach. */
export function playedPartOfCurve({ pace, keys }: Track): [from: number, to: number] {
  if (pace.length === 0) return [0, 0];
  const [[from, begins], [to, ends]] = endsOf(pace);
  const missesStart = keys.some(({ at }) => at < begins - TOLERANCE_MS);
  const missesEnd = keys.some(({ at }) => at > ends + TOLERANCE_MS);
  return [missesStart ? from : -Infinity, missesEnd ? to : Infinity];
}

/** Returns the play that a frame shows: the first while that lasts, and otherwise the latest that has begun, or the earliest. */
function playShown({ pace, otherPlays }: Track, frame: number): Pace {
  if (pace.length > 0 && frame >= startOf(pace) && frame <= spanOf(pace)[1]) return pace;
  const others = otherPlays.filter((play) => play[0][1] !== play[play.length - 1][1]); // in a loop of an empty clip, each play is only an instant
  const plays = pace.length > 0 ? [pace, ...others] : others;
  const starts = plays.map(startOf);
  return plays[starts.indexOf(Math.max(most(starts.filter((start) => start <= frame)), least(starts)))] ?? pace;
}

/** Returns the clip's time at a frame. */
export function timeShown(track: Track, frame: number): number {
  const play = playShown(track, frame);
  return exactTimeAt(play, play.length > 0 ? clamp(frame, ...spanOf(play)) : frame);
}

/** Returns the time for a key at the playhead. Only the first play runs on past its end, where a key makes the clip longer. */
export function timeToKey(track: Track, frame: number): number {
  return playShown(track, frame) === track.pace ? timeAt(track.pace, frame) : tidy(track.pace, timeShown(track, frame));
}

/** Returns the time for a key at a click. Between the keys that can be edited, it is on their curve. */
export function timeClicked(track: Track, frame: number): number {
  const at = timeAt(track.pace, frame);
  const isBetweenKeys = track.keys.some((key) => key.at < at) && track.keys.some((key) => key.at > at);
  return isBetweenKeys ? at : timeToKey(track, frame);
}
