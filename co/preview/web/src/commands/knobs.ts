// Commands that set whole values.

import { counted } from "../model/basics.ts";
import { ACTIONS, CHOICE, inScene, isKnob, splitName, titleOf, writeActions } from "../model/names.ts";
import { type Move, valuesAfter } from "../model/renames.ts";
import type { Knob, Placement } from "../model/replies.ts";
import { nameOf, placements, playhead, type State, shownValue } from "../model/state.ts";
import type { Change, Command } from "../model/store.ts";
import { type Offer, type Slot, savedValue, tunedValue, type Value, type Work, withoutOffer, withSlots } from "../model/work.ts";

/** Returns what to keep in the draft for a knob to show a text. Only Reset takes a value out of the file. */
export function valueToShow(state: State, knob: Knob, text: string): Value {
  const name = nameOf(state, knob);
  if (text === shownValue(state, knob) && !knob.ambiguous) return tunedValue(state.work, name);
  return text === knob.default && savedValue(state.work, name) === null && !knob.ambiguous ? null : text;
}

export const setValue =
  (name: string, value: Value): Command =>
  (): Change => ({ values: new Map([[name, value]]) });

export const setKnob =
  (knob: Knob, text: string): Command =>
  (state) =>
    setValue(nameOf(state, knob), valueToShow(state, knob, text))(state);

/** Goes back to the code's values. */
export const reset =
  (names: readonly string[]): Command =>
  () => ({ values: new Map(names.map((name) => [name, null])) });

function onTheFile(work: Work, name: string, value: Value, edited: boolean): [string, Slot] {
  return [name, { value, base: savedValue(work, name), edited }];
}

/** Goes back to the file's values. */
export const revert =
  (names: readonly string[]): Command =>
  () => ({
    rework: (work) =>
      withSlots(
        work,
        names.map((name) => onTheFile(work, name, savedValue(work, name), false)),
      ),
  });

/** Returns the names of the edited knobs that the open scene can see. */
export function editedKnobs({ work, scene }: State): string[] {
  return [...work.edits.keys()].filter((name) => isKnob(name) && (splitName(name).scene ?? scene) === scene);
}

export const revertAll: Command = (state) => revert(editedKnobs(state))(state);

/** Settles clashes with the file for the draft's values, which Save will then write over the others. */
export const keepMine =
  (names: readonly string[]): Command =>
  () => ({
    rework: (work) =>
      withSlots(
        work,
        names.map((name) => onTheFile(work, name, tunedValue(work, name), true)),
      ),
  });

export const declineOffers =
  (offers: readonly Offer[]): Command =>
  () => ({ rework: (work) => offers.reduce(withoutOffer, work) });

export const acceptOffers =
  (offers: readonly Offer[]): Command =>
  (state) => ({ ...declineOffers(offers)(state), values: new Map(offers.map(({ name, value }) => [name, value])) });

/** Gives values that no scene uses to other names. */
export const moveValues =
  (move: Move): Command =>
  ({ work }) => ({
    values: valuesAfter(work, move),
    say: `Moved to the ${titleOf(move.to)}${move.pairs.length > 1 ? `, with ${counted(move.pairs.length - 1, "other value")}` : ""}.`,
  });

export const choose =
  (name: string, option: string | null): Command =>
  (state) =>
    setValue(inScene(state.scene, CHOICE + name), option)(state);

function changeActions(change: (placed: Placement[], state: State) => Placement[]): Command {
  return (state) => ({
    ...setValue(inScene(state.scene, ACTIONS), writeActions(change(placements(state), state)))(state),
    selection: {}, // or else Delete would seem to be for the input, and remove keys
  });
}

export const placeAction = (action: string): Command => changeActions((placed, state) => [...placed, { frame: playhead(state), action }]);
export const removeAction = (index: number): Command => changeActions((placed) => placed.toSpliced(index, 1));
export const moveAction = (index: number, frame: number): Command =>
  changeActions((placed) => placed.map((one, i) => (i === index ? { ...one, frame } : one)));
