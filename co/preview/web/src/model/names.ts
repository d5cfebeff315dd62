// The names under which a draft keeps its values.
//
// A value of the sheet has its name in a link, such as `number.nudge` or `track.menu/open:x`. A value that belongs
// to one scene is never saved, and has the scene before its name: an input, a choice, and in a Handler every knob.

import type { Placement } from "./replies.ts";

export const ACTIONS = "actions";
export const CHOICE = "choice.";

export const inScene = (scene: string, key: string): string => JSON.stringify([scene, key]);
export const isInSheet = (name: string): boolean => !name.startsWith("[");

export function splitName(name: string): { scene: string | null; key: string } {
  if (isInSheet(name)) return { scene: null, key: name };
  const [scene, key]: [string, string] = JSON.parse(name);
  return { scene, key };
}

export function renamed(name: string, from: string, to: string): string {
  const { scene, key } = splitName(name);
  return scene === from ? inScene(to, key) : name;
}

/** Returns the name of a knob's value. Only a sheet's file has the scenes share it. */
export const knobName = (path: string, scene: string, key: string): string => (path ? key : inScene(scene, key));

export const isKnob = (name: string): boolean => /^(number|duration|ease|color|track|then)\./.test(splitName(name).key);

export const readActions = (text: string | null): Placement[] => JSON.parse(text ?? "[]");

export const writeActions = (actions: readonly Placement[]): string | null =>
  actions.length === 0 ? null : JSON.stringify(actions.map(({ frame, action }) => ({ frame, action })));

/** Returns a name as a sentence has it. */
export function titleOf(name: string): string {
  const { scene, key } = splitName(name);
  const title = key === ACTIONS ? "inputs" : key.replace(".", " ");
  return scene === null ? title : `${title} of ${scene}`;
}
