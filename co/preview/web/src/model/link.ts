// Writes work as a link's parameters, which link.go reads.

import { toSeconds } from "./basics.ts";
import { ACTIONS, CHOICE, inScene, knobName, readActions, splitName, writeActions } from "./names.ts";
import type { LinkReply } from "./replies.ts";
import type { Value, Values, Work } from "./work.ts";

export type Parameter = [name: string, text: string];

const VERSION: Parameter = ["v", "4"];

/** Reports whether an address is a link to visit. Links before version 3 do not name their version. */
export const isVisitLink = (parameters: Parameter[]): boolean =>
  parameters.some(([name]) => name === "v" || name === "at" || name === "unset" || name.includes("."));

function parametersOf(key: string, value: Value): Parameter[] {
  if (key === ACTIONS) return readActions(value).map(({ frame, action }) => ["at", `${toSeconds(frame)}:${action}`]);
  return [value === null ? ["unset", key] : [key, value]];
}

function editsIn(work: Work, scene: string): Parameter[] {
  return [...work.edits.keys()].sort().flatMap((name) => {
    const { scene: owner, key } = splitName(name);
    return owner === null || owner === scene ? parametersOf(key, work.edits.get(name)?.value ?? null) : [];
  });
}

/** Returns the link that shows someone else this frame. Its version makes it a visit even if nothing is unsaved. */
export function linkTo(work: Work, scene: string, frame: number): Parameter[] {
  return [["scene", scene], ["t", toSeconds(frame)], VERSION, ...editsIn(work, scene)];
}

/** Returns the parameters that decide a scene's pictures, but for a file that the program can read itself. */
export function queryOf(work: Work, scene: string): Parameter[] {
  const remembered = Object.entries(work.file.values).filter(([name]) => !work.edits.has(name));
  const file: Parameter[] = work.file.trouble ? [["file", "ignore"], ...remembered] : [];
  return [["scene", scene], VERSION, ...file, ...editsIn(work, scene)];
}

/** Returns what a link holds, under the draft's names. */
export function valuesOfLink(link: LinkReply, path: string, scene: string): Values {
  const values = new Map<string, Value>();
  for (const [key, value] of Object.entries(link.values)) values.set(knobName(path, scene, key), value);
  for (const [name, option] of Object.entries(link.choices)) values.set(inScene(scene, CHOICE + name), option);
  if (link.actions.length > 0) values.set(inScene(scene, ACTIONS), writeActions(link.actions));
  return values;
}
