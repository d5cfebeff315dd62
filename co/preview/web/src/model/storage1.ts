// Reads what the page of storage format 1 left in a browser. That page kept each tab's work whole in
// sessionStorage, with its undo beside it, and that of the tab that had last edited in localStorage too.

import { ACTIONS, inScene, knobName, writeActions } from "./names.ts";
import type { Placement } from "./replies.ts";
import { keysIn, parseStored, type Storage } from "./storage.ts";
import { type Edit, merge, type Side, type Step, savedValue, type Value, type Work } from "./work.ts";

export interface Work1 {
  scene: string | null;
  sceneNames: string[];
  scenes: { name: string; frame: number; actions: Placement[]; changes: Record<string, Edit> }[];
  changes: Record<string, Edit>;
  /** The query that the page last gave itself. */
  address: string;
}

interface Side1 {
  values: Record<string, Value>;
  actions?: Placement[];
}

type History1 = Record<"undo" | "redo", { scene: string; before: Side1; after: Side1 }[]>;

export interface Storage1 {
  /** The work that was found. This tab's own comes first. */
  works: Work1[];
  own: Work1 | undefined;
  history: History1 | null;
  remove(): void;
}

/** `path` is that of the sheet's file, or "". `page` is the path in the page's address. */
export function findStorage1(local: Storage, session: Storage, path: string, page: string): Storage1 {
  const isOurs = (key: string): boolean => (path ? key.startsWith("coframe 1 ") && key.endsWith(` ${path}`) : key === `coframe 1 ${page} `);
  const [ownKeys, sharedKeys] = [keysIn(session).filter(isOurs), keysIn(local).filter(isOurs)];
  const read = (storage: Storage, keys: string[]): Work1[] => keys.flatMap((key) => parseStored<Work1>(storage.getItem(key)) ?? []);
  const own = read(session, ownKeys);
  return {
    works: [...own, ...read(local, sharedKeys)],
    own: own.at(0),
    history: parseStored<History1>(session.getItem(`${ownKeys[0]} undo`)),
    remove(): void {
      for (const key of sharedKeys) local.removeItem(key);
      for (const key of ownKeys.flatMap((one) => [one, `${one} undo`])) session.removeItem(key);
    },
  };
}

export function withStorage1(work: Work, { works, history }: Storage1): Work {
  const merged = works.reduce((sum, old) => merge(sum, editsOf(old), "earlier"), work);
  if (!history) return merged;
  const stepOf = (scene: string, before: Side1, after: Side1): Step => ({
    scene,
    before: sideOf(work, scene, before),
    after: sideOf(work, scene, after),
  });
  return {
    ...merged,
    undo: history.undo.map(({ scene, before, after }) => stepOf(scene, before, after)),
    redo: history.redo.map(({ scene, before, after }) => stepOf(scene, after, before)),
  };
}

function editsOf(old: Work1): [string, Edit][] {
  const edits = Object.entries(old.changes);
  for (const { name, actions, changes } of old.scenes) {
    for (const [key, edit] of Object.entries(changes)) edits.push([inScene(name, key), edit]);
    if (actions.length > 0) edits.push([inScene(name, ACTIONS), { value: writeActions(actions), base: null }]);
  }
  return edits;
}

function sideOf(work: Work, scene: string, { values, actions }: Side1): Side {
  const named = Object.entries(values).map(([key, value]): [string, Value] => [knobName(work.file.path, scene, key), value]);
  if (actions) named.push([inScene(scene, ACTIONS), writeActions(actions)]);
  const slots = named.map(([name, value]) => [name, { value, base: savedValue(work, name), edited: value !== savedValue(work, name) }]);
  return { slots: Object.fromEntries(slots), selection: {} };
}
