// Spells names and values as linktext.go does, so that equal values have equal texts.

import { splitName } from "./names.ts";
import { holdsOf, readKeys } from "./track.ts";
import type { Value } from "./work.ts";

/** Returns the names in a track's key, such as `track.menu/open:x`. */
export function splitTrackKey(key: string): { clip: string; name: string } {
  const colon = key.indexOf(":");
  return { clip: key.slice("track.".length, colon).replace(/%(25|3A)/g, decodeURIComponent), name: key.slice(colon + 1) };
}

/** Go writes an exponent with at least two digits. */
const spellNumber = (value: number): string => String(value).replace(/e-(\d)$/, "e-0$1");

/** The file holds whole nanoseconds. */
const spellTime = (ms: number): string => spellNumber(Math.round(ms * 1e6) / 1e6);

/** Returns a value as the file will have it once it is saved. `1000/60` would otherwise come back as someone else's change. */
export function canonical(name: string, value: Value): Value {
  const [kind] = splitName(name).key.split(".", 1);
  if (value === null) return null;
  if (kind === "number") return spellNumber(Number(value));
  if (kind === "duration") return spellTime(Number(value));
  if (kind !== "track") return value;
  const words = readKeys(value).map((key) => {
    if (holdsOf(key) === "cue") return spellTime(key.at);
    return `${spellTime(key.at)}:${holdsOf(key) === "number" ? spellNumber(Number(key.value)) : key.value}:${key.ease}`;
  });
  return words.join("|");
}
