// What all the plays of a clip do in the scene. Unlike pace.ts, this goes by what was measured, and guesses at no time beyond it.

import { clamp, least, most } from "./basics.ts";
import { exactTimeAt, frameOf, type Pace, SLACK_MS } from "./pace.ts";
import type { Point } from "./replies.ts";
import type { Key, Track } from "./track.ts";

const endsOf = (play: Pace): [first: Point, last: Point] => [play[0], play[play.length - 1]];

/** Returns the frame, with its fraction, at which a play passes a key, or null if it does not. */
export function framePassing(play: Pace, { at, value }: Key): number | null {
  if (play.length === 0) return null;
  const [[, from], [, to]] = endsOf(play);
  if (at < Math.min(from, to) - SLACK_MS || at > Math.max(from, to) + SLACK_MS) return null;
  // A cue is called only going forward, and one that a play begins on has been called already.
  if (value === "" && (to < from || (from > 0 && at < from + SLACK_MS))) return null;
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

/** Returns the clip's time at a frame: in its first play while that lasts, and otherwise in the latest that has begun. */
export function timeShown({ pace, otherPlays }: Track, frame: number): number {
  const [from, to] = pace.length > 0 ? spanOf(pace) : [Infinity, Infinity];
  const begun = most(otherPlays.map(startOf).filter((start) => start <= frame));
  const other = otherPlays.find((play) => startOf(play) === begun);
  if (!other || (frame >= from && (frame <= to || begun <= from))) return exactTimeAt(pace, frame);
  return exactTimeAt(other, clamp(frame, ...spanOf(other)));
}
