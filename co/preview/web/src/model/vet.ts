// Keeps out of the draft and the file what the page did not show: a link can hold any name, and any value.

import { clamp } from "./basics.ts";
import { isKnob, splitName } from "./names.ts";
import { takes } from "./renames.ts";
import type { Knob, SurveyReply } from "./replies.ts";
import type { Edit, Value, Work } from "./work.ts";

/** Returns the value that a knob shows when it is given this one. */
export function inRange(knob: Knob | undefined, value: Value): Value {
  if (knob?.kind !== "number" || value === null) return value;
  const within = clamp(Number(value), knob.low, knob.high);
  return within === Number(value) || Number.isNaN(within) ? value : String(within);
}

function suits(knob: Knob | undefined, value: Value): boolean {
  if (!knob) return value === null;
  return takes(knob, value);
}

/**
 * Returns the edits of a visit as they were shown, and the names of those from its link that no scene has a use for.
 * A scene that fails may have a use for any name, so unless the survey is complete, a name that no knob has is kept.
 */
export function vet({ edits, undo }: Work, { knobs, complete }: SurveyReply): { kept: Map<string, Edit>; dropped: string[] } {
  const byKey = new Map(knobs.map((knob) => [knob.key, knob]));
  const kept = new Map<string, Edit>();
  const dropped: string[] = [];
  for (const [name, edit] of edits) {
    const knob = byKey.get(splitName(name).key);
    const isVisitors = undo.some((step) => name in step.after.slots);
    if (isKnob(name) && !isVisitors && (knob || complete) && !suits(knob, edit.value)) dropped.push(name);
    else kept.set(name, { ...edit, value: inRange(knob, edit.value) });
  }
  return { kept, dropped };
}
