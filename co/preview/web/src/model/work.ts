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

/** One value as a step records it. If it is not edited, its value and its base are both the file's value. */
export interface Slot extends Edit {
  edited: boolean;
}

/** The indexes of the selected keys of each track. */
export type Selection = Readonly<Record<string, readonly number[]>>;

/** The work before or after a step, as far as the step changes it. */
export interface Side {
  slots: Readonly<Record<string, Slot>>;
  /** The offers that this side has and the other lacks. Steps that an earlier release stored have none. */
  offers?: readonly Offer[];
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
  /** The edits and the offers are the draft, which all tabs share. */
  edits: ReadonlyMap<string, Edit>;
  offers: readonly Offer[];
  /** The steps, and `sending`, are one tab's own. */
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

/**
 * An edit that the file agrees with shows as saved. It is kept, since the file may change back, as with a checkout.
 * Its base becomes its own value, so that any such change is a clash: neither is it lost, nor does Save write it unasked.
 */
function rebased(work: Work, name: string, edit: Edit): Edit {
  const agrees = edit.value === savedValue(work, name) && !work.file.trouble && !work.sending?.has(name);
  return agrees && edit.base !== edit.value ? { value: edit.value, base: edit.value } : edit;
}

/** Rebases each edit that the file agrees with. The file must be up to date. It is the same work if there is none. */
export function withAgreedRebased(work: Work): Work {
  const edits = new Map([...work.edits].map(([name, edit]) => [name, rebased(work, name, edit)]));
  return [...edits].every(([name, edit]) => edit === work.edits.get(name)) ? work : { ...work, edits };
}

export function withSlots(work: Work, slots: Iterable<readonly [string, Slot]>): Work {
  const edits = new Map(work.edits);
  for (const [name, { value, base, edited }] of slots) {
    // The file is about to take a value that is being sent, so going back to the old one is an edit.
    if (edited || work.sending?.has(name)) edits.set(name, rebased(work, name, { value, base }));
    else edits.delete(name);
  }
  return { ...work, edits };
}

export const isSameOffer = (a: Offer, b: Offer): boolean => a.name === b.name && a.value === b.value;

/** Reports whether an offer is only a question that Undo or Redo has asked. Any other holds work that is nowhere else. */
const isQuestion = ({ from }: Offer): boolean => from === "undo" || from === "redo";

export function withOffer(work: Work, offer: Offer): Work {
  const same = work.offers.find((other) => isSameOffer(offer, other));
  if (same && (isQuestion(offer) || !isQuestion(same))) return work;
  return { ...work, offers: [...work.offers.filter((other) => other !== same), offer] };
}

export const withoutOffer = (work: Work, offer: Offer): Work => ({
  ...work,
  offers: work.offers.filter((other) => !isSameOffer(offer, other)),
});

/** A new value answers the question that Undo or Redo has asked about it. */
export function withoutStaleOffers(work: Work, values: Values): Work {
  return { ...work, offers: work.offers.filter((offer) => !values.has(offer.name) || !isQuestion(offer)) };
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

export function renameScene(work: Work, from: string, to: string): Work {
  const move = (name: string): string => renamed(name, from, to);
  const moveOffer = (offer: Offer): Offer => ({ ...offer, name: move(offer.name) });
  const moveSide = (side: Side): Side => ({
    ...side,
    slots: Object.fromEntries(Object.entries(side.slots).map(([name, slot]) => [move(name), slot])),
    offers: side.offers?.map(moveOffer),
  });
  const moveStep = (step: Step): Step => ({
    scene: step.scene === from ? to : step.scene,
    before: moveSide(step.before),
    after: moveSide(step.after),
  });
  const rest: Work = {
    ...work,
    edits: new Map([...work.edits].filter(([name]) => move(name) === name)),
    offers: work.offers.map(moveOffer),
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
