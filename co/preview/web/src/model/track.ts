// The keys of a track. To the draft a track is a knob like any other, whose value is the text of all its keys.

import { clamp, countWhile, least, most } from "./basics.ts";
import { easeFunction, type Outlines } from "./eases.ts";
import type { Pace } from "./pace.ts";
import type { Holds, Knob } from "./replies.ts";

/** The name of the track whose last key sets a clip's least length. */
export const LASTS = "(lasts)";

export interface Key {
  /** Milliseconds in the clip. */
  at: number;
  /** A number, `#rrggbbaa`, or "" for a cue. */
  value: string;
  /** The ease from the key before to this one. */
  ease: string;
  selected: boolean;
}

export interface Track {
  knob: Knob;
  /** The key of its knob. */
  id: string;
  clip: string;
  name: string;
  holds: Holds;
  /** The pace of the clip's first play forward, in which its keys are edited. It is empty if there is none. */
  pace: Pace;
  otherPlays: readonly Pace[];
  keys: readonly Key[];
}

export function readKeys(text: string, selected: readonly number[] = []): Key[] {
  const chosen = new Set(selected);
  const words = text.split("|").filter(Boolean);
  return words.map((word, i) => {
    const [at, value = "", ease = "Linear"] = word.split(":");
    return { at: Number(at) || 0, value, ease, selected: chosen.has(i) };
  });
}

export const writeKeys = (keys: readonly Key[]): string =>
  keys.map(({ at, value, ease }) => (value === "" ? at : `${at}:${value}:${ease}`)).join("|");

export const isSameTime = (a: number, b: number): boolean => Math.abs(a - b) < 0.01;

export const isSameKey = (a: Key, b: Key): boolean => a.at === b.at && a.value === b.value;

/** Reports whether an ease makes no motion, but goes from one value to the next at once. */
export const isJump = (ease: string): boolean => ease === "Hold" || ease.startsWith("step");

export const isPlayed = ({ pace, otherPlays }: Track): boolean => pace.length > 0 || otherPlays.length > 0;

export const holdsOf = ({ value }: Key): Holds => (value === "" ? "cue" : value.startsWith("#") ? "color" : "number");

/** Returns the text of a track's value at a time in its clip. */
export function valueAt({ holds, keys, knob }: Track, at: number, outlines: Outlines): string {
  if (holds === "cue") return "";
  const rest = knob.track?.rest ?? 0;
  if (keys.length === 0) return holds === "color" ? `#${rest.toString(16).padStart(8, "0")}` : String(rest);
  const next = countWhile(keys, (key) => key.at <= at);
  const [from, to] = [keys[Math.max(next - 1, 0)], keys[next]];
  if (next === 0 || next === keys.length || from.at === at) return from.value;
  const progress = easeFunction(to.ease, outlines)((at - from.at) / (to.at - from.at));
  if (holds === "color") return mixColors(from.value, to.value, progress);
  const [a, b] = [Number(from.value), Number(to.value)];
  const digits = clamp(5 - Math.floor(Math.log10(Math.abs(b - a))), 0, 20); // about six digits of the move's size
  return a === b ? from.value : String(Number((a + (b - a) * progress).toFixed(digits)));
}

/**
 * Returns how much a pixel of a drag changes a key's value: a power of ten, with which the track's range is 50 to 500 pixels.
 * It goes only by what the code has, so that equal drags make equal changes whatever has been edited.
 */
export function valuePerPixel({ knob }: Track): number {
  const { whole, rest, low = -Infinity, high = Infinity } = knob.track ?? {};
  const values = readKeys(knob.default).map(({ value }) => Number(value));
  const ranges = [high - low, most(values) - least(values), Math.abs(values.at(0) ?? rest ?? 0)];
  const range = ranges.find((one) => one > 0 && Number.isFinite(one)) ?? 100;
  return whole ? 0.1 : 10 ** Math.floor(Math.log10(range / 50));
}

/** Weighs each colour by its opacity, as tween.Color does. */
function mixColors(from: string, to: string, progress: number): string {
  const [a, b] = [from, to].map((color) => [1, 3, 5, 7].map((i) => Number.parseInt(color.slice(i, i + 2), 16)));
  const mix = (x: number, y: number): number => x + (y - x) * progress;
  const alpha = mix(a[3], b[3]);
  const channels = [...[0, 1, 2].map((i) => mix(a[i] * a[3], b[i] * b[3]) / (alpha || 1)), alpha];
  return `#${channels.map((v) => clamp(Math.round(v), 0, 255).toString(16).padStart(2, "0")).join("")}`;
}
