// What all the plays of a clip do in the scene. Unlike pace.ts, this goes by what was measured, and guesses at no time beyond it.

import { clamp } from "./basics.ts";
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

/** Returns the clip's time at a frame: in its first play while that lasts, and otherwise in the latest that has begun. */
export function timeShown({ pace, otherPlays }: Track, frame: number): number {
  const [from, to] = pace.length > 0 ? spanOf(pace) : [Infinity, Infinity];
  const other = otherPlays.findLast((play) => spanOf(play)[0] <= frame);
  if (!other || (frame >= from && (frame <= to || spanOf(other)[0] <= from))) return exactTimeAt(pace, frame);
  return exactTimeAt(other, clamp(frame, ...spanOf(other)));
}
