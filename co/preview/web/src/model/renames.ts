// The values that no scene uses, and where they may have gone when the code renamed them.

import { memo } from "./basics.ts";
import { isInSheet } from "./names.ts";
import type { Knob, SurveyReply } from "./replies.ts";
import { knobs, type State } from "./state.ts";
import { holdsOf, readKeys } from "./track.ts";
import { tunedValue, type Value, type Values, type Work } from "./work.ts";

/** A list of more places than this would be slow to make, and nobody would read it. */
const MOST_MOVES = 1000;

const knobsByKey = memo(
  (survey: SurveyReply | null, ofScene: Knob[]) => new Map([...(survey?.knobs ?? []), ...ofScene].map((knob) => [knob.key, knob])),
);

/** Returns the knobs of all the scenes, by their keys, as far as they are known. */
export const allKnobs = (state: State): ReadonlyMap<string, Knob> => knobsByKey(state.survey, knobs(state));

/** Reports whether a knob can take a value of its kind. A track takes only keys of what it holds. */
export const takes = ({ track }: Knob, value: Value): boolean =>
  !track || readKeys(value ?? "").every((key) => holdsOf(key) === track.holds);

/** Returns the names in the file and the draft that no scene reads. It is empty while that is not known. */
export function unusedNames(state: State): string[] {
  if (!state.survey?.complete) return [];
  const { work } = state;
  const used = allKnobs(state);
  const isUsed = (name: string): boolean => {
    const knob = used.get(name);
    return knob !== undefined && takes(knob, tunedValue(work, name));
  };
  const edited = [...work.edits].filter(([, { value }]) => value !== null).map(([name]) => name);
  return [...new Set([...Object.keys(work.file.values), ...edited])].filter((name) => isInSheet(name) && !isUsed(name));
}

/** A move of values to other names. */
export interface Move {
  /** The new name of the value that the viewer has picked. */
  to: string;
  /** The old and the new name of each value, that one first. */
  pairs: [from: string, to: string][];
}

const kindOf = (name: string): string => name.slice(0, name.indexOf("."));

/** Returns the words of a name after its kind, with the `/` or `:` between each two. */
const wordsOf = (name: string): string[] => name.slice(name.indexOf(".") + 1).split(/([/:])/);

/** What differs between two names: the words `from` have become the words `to`. */
interface Rename {
  from: string[];
  to: string[];
  /** How many words the names have in common. */
  shared: number;
}

function renameBetween(oldName: string, newName: string): Rename {
  const [from, to] = [wordsOf(oldName), wordsOf(newName)];
  let shared = 0;
  const canTrim = (): boolean => from.length > 1 && to.length > 1;
  for (; canTrim() && from[0] === to[0] && from[1] === to[1]; shared++) for (const words of [from, to]) words.splice(0, 2);
  for (; canTrim() && from.at(-1) === to.at(-1) && from.at(-2) === to.at(-2); shared++) for (const words of [from, to]) words.splice(-2);
  return { from, to, shared };
}

/** Returns the names that a rename makes of a name: one for each place where it has the old words. */
function renamedNames(name: string, { from, to }: Rename): string[] {
  const words = wordsOf(name);
  return words.flatMap((_, i) =>
    from.every((word, j) => words[i + j] === word) ? `${kindOf(name)}.${words.toSpliced(i, from.length, ...to).join("")}` : [],
  );
}

/**
 * Returns where an unused value can go, the likeliest first. One rename in the code often cuts off many values, such as
 * all the tracks of a clip or of a part. So a move that fits others is offered with them, and alone as well.
 */
export function movesFor(state: State, name: string): Move[] {
  const { work } = state;
  const used = allKnobs(state);
  const others = unusedNames(state).filter((other) => other !== name && tunedValue(work, other) !== null);
  const fits = (from: string, to: string): boolean => {
    const knob = used.get(to);
    return knob?.kind === kindOf(from) && takes(knob, tunedValue(work, from));
  };
  const isFree = (to: string): boolean => tunedValue(work, to) === null;
  // The file was written before the rename, so it is unlikely to have the new words anywhere.
  const savedWords = new Set(Object.keys(work.file.values).flatMap(wordsOf));
  const isNew = ({ to }: Rename): boolean => to.some((word) => !savedWords.has(word));

  const ranked = [...used.keys()]
    .filter((to) => fits(name, to))
    .map((to) => ({ to, rename: renameBetween(name, to) }))
    .sort(
      (a, b) =>
        Number(isFree(b.to)) - Number(isFree(a.to)) ||
        b.rename.shared - a.rename.shared ||
        Number(isNew(b.rename)) - Number(isNew(a.rename)),
    )
    .slice(0, MOST_MOVES)
    .map(({ to, rename }) => {
      const sources = new Map([[to, name]]); // by target, so that no two values go to one name
      for (const other of others) {
        const target = renamedNames(other, rename).find((one) => fits(other, one) && isFree(one) && !sources.has(one));
        if (target) sources.set(target, other);
      }
      return { to, pairs: [...sources].map(([target, source]): [string, string] => [source, target]) };
    })
    .sort((a, b) => Number(isFree(b.to)) - Number(isFree(a.to)) || b.pairs.length - a.pairs.length);
  return ranked.flatMap(({ to, pairs }) =>
    pairs.length > 1
      ? [
          { to, pairs },
          { to, pairs: [pairs[0]] },
        ]
      : [{ to, pairs }],
  );
}

/** Returns the new values that make a move. */
export function valuesAfter(work: Work, { pairs }: Move): Values {
  const values = new Map<string, Value>();
  for (const [from, to] of pairs) values.set(from, null).set(to, tunedValue(work, from));

  // A `then` names a state of its own rig, so it follows a state that has been renamed.
  const rename = renameBetween(...pairs[0]);
  const isOfState = (from: string, rig: string): boolean =>
    [`track.${rig}/${rename.from[0]}:`, `then.${rig}/${rename.from[0]}`].some((start) => from.startsWith(start));
  for (const name of new Set([...Object.keys(work.file.values), ...work.edits.keys(), ...values.keys()])) {
    const value = values.has(name) ? values.get(name) : tunedValue(work, name);
    if (kindOf(name) !== "then" || value !== rename.from.join("")) continue;
    if (pairs.some(([from]) => isOfState(from, name.slice("then.".length, name.lastIndexOf("/"))))) values.set(name, rename.to.join(""));
  }
  return values;
}
