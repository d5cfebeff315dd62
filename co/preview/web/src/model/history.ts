// Undo and redo. Each tab has its own steps, and takes back only what still stands as it left it.

import { type Selection, type Side, type Slot, type Step, slotOf, slotWith, type Work, withOffer, withSlots } from "./work.ts";

const MAX_STEPS = 500;

/** Where an edit was made, which undoing it shows again. */
export interface Occasion {
  scene: string;
  selectedBefore: Selection;
  selectedAfter: Selection;
  /** Whether it goes on from the last edit, as each move of one drag does. */
  continues: boolean;
}

const isSameSlot = (a: Slot, b: Slot): boolean => a.value === b.value && a.base === b.base && a.edited === b.edited;

function sideOf(work: Work, names: readonly string[], selection: Selection): Side {
  return { slots: Object.fromEntries(names.map((name) => [name, slotOf(work, name)])), selection };
}

/** Returns `after`, with a step that leads back to `before`. It has no new step if no value differs. */
export function record(before: Work, after: Work, occasion: Occasion): Work {
  const touched = new Set([...before.edits.keys(), ...after.edits.keys()]);
  const names = [...touched].filter((name) => !isSameSlot(slotOf(before, name), slotOf(after, name)));
  if (names.length === 0) return after;

  const step: Step = {
    scene: occasion.scene,
    before: sideOf(before, names, occasion.selectedBefore),
    after: sideOf(after, names, occasion.selectedAfter),
  };
  const last = before.undo.at(-1);
  const isUntouched = (one: Step): boolean =>
    Object.entries(one.after.slots).every(([name, slot]) => isSameSlot(slot, slotOf(before, name)));
  if (occasion.continues && last && isUntouched(last))
    return { ...after, undo: [...before.undo.slice(0, -1), joined(last, step)], redo: [] };
  return { ...after, undo: [...before.undo.slice(1 - MAX_STEPS), step], redo: [] };
}

function joined(first: Step, second: Step): Step {
  return {
    scene: first.scene,
    before: { ...first.before, slots: { ...second.before.slots, ...first.before.slots } },
    after: { ...second.after, slots: { ...first.after.slots, ...second.after.slots } },
  };
}

/** Takes back the last step of one list, and puts the step that takes that back on the other. */
export function travel(work: Work, direction: "undo" | "redo"): Work {
  const step = work[direction].at(-1);
  if (!step) return work;

  let result = work;
  const restored: [string, Slot][] = [];
  for (const [name, wanted] of Object.entries(step.before.slots)) {
    const [now, left] = [slotOf(work, name), step.after.slots[name]];
    if (now.value === left.value) {
      // If the base has moved, the edit has been saved, and taking it back is a new edit.
      restored.push([name, now.base === left.base ? wanted : slotWith(work, name, wanted.value)]);
    } else if (now.value !== wanted.value) {
      result = withOffer(result, { name, value: wanted.value, from: direction });
    }
  }
  result = withSlots(result, restored);

  const names = restored.map(([name]) => name);
  const inverse: Step = {
    scene: step.scene,
    before: sideOf(work, names, step.after.selection),
    after: sideOf(result, names, step.before.selection),
  };
  const opposite = direction === "undo" ? "redo" : "undo";
  return {
    ...result,
    [direction]: work[direction].slice(0, -1),
    [opposite]: names.length > 0 ? [...work[opposite], inverse] : work[opposite],
  };
}
