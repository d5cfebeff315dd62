// Commands that change the timing of many keys at once.

import { FRAME_MS, groupBy, least, most } from "../model/basics.ts";
import { type Bezier, bezierNear, bezierText, type Outlines } from "../model/eases.ts";
import { type NestedClip, nestedIn } from "../model/nested.ts";
import { tidy } from "../model/pace.ts";
import { reverseEase } from "../model/reshape.ts";
import { nameOf, type State, selectedTracks, tracks } from "../model/state.ts";
import type { Command } from "../model/store.ts";
import { isJump, type Key, LASTS, type Track } from "../model/track.ts";
import { withKeys } from "./keys.ts";

/** The times, in one clip, that its selected keys cover. */
export interface Range {
  from: number;
  to: number;
  /** With all its keys selected, the range is the clip itself: from 0 to its end. */
  isWhole: boolean;
  tracks: Track[];
}

const timesOf = (list: readonly Track[]): number[] => list.flatMap(({ keys }) => keys.map((key) => key.at));

export const lengthOf = (clip: readonly Track[]): number => most([0, ...timesOf(clip)]);
export const lastKeyOf = (clip: readonly Track[]): number => lengthOf(clip.filter(({ name }) => name !== LASTS));

export function rangeOf(clip: readonly Track[]): Range | null {
  const keyed = clip.filter(({ name }) => name !== LASTS);
  const chosen = keyed.flatMap(({ keys }) => keys.filter((key) => key.selected).map((key) => key.at));
  if (chosen.length === 0) return null;
  if (chosen.length === timesOf(keyed).length)
    return { from: 0, to: lengthOf(clip), isWhole: true, tracks: clip.filter(({ keys }) => keys.length > 0) };
  return { from: least(chosen), to: most(chosen), isWhole: false, tracks: keyed.filter(({ keys }) => keys.some((key) => key.selected)) };
}

export const selectedRanges = (state: State): Range[] =>
  [...groupBy(tracks(state), ({ clip }) => clip).values()].flatMap((clip) => rangeOf(clip) ?? []);

const nestedInRange = (state: State, range: Range): NestedClip[] => (range.isWhole ? nestedIn(state, range.tracks[0].clip) : []);

const retimed = (track: Track, time: (key: Key) => number): Track => ({
  ...track,
  keys: track.keys.map((key) => (time(key) === key.at ? key : { ...key, at: tidy(track.pace, time(key)) })),
});

/**
 * Returns a nested clip's tracks with each key where `stretched` puts it in the outer clip, or null if no keys can do that.
 * They cannot if the clip is nested at several times, or if a key would have to come before its start.
 */
function stretchedInPlace({ starts, tracks: members }: NestedClip, stretched: (ms: number) => number): Track[] | null {
  const time = (ms: number): number => stretched(starts[0] + ms) - starts[0];
  return starts.length > 1 || time(least(timesOf(members))) < -0.01 ? null : members.map((track) => retimed(track, ({ at }) => time(at)));
}

/** Multiplies the distance of each selected key from one end of its clip's range. A whole clip takes its nested clips along. */
export const stretch =
  (factor: number, fixed: "from" | "to" = "from"): Command =>
  (state) => {
    const [own, nested, unmoved]: [Track[], Track[], string[]] = [[], [], []];
    for (const range of selectedRanges(state)) {
      const pivot = range[fixed];
      const allowed = fixed === "to" ? Math.min(factor, range.to / (range.to - range.from) || 1) : factor; // so that no key goes before 0
      const stretched = (ms: number): number => (allowed === 1 ? ms : pivot + (ms - pivot) * allowed);
      own.push(...range.tracks.map((track) => retimed(track, (key) => (key.selected || range.isWhole ? stretched(key.at) : key.at))));
      for (const clip of nestedInRange(state, range)) {
        const inPlace = stretchedInPlace(clip, stretched);
        if (!inPlace && allowed !== 1) unmoved.push(`"${clip.name}"`);
        nested.push(...(inPlace ?? clip.tracks.map((track) => retimed(track, ({ at }) => at * allowed))));
      }
    }
    return {
      ...withKeys(state, [...own, ...nested]), // a nested clip that is selected too goes by the outer one
      say: unmoved.length > 0 ? `The nested clip ${unmoved.join(", ")} is stretched too, but begins where the code puts it.` : undefined,
    };
  };

/** Has the selected keys play backward, over the same times. */
export const reverse: Command = (state) => {
  const ranges = selectedRanges(state);
  const reversed = ranges.flatMap((range) =>
    range.tracks.filter(({ name }) => name !== LASTS).map((track) => ({ ...track, keys: reversedKeys(track, range, state.outlines) })),
  );
  const forward = ranges.flatMap((range) => nestedInRange(state, range)).filter(({ name }) => !reversed.some(({ clip }) => clip === name));
  const names = forward.map(({ name }) => `"${name}"`).join(", ");
  return {
    ...withKeys(state, reversed),
    say: names ? `The nested clip ${names} still plays forward. Select it to reverse it too.` : undefined,
  };
};

function reversedKeys({ keys, pace }: Track, range: Range, outlines: Outlines): Key[] {
  const chosen = keys.filter((key) => key.selected).reverse();
  // An ease leads into its key, so each moves on to the other end of its segment. The first key's ease stays on whichever key is first.
  const mirrored = chosen.map((key, i) => ({
    ...key,
    at: tidy(pace, range.from + range.to - key.at),
    ease: i === 0 ? chosen[chosen.length - 1].ease : reverseEase(chosen[i - 1].ease, outlines),
  }));
  const first = keys.findIndex((key) => key.selected);
  return [...keys.slice(0, first), ...mirrored, ...keys.slice(first).filter((key) => !key.selected)];
}

/** Gives each selected number key one slope on both its sides. */
export const smooth: Command = (state) => {
  const numbers = selectedTracks(state).filter(({ holds }) => holds === "number");
  const change = withKeys(
    state,
    numbers.map((track) => ({ ...track, keys: track.keys.map((_, i) => smoothedKey(track.keys, i, state.outlines)) })),
  );
  return { ...change, selection: state.selection };
};

/** A jump has no slope, so Smooth leaves it as it is. */
const slopeBetween = (a: Key | undefined, b: Key | undefined): number =>
  a && b && !isJump(b.ease) ? (Number(b.value) - Number(a.value)) / (b.at - a.at) : NaN;

/**
 * Returns the harmonic mean of the slopes on a key's two sides, with which no segment overshoots (Fritsch and Butland).
 * Where the motion begins, ends, jumps or turns back, it is 0.
 */
function slopeAt(keys: readonly Key[], i: number): number {
  const [before, after] = [slopeBetween(keys[i - 1], keys[i]), slopeBetween(keys[i], keys[i + 1])];
  return before * after > 0 && Number.isFinite(before * after) ? (2 * before * after) / (before + after) : 0;
}

function smoothedKey(keys: readonly Key[], i: number, outlines: Outlines): Key {
  const [from, to] = [keys[i - 1], keys[i]];
  const slope = slopeBetween(from, to);
  if (!slope || !Number.isFinite(slope) || !(from.selected || to.selected)) return to;
  const [x1, y1, x2, y2] = bezierNear(to.ease, outlines);
  const leaving = from.selected ? ([1 / 3, slopeAt(keys, i - 1) / slope / 3] as const) : ([x1, y1] as const);
  const arriving = to.selected ? ([2 / 3, 1 - slopeAt(keys, i) / slope / 3] as const) : ([x2, y2] as const);
  const points: Bezier = [...leaving, ...arriving];
  return { ...to, ease: bezierText(points) };
}

/** Sets the least length of a clip. One that is too short becomes the last key's time, which is stored only to replace the code's length. */
export const setLength =
  (clip: string, ms: number): Command =>
  (state) => {
    const members = tracks(state).filter((track) => track.clip === clip);
    const lasts = members.find(({ name }) => name === LASTS);
    if (!lasts) return {};
    const shortest = lastKeyOf(members);
    const isNeeded = ms > shortest + 0.01 || lasts.knob.default !== "";
    const keys = [{ at: Math.max(ms, shortest), value: "", ease: "Linear", selected: false }];
    return {
      values: isNeeded ? withKeys(state, [{ ...lasts, keys }]).values : new Map([[nameOf(state, lasts.knob), null]]),
      say: ms < shortest - FRAME_MS ? "A clip lasts at least until its last key. To make it shorter, stretch it." : undefined,
    };
  };
