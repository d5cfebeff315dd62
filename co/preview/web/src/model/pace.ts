// Where a clip's times are on the scene's timeline. pace.go measures the points: each is a frame and the
// clip's milliseconds then, and the clip moves evenly from one to the next. So a pause is a level segment.

import { countWhile, FRAME_MS } from "./basics.ts";
import type { Point } from "./replies.ts";

export type Pace = readonly Point[];

/** Measured times are whole nanoseconds, so a key this near to a change of speed counts as being at it. */
export const TOLERANCE_MS = 1e-4;

const speedOf = ([frameA, msA]: Point, [frameB, msB]: Point): number => (msB - msA) / (frameB - frameA);

/** Returns the milliseconds a frame at which a clip is taken to run before its play began, or after it ended. */
function speedBeyond(pace: Pace, end: "first" | "last"): number {
  const speeds = pace.slice(1).map((point, i) => speedOf(pace[i], point));
  return speeds.filter((speed) => speed > 1e-3 && Number.isFinite(speed)).at(end === "first" ? 0 : -1) ?? FRAME_MS;
}

/** Returns the pace without the hit-stop or slow motion that begins at a time. It is the same pace if none begins then. */
export function withoutSlowdownAt(pace: Pace, ms: number): Pace {
  const i = pace.findIndex(([, time]) => Math.abs(time - ms) < 10 * TOLERANCE_MS);
  if (i < 0 || i === pace.length - 1) return pace;
  const usual = i === 0 ? speedBeyond(pace, "first") : speedOf(pace[i - 1], pace[i]);
  const lost = pace[i + 1][0] - pace[i][0] - (pace[i + 1][1] - pace[i][1]) / usual;
  if (!(lost > 1e-3)) return pace;
  const later = pace.slice(i + 1).map(([frame, time]): Point => [frame - lost, time]);
  return [...pace.slice(0, i + 1), ...later.filter(([, time]) => time > pace[i][1] + TOLERANCE_MS)];
}

/** Returns the frame, with its fraction, at which the clip first reaches a time. */
export function frameOf(pace: Pace, ms: number): number {
  if (pace.length === 0) return ms / FRAME_MS;
  const passed = countWhile(pace, (point) => point[1] < ms - TOLERANCE_MS);
  const [frame, from] = pace[Math.max(passed - 1, 0)];
  if (passed === 0) return frame + (ms - from) / speedBeyond(pace, "first");
  return frame + (ms - from) / (passed === pace.length ? speedBeyond(pace, "last") : speedOf(pace[passed - 1], pace[passed]));
}

/** Returns the clip's time at a frame. It is negative before the clip begins. */
export function exactTimeAt(pace: Pace, frame: number): number {
  if (pace.length === 0) return frame * FRAME_MS;
  const passed = countWhile(pace, (point) => point[0] <= frame);
  const [from, ms] = pace[Math.max(passed - 1, 0)];
  if (passed === 0) return ms + (frame - from) * speedBeyond(pace, "first");
  return ms + (frame - from) * (passed === pace.length ? speedBeyond(pace, "last") : speedOf(pace[passed - 1], pace[passed]));
}

/** Returns the time for a key at a frame. It is rounded down to a microsecond, so that the key is never a frame late. */
export const timeAt = (pace: Pace, frame: number): number => Math.max(Math.floor(exactTimeAt(pace, frame) * 1000 + 0.05) / 1000, 0);

/** Rounds a time that has been worked out. A time that is within 0.02 ms of a frame is put exactly on it. */
export function tidy(pace: Pace, ms: number): number {
  const onFrame = timeAt(pace, Math.round(frameOf(pace, ms)));
  return Math.abs(onFrame - ms) < 0.02 ? onFrame : Math.max(Math.round(ms * 1000) / 1000, 0);
}

/** Returns the first whole frame that shows what happens at a frame with a fraction. */
export const wholeFrame = (frame: number): number => Math.ceil(frame - 1e-3) || 0;

/** Returns the first frame that shows what happens at a time. */
export const frameShowing = (pace: Pace, ms: number): number => wholeFrame(frameOf(pace, ms));
