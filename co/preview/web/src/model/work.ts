// What the viewer has made, and the rules by which it changes. Each function returns new work, and changes none.

import type { SheetFile } from "./file.ts";
import { isInSheet, renamed } from "./names.ts";

/** A value's text. Null is no value, which leaves the code's. */
export type Value = string | null;
export type Values = ReadonlyMap<string, Value>;

export interface Edit {
  value: Value;
  /** What the file had when the edit was begun. If it now has something else, that is a clash. */
  base: Value;
}

/** A value that was wanted, and could be had only by replacing someone else's. It waits for the viewer's choice. */
export interface Offer {
  name: string;
  value: Value;
  from: "undo" | "redo" | "link" | "earlier";
}

/** All that there is to know of one value. Unless it is edited, both its texts are the file's. */
export interface Slot extends Edit {
  edited: boolean;
}

/** The indexes of the selected keys of each track. */
export type Selection = Readonly<Record<string, readonly number[]>>;

export interface Side {
  slots: Readonly<Record<string, Slot>>;
  selection: Selection;
}

/** One thing to undo. */
export interface Step {
  scene: string;
  before: Side;
  after: Side;
}

export interface Work {
  file: SheetFile;
  /** These two are the draft, which all tabs share. */
  edits: ReadonlyMap<string, Edit>;
  offers: readonly Offer[];
  /** The rest is one tab's own. */
  undo: readonly Step[];
  redo: readonly Step[];
  /** The edits of a Save that has not been answered. */
  sending: ReadonlyMap<string, Edit> | null;
}

export const emptyWork = (file: SheetFile): Work => ({ file, edits: new Map(), offers: [], undo: [], redo: [], sending: null });

export const savedValue = (work: Work, name: string): Value => work.file.values[name] ?? null;

export function slotOf(work: Work, name: string): Slot {
  const [edit, saved] = [work.edits.get(name), savedValue(work, name)];
  return edit ? { ...edit, edited: true } : { value: saved, base: saved, edited: false };
}

export const tunedValue = (work: Work, name: string): Value => slotOf(work, name).value;

export function isUnsaved(work: Work, name: string): boolean {
  const edit = work.edits.get(name);
  return edit !== undefined && (edit.value !== savedValue(work, name) || work.file.trouble !== null);
}

/** Returns the names that Save would write. */
export const unsavedNames = (work: Work): string[] => [...work.edits.keys()].filter((name) => isInSheet(name) && isUnsaved(work, name));

/** Returns the names that someone else has changed in the file. Of a file that cannot be read, nothing is known. */
export function clashingNames(work: Work): string[] {
  if (work.file.trouble) return [];
  return unsavedNames(work).filter((name) => slotOf(work, name).base !== savedValue(work, name) && !work.sending?.has(name));
}

/** Returns the slot that gives a name a value, on the base that it already has. */
export function slotWith(work: Work, name: string, value: Value): Slot {
  const [now, saved] = [slotOf(work, name), savedValue(work, name)];
  const isAsSaved = value === saved && (!work.file.trouble || value === now.base);
  return { value, base: now.value === saved && !work.file.trouble ? saved : now.base, edited: !isAsSaved };
}

export function withSlots(work: Work, slots: Iterable<readonly [string, Slot]>): Work {
  const edits = new Map(work.edits);
  for (const [name, { value, base, edited }] of slots) {
    // The file is about to take a value that is being sent, so going back to the old one is an edit.
    if (edited || work.sending?.has(name)) edits.set(name, { value, base });
    else edits.delete(name);
  }
  return { ...work, edits };
}

export const isSameOffer = (a: Offer, b: Offer): boolean => a.name === b.name && a.value === b.value;

export function withOffer(work: Work, offer: Offer): Work {
  return work.offers.some((other) => isSameOffer(offer, other)) ? work : { ...work, offers: [...work.offers, offer] };
}

export const withoutOffer = (work: Work, offer: Offer): Work => ({
  ...work,
  offers: work.offers.filter((other) => !isSameOffer(offer, other)),
});

/** A new value answers the question that Undo or Redo has asked about it. Other offers hold work, and so stay. */
export function withoutStaleOffers(work: Work, values: Values): Work {
  return { ...work, offers: work.offers.filter(({ name, from }) => !values.has(name) || (from !== "undo" && from !== "redo")) };
}

export const openOffers = (work: Work): Offer[] => work.offers.filter(({ name, value }) => value !== tunedValue(work, name));

/** Adds edits that were made elsewhere. One that would replace another edit becomes an offer. */
export function merge(work: Work, edits: Iterable<readonly [string, Edit]>, from: Offer["from"]): Work {
  let merged = work;
  const slots: [string, Slot][] = [];
  for (const [name, edit] of edits) {
    if (edit.value === tunedValue(work, name) && (work.edits.has(name) || !work.file.trouble)) continue;
    if (isUnsaved(work, name)) merged = withOffer(merged, { name, value: edit.value, from });
    else slots.push([name, { ...edit, edited: true }]);
  }
  return withSlots(merged, slots);
}

/** Drops the edits that the file has come to agree with. */
export function withoutSaved(work: Work): Work {
  return { ...work, edits: new Map([...work.edits].filter(([name]) => isUnsaved(work, name))) };
}

export function beginSave(work: Work): Work {
  return { ...work, sending: new Map(unsavedNames(work).map((name) => [name, slotOf(work, name)])) };
}

/** If the Save has worked, the work must have the file that it made. An edit that has gone on meanwhile stays. */
export function finishSave(work: Work, hasWorked: boolean): Work {
  const edits = new Map(work.edits);
  for (const [name, sent] of hasWorked ? (work.sending ?? []) : []) {
    const now = edits.get(name);
    if (now?.value === sent.value) edits.delete(name);
    else if (now?.base === sent.base) edits.set(name, { value: now.value, base: savedValue(work, name) });
  }
  return withoutSaved({ ...work, edits, sending: null });
}

export function renameScene(work: Work, from: string, to: string): Work {
  const move = (name: string): string => renamed(name, from, to);
  const moveSide = (side: Side): Side => ({
    ...side,
    slots: Object.fromEntries(Object.entries(side.slots).map(([name, slot]) => [move(name), slot])),
  });
  const moveStep = (step: Step): Step => ({
    scene: step.scene === from ? to : step.scene,
    before: moveSide(step.before),
    after: moveSide(step.after),
  });
  const rest: Work = {
    ...work,
    edits: new Map([...work.edits].filter(([name]) => move(name) === name)),
    offers: work.offers.map((offer) => ({ ...offer, name: move(offer.name) })),
    undo: work.undo.map(moveStep),
    redo: work.redo.map(moveStep),
  };
  const moved = [...work.edits].filter(([name]) => move(name) !== name);
  return merge(
    rest,
    moved.map(([name, edit]) => [move(name), edit]),
    "earlier",
  );
}
