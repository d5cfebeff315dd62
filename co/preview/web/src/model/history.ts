// Undo and redo. Each tab has its own steps, and takes back only what still stands as it left it.

import {
  isSameOffer,
  type Offer,
  type Selection,
  type Side,
  type Slot,
  type Step,
  slotOf,
  slotWith,
  tunedValue,
  type Work,
  withOffer,
  withSlots,
} from "./work.ts";

const MAX_STEPS = 500;

/** Where an edit was made. Undo goes back to that scene and selection. */
export interface EditContext {
  scene: string;
  selectedBefore: Selection;
  selectedAfter: Selection;
  /** Whether the edit continues the last one, as each move of one drag does. */
  continues: boolean;
}

const isSameSlot = (a: Slot, b: Slot): boolean => a.value === b.value && a.base === b.base && a.edited === b.edited;

const offersOnlyIn = (some: readonly Offer[] = [], others: readonly Offer[] = []): Offer[] =>
  some.filter((offer) => !others.some((other) => isSameOffer(offer, other)));

/** Returns what `work` has for the names, and the offers that it has and `other` lacks. */
function sideOf(work: Work, other: Work, names: readonly string[], selection: Selection): Side {
  const slots = Object.fromEntries(names.map((name) => [name, slotOf(work, name)]));
  return { slots, offers: offersOnlyIn(work.offers, other.offers), selection };
}

const isEmpty = ({ before, after }: Step): boolean =>
  Object.keys(before.slots).length === 0 && !before.offers?.length && !after.offers?.length;

/** Returns `after`, with a step that leads back to `before`. It has no new step if no value or offer differs. */
export function record(before: Work, after: Work, context: EditContext): Work {
  const touched = new Set([...before.edits.keys(), ...after.edits.keys()]);
  const names = [...touched].filter((name) => !isSameSlot(slotOf(before, name), slotOf(after, name)));
  const step: Step = {
    scene: context.scene,
    before: sideOf(before, after, names, context.selectedBefore),
    after: sideOf(after, before, names, context.selectedAfter),
  };
  if (isEmpty(step)) return after;

  const last = before.undo.at(-1);
  const isUntouched = (one: Step): boolean =>
    Object.entries(one.after.slots).every(([name, slot]) => isSameSlot(slot, slotOf(before, name)));
  if (context.continues && last && isUntouched(last))
    return { ...after, undo: [...before.undo.slice(0, -1), joined(last, step)], redo: [] };
  return { ...after, undo: [...before.undo.slice(1 - MAX_STEPS), step], redo: [] };
}

function joined(first: Step, second: Step): Step {
  const offers = (side: "before" | "after"): Offer[] => [...(first[side].offers ?? []), ...(second[side].offers ?? [])];
  return {
    scene: first.scene,
    before: { ...first.before, slots: { ...second.before.slots, ...first.before.slots }, offers: offers("before") },
    after: { ...second.after, slots: { ...first.after.slots, ...second.after.slots }, offers: offers("after") },
  };
}

/** Returns the slot that takes back a step, for a value that still stands as the step left it. */
function slotBefore(work: Work, name: string, { before, after }: Step, direction: "undo" | "redo"): Slot {
  const [wanted, left] = [before.slots[name], after.slots[name]];
  if (slotOf(work, name).base === left.base) return wanted;
  // The base has moved, so the edit has been saved, and taking it back is a new edit.
  // Keep mine changes only the base. Once it is saved, what it has replaced is the other person's value.
  const wasKeepMine = direction === "undo" && wanted.value === left.value && left.edited;
  return slotWith(work, name, wasKeepMine ? left.base : wanted.value);
}

/** Takes back the last step of one list, and puts the step that takes that back on the other. */
export function travel(work: Work, direction: "undo" | "redo"): Work {
  const step = work[direction].at(-1);
  if (!step) return work;

  const names = Object.keys(step.before.slots);
  const standing = new Set(names.filter((name) => tunedValue(work, name) === step.after.slots[name].value));
  const offered = (step.before.offers ?? []).reduce(withOffer, { ...work, offers: offersOnlyIn(work.offers, step.after.offers) });
  const result = withSlots(
    offered,
    [...standing].map((name) => [name, slotBefore(work, name, step, direction)] as const),
  );
  const inverse: Step = {
    scene: step.scene,
    before: sideOf(work, result, [...standing], step.after.selection),
    after: sideOf(result, work, [...standing], step.before.selection),
  };

  const questions = names
    .map((name): Offer => ({ name, value: step.before.slots[name].value, from: direction }))
    .filter(({ name, value }) => !standing.has(name) && value !== tunedValue(work, name));
  const opposite = direction === "undo" ? "redo" : "undo";
  return {
    ...questions.reduce(withOffer, result),
    [direction]: work[direction].slice(0, -1),
    [opposite]: isEmpty(inverse) ? work[opposite] : [...work[opposite], inverse],
  };
}
