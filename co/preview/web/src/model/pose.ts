// Works out where a rig's parts are in a state that is shown alone, as package anim does.
// The page needs that before the program has drawn it: for the handles under a drag, and for a part's path.

import { product, rotation, scaling, times, translation } from "./matrix.ts";
import type { Matrix, Point } from "./replies.ts";
import { type PartOfRig, partTrack, restKnob } from "./rigs.ts";
import { REST } from "./solo.ts";
import { type State, shownValue } from "./state.ts";
import { type Key, type Track, valueAt } from "./track.ts";

/** A state of a rig, and the milliseconds since it began. */
export interface Moment {
  state: string;
  at: number;
}

/** Returns a track's keys, with the start that a lone later key has: the rest pose. */
export function keysFromRest(track: Track, page: State): readonly Key[] {
  const { keys } = track;
  if (keys.length > 1 || keys[0]?.at === 0) return keys;
  return [{ at: 0, value: valueAt({ ...track, keys: [] }, 0, page.outlines), ease: "Linear", selected: false }, ...keys];
}

/** Returns the text of the value that the artist edits at a moment: the rest pose's, or else the track's. */
export function editedText(page: State, of: PartOfRig, { state, at }: Moment, property: string): string | null {
  if (state === REST) {
    const knob = restKnob(page, of, property);
    return knob ? shownValue(page, knob) : null;
  }
  const track = partTrack(page, of, state, property);
  return track ? valueAt({ ...track, keys: keysFromRest(track, page) }, at, page.outlines) : null;
}

/** How a part lies in its parent. */
export interface Pose {
  offset: Point;
  pivot: Point;
  degrees: number;
  scale: Point;
}

/** `edited` stands in for some of the values that the artist edits at that moment. */
export function poseAt(page: State, of: PartOfRig, moment: Moment, edited: Partial<Record<string, number>> = {}): Pose {
  const read = (from: Moment, property: string, neutral: number): number =>
    (from.state === moment.state ? edited[property] : undefined) ?? Number(editedText(page, of, from, property) ?? neutral);
  const rest = (property: string, neutral: number): number => read({ state: REST, at: 0 }, property, neutral);
  const keyed = (property: string, neutral: number): number => (moment.state === REST ? neutral : read(moment, property, neutral));
  const added = (property: string): number => rest(property, 0) + keyed(property, 0);
  const multiplied = (property: string): number => rest(property, 1) * keyed(property, 1);
  return {
    offset: [added("x"), added("y")],
    pivot: [rest("pivot x", 0), rest("pivot y", 0)],
    degrees: added("rotation"),
    scale: times([multiplied("scale x"), multiplied("scale y")], multiplied("scale")),
  };
}

export const matrixOf = ({ offset, pivot, degrees, scale }: Pose): Matrix =>
  product(translation(offset), translation(pivot), rotation(degrees), scaling(scale), translation(times(pivot, -1)));

/** Returns the matrix of a part's parent. `root` is where the game has put the animator. */
export function parentMatrix(page: State, { rig, part }: PartOfRig, moment: Moment, root: Matrix): Matrix {
  const parent = rig.parts.find(({ name }) => name === part.parent);
  return parent ? partMatrix(page, { rig, part: parent }, moment, root) : root;
}

export const partMatrix = (page: State, of: PartOfRig, moment: Moment, root: Matrix): Matrix =>
  product(parentMatrix(page, of, moment, root), matrixOf(poseAt(page, of, moment)));
