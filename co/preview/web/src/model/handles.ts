// What dragging a part, or one of its handles, does to its values. All points are in pixels of the screen.

import { clamp, least, most, rounded } from "./basics.ts";
import { apply, applyToVector, distance, dot, inverse, magnification, minus, plus, product, rotation } from "./matrix.ts";
import { editedText, type Moment, matrixOf, parentMatrix, poseAt } from "./pose.ts";
import type { Bounds, DrawnPart, Matrix, Point } from "./replies.ts";
import type { PartOfRig } from "./rigs.ts";
import type { State } from "./state.ts";

/** A handle for scale has a place, in the part's own frame. */
export type Handle = { kind: "move" | "turn" | "pivot" } | { kind: "scale" | "scale x" | "scale y"; place: Point };

/** New values of a part's properties. */
export type Edited = Partial<Record<string, number>>;

/** A part as it was when its drag began. */
export interface Grabbed {
  page: State;
  of: PartOfRig;
  moment: Moment;
  /** Takes the animator's frame to the screen. */
  root: Matrix;
  from: Point;
}

/** Returns the values that bring the grabbed point to the pointer. `isConstrained` is true while Shift is down. */
export type Follow = (pointer: Point, isConstrained: boolean) => Edited;

const DEGREES_STEP = 15;
const SCALE_STEP = 0.25;
/** A handle that is this near to a scale of 1, in pixels, snaps to it. */
const SNAP = 4;
/** Stands in for the bounds of a part that has none. */
const SMALL_BOX: Bounds = [-10, -10, 10, 10];

export const isEmpty = ([left, top, right, bottom]: Bounds): boolean => left >= right || top >= bottom;
export const boxOf = (bounds: Bounds): Bounds => (isEmpty(bounds) ? SMALL_BOX : bounds);

export const cornersOf = ([left, top, right, bottom]: Bounds): Point[] => [
  [left, top],
  [right, top],
  [right, bottom],
  [left, bottom],
];

/** Reports whether a part only holds others: it has children, and no bounds of its own. */
export const isGroup = ({ rig, part }: PartOfRig, bounds: Bounds): boolean =>
  isEmpty(bounds) && rig.parts.some(({ parent }) => parent === part.name);

/** Returns the box around all that a group holds, in the group's own frame. `drawn` has the rig's parts, in order. */
export function boundsOfGroup(page: State, { rig, part: group }: PartOfRig, moment: Moment, drawn: readonly DrawnPart[]): Bounds {
  const cornersUnder = (parent: string): Point[] =>
    rig.parts.flatMap((part, i) => {
      if (part.parent !== parent || !drawn[i]) return [];
      const matrix = matrixOf(poseAt(page, { rig, part }, moment));
      const own = isGroup({ rig, part }, drawn[i].bounds) ? [] : cornersOf(boxOf(drawn[i].bounds));
      return [...own, ...cornersUnder(part.name)].map((corner) => apply(matrix, corner));
    });
  const corners = cornersUnder(group.name);
  const [xs, ys] = [corners.map(([x]) => x), corners.map(([, y]) => y)];
  return [least(xs), least(ys), most(xs), most(ys)];
}

export function covers(matrix: Matrix, bounds: Bounds, point: Point): boolean {
  const toPart = inverse(matrix);
  if (!toPart) return false;
  const [[x, y], [left, top, right, bottom]] = [apply(toPart, point), boxOf(bounds)];
  return x >= left && x <= right && y >= top && y <= bottom;
}

/** Keeps the digits of a value that move the part by about a pixel or more. */
const roundedFor = (value: number, pixelsPerUnit: number): number => rounded(value, clamp(Math.ceil(Math.log10(pixelsPerUnit)), 0, 6));

const along = ([x, y]: Point, isConstrained: boolean): Point => (!isConstrained ? [x, y] : Math.abs(x) >= Math.abs(y) ? [x, 0] : [0, y]);

/** Returns null if no value can follow the pointer, since the part or a parent has a scale of 0. */
export function follower(grabbed: Grabbed, handle: Handle): Follow | null {
  const { page, of, moment, root, from } = grabbed;
  const parent = parentMatrix(page, of, moment, root);
  const toParent = inverse(parent);
  if (!toParent) return null;
  const pose = poseAt(page, of, moment);
  const before = (property: string): number => Number(editedText(page, of, moment, property));

  /** Leaves out a value that has not changed, so that a level drag keys no y. */
  function shifted(names: readonly [string, string], by: Point, pixelsPerUnit: number): Edited {
    const changed = names.flatMap((name, i) => (roundedFor(by[i], pixelsPerUnit) === 0 ? [] : [[name, before(name) + by[i]] as const]));
    return Object.fromEntries(changed.map(([name, value]) => [name, roundedFor(value, pixelsPerUnit)]));
  }

  switch (handle.kind) {
    case "move":
      return (pointer, isConstrained) =>
        shifted(["x", "y"], applyToVector(toParent, along(minus(pointer, from), isConstrained)), magnification(parent));

    case "pivot": {
      const whole = product(parent, matrixOf(pose));
      const toPart = inverse(whole);
      if (!toPart) return null;
      return (pointer, isConstrained) => {
        const by = applyToVector(toPart, along(minus(pointer, from), isConstrained));
        const pivot = shifted(["pivot x", "pivot y"], by, magnification(whole));
        // A part that is turned or scaled would move with its pivot, so its place makes up for that.
        const drift = minus(apply(matrixOf(pose), [0, 0]), apply(matrixOf(poseAt(page, of, moment, pivot)), [0, 0]));
        return { ...pivot, ...shifted(["x", "y"], drift, 100 * magnification(parent)) };
      };
    }

    case "turn": {
      const center = apply(matrixOf(pose), pose.pivot);
      const bearing = (point: Point): number => {
        const [x, y] = minus(apply(toParent, point), center);
        return (Math.atan2(y, x) * 180) / Math.PI;
      };
      let turned = 0;
      return (pointer, isConstrained) => {
        const step = bearing(pointer) - bearing(from) - turned;
        turned += step - 360 * Math.round(step / 360); // the short way from the last move, so that whole turns add up
        const degrees = before("rotation") + turned;
        const pixelsPerDegree = (distance(pointer, apply(parent, center)) * Math.PI) / 180;
        return { rotation: isConstrained ? DEGREES_STEP * Math.round(degrees / DEGREES_STEP) : roundedFor(degrees, pixelsPerDegree / 2) };
      };
    }

    default: {
      const { kind, place } = handle;
      const placeAt = (value: number): Point => apply(matrixOf(poseAt(page, of, moment, { [kind]: value })), place);
      const perUnit = applyToVector(parent, minus(placeAt(1), placeAt(0)));
      const pixelsPerUnit = Math.hypot(...perUnit);
      if (pixelsPerUnit < 1e-6) return null;
      // A side goes along the part's own axis, which a stretched parent may have sheared. A corner goes to the nearest point of its line.
      const toAxes = product(rotation(-pose.degrees), toParent);
      const measure = (vector: Point): number =>
        kind === "scale" ? dot(vector, perUnit) : applyToVector(toAxes, vector)[kind === "scale x" ? 0 : 1];
      return (pointer, isConstrained) => {
        const free = before(kind) + measure(minus(pointer, from)) / measure(perUnit);
        const snapped = Math.abs(free - 1) * pixelsPerUnit < SNAP ? 1 : roundedFor(free, pixelsPerUnit);
        const value = isConstrained ? SCALE_STEP * Math.round(free / SCALE_STEP) : snapped;
        return { [kind]: kind === "scale" ? Math.max(value, 0) : value }; // only a side flips the part
      };
    }
  }
}

/** Returns the values that move a part by a step on the screen. */
export const nudged = (grabbed: Grabbed, step: Point): Edited | null =>
  follower(grabbed, { kind: "move" })?.(plus(grabbed.from, step), false) ?? null;
