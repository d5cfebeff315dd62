// Puts a value into words, for a notice or a list.

import { counted, rounded, toSeconds } from "./basics.ts";
import { spelled } from "./eases.ts";
import { ACTIONS, readActions, splitName } from "./names.ts";
import { type Key, readKeys } from "./track.ts";
import type { Value } from "./work.ts";

/** Returns a value as a sentence has it. Of a track, it leaves out the keys that its rival has too. */
export function describe(name: string, value: Value, rival: Value = null): string {
  const { key } = splitName(name);
  if (key === ACTIONS)
    return (
      readActions(value)
        .map(({ frame, action }) => `${action} at ${toSeconds(frame)} s`)
        .join(", ") || "none"
    );
  if (value === null) return "as the code has it";
  if (key.startsWith("duration.")) return `${value} ms`;
  if (key.startsWith("color.")) return `#${value}`;
  if (key.startsWith("ease.")) return spelled(value);
  if (key.startsWith("then.")) return value === "" ? "holds" : key.endsWith(`/${value}`) ? "loops" : `goes on to ${value}`;
  if (!key.startsWith("track.")) return value;
  const common = new Set(readKeys(rival ?? "").map(describeKey));
  const keys = readKeys(value).map(describeKey);
  const own = keys.filter((one) => !common.has(one));
  const rest = own.length < keys.length ? [`${counted(keys.length - own.length, "key")} that both have`] : [];
  return [...own, ...rest].join(" · ") || "no keys";
}

function describeKey({ at, value, ease }: Key): string {
  return `${rounded(at)} ms${value && `: ${value}`}${ease === "Linear" ? "" : ` ${spelled(ease)}`}`;
}
