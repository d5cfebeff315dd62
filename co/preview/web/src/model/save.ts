// What becomes of the work when the page writes the file.

import type { SheetValues } from "./file.ts";
import { record } from "./history.ts";
import { isInSheet } from "./names.ts";
import {
  type Edit,
  isUnsaved,
  type Side,
  type Slot,
  type Step,
  savedValue,
  slotOf,
  tunedValue,
  unsavedNames,
  type Value,
  type Work,
  withSlots,
} from "./work.ts";

export function beginSave(work: Work): Work {
  return { ...work, sending: new Map(unsavedNames(work).map((name) => [name, slotOf(work, name)])) };
}

/** Ends a Save that has written nothing. It drops only the edits that were kept because the file was about to change. */
export function abandonSave(work: Work): Work {
  const edits = [...work.edits].filter(([name, { value, base }]) => !work.sending?.has(name) || value !== base || isUnsaved(work, name));
  return { ...work, edits: new Map(edits), sending: null };
}

/**
 * Ends a Save that has worked. The work must have the file that it made.
 * Each edit that the file now has is dropped. One that has been changed again meanwhile stays, on its new base.
 */
export function finishSave(work: Work): Work {
  const edits = new Map(work.edits);
  for (const [name, sent] of work.sending ?? []) {
    const now = edits.get(name);
    if (now?.value === sent.value) edits.delete(name);
    else if (now?.base === sent.base) edits.set(name, { value: now.value, base: savedValue(work, name) });
  }
  const saved = { ...work, edits };
  return {
    ...work,
    edits: new Map([...edits].filter(([name]) => isUnsaved(saved, name))),
    offers: work.offers.filter(({ name, value }) => value !== savedValue(work, name) || value !== tunedValue(saved, name)),
    undo: work.undo.map((step) => asSaved(work, step)),
    redo: work.redo.map((step) => asSaved(work, step)),
    sending: null,
  };
}

/** Save may bring a value into its range, or respell it. The steps follow suit, so that Undo still knows the value as its own. */
function asSaved(work: Work, step: Step): Step {
  const respell = (name: string, value: Value): Value => (value === work.sending?.get(name)?.value ? savedValue(work, name) : value);
  const side = (old: Side): Side => ({
    ...old,
    slots: Object.fromEntries(Object.entries(old.slots).map(([name, slot]) => [name, { ...slot, value: respell(name, slot.value) }])),
  });
  return { ...step, before: side(step.before), after: side(step.after) };
}

/**
 * Returns the work after the viewer has started an empty file in place of one that had gone. The work must have the new file.
 * That is the viewer's own change, so no edit clashes with it, and Undo brings the last values back as edits.
 */
export function afterEmptying(work: Work, lastValues: SheetValues, scene: string): Work {
  const isEmptied = (name: string): boolean => isInSheet(name) && savedValue(work, name) === null;
  const edits = [...work.edits].map(([name, edit]): [string, Edit] => [name, isEmptied(name) ? { ...edit, base: null } : edit]);
  const after = { ...work, edits: new Map(edits) };
  const lost = Object.entries(lastValues).filter(([name]) => isEmptied(name) && !work.edits.has(name));
  const before = withSlots(
    after,
    lost.map(([name, value]): [string, Slot] => [name, { value, base: null, edited: true }]),
  );
  return record(before, after, { scene, selectedBefore: {}, selectedAfter: {}, continues: false });
}
