// Makes new eases from parts of others.

import { rounded } from "./basics.ts";
import { type Bezier, bezierOf, bezierText, bezierThrough, easeFunction, type Outlines, outlineOf, parameterAt } from "./eases.ts";
import type { Point } from "./replies.ts";

/** How far a new ease may stray from the old, as a part of the whole move. */
const TOLERANCE = 1e-3;

/** Returns the two eases that move as one does, when a key is put a part `x` of the way through it. */
export function splitEase(ease: string, x: number, outlines: Outlines): [string, string] {
  if (ease === "Linear" || ease === "Hold") return [ease, ease];
  const middle: Point = [x, easeFunction(ease, outlines)(x)];
  const outline = outlineOf(ease, outlines);
  const bezier = bezierOf(ease);
  const [first, second] = bezier ? splitBezier(bezier, x) : [null, null];
  return [
    easeAlong([[0, 0], ...outline.filter(([at]) => at < x), middle], first),
    easeAlong([middle, ...outline.filter(([at]) => at > x), [1, 1]], second),
  ];
}

/** Returns the handles of each part, by de Casteljau's construction. */
function splitBezier(bezier: Bezier, x: number): [Point[], Point[]] {
  const u = parameterAt(bezier, x);
  const between = (a: Point, b: Point): Point => [a[0] + (b[0] - a[0]) * u, a[1] + (b[1] - a[1]) * u];
  const [one, two]: Point[] = [
    [bezier[0], bezier[1]],
    [bezier[2], bezier[3]],
  ];
  const [a, b, c] = [between([0, 0], one), between(one, two), between(two, [1, 1])];
  return [
    [a, between(a, b)],
    [between(b, c), c],
  ];
}

/** Returns the ease from the first of some points to the last: a Bézier if one fits, which can then be shaped further. */
function easeAlong(points: Point[], handles: Point[] | null): string {
  const [[left, from], [right, to]] = [points[0], points[points.length - 1]];
  if (Math.abs(to - from) < 1e-9) return "Linear"; // between equal values, no ease moves anything
  const scale = ([x, y]: Point): Point => [(x - left) / (right - left), (y - from) / (to - from)];
  const [curve, tolerance] = [points.map(scale), TOLERANCE / Math.abs(to - from)];

  const [one, two] = handles?.map(scale) ?? [];
  const isAllowed = ([x]: Point): boolean => x >= 0 && x <= 1;
  if (handles && isAllowed(one) && isAllowed(two)) return bezierText([...one, ...two]);

  const fitted = bezierText(bezierThrough(easeFunction("", new Map([["", curve]]))));
  const follow = easeFunction(fitted, new Map());
  return curve.every(([x, y]) => Math.abs(follow(x) - y) < tolerance) ? fitted : linearText(simplified(curve, tolerance));
}

/** Leaves out the points that are within a tolerance of the line between their neighbours, as Douglas and Peucker do. */
function simplified(points: readonly Point[], tolerance: number): Point[] {
  const [first, last] = [points[0], points[points.length - 1]];
  const strays = points.map(([x, y]) => Math.abs(first[1] + ((last[1] - first[1]) * (x - first[0])) / (last[0] - first[0] || 1) - y));
  const worst = strays.reduce((best, stray, i) => (i < points.length - 1 && stray > strays[best] ? i : best), 0);
  if (strays[worst] <= tolerance) return [first, last];
  return [...simplified(points.slice(0, worst + 1), tolerance).slice(0, -1), ...simplified(points.slice(worst), tolerance)];
}

/** A place is rounded down, so that a jump that falls on a frame has been made in that frame. */
function linearText(points: readonly Point[]): string {
  return `linear(${points.map(([x, y]) => `${rounded(y, 5)} ${Math.floor(x * 1e6 + 2e-3) / 1e4}%`).join()})`;
}

const OPPOSITES: Readonly<Record<string, string>> = {
  Hold: "step-start",
  "step-start": "Hold",
  "step-end": "step-start",
  "ease-in": "ease-out",
  "ease-out": "ease-in",
};

/** Returns the ease that traces the same motion backward. */
export function reverseEase(ease: string, outlines: Outlines): string {
  const bezier = bezierOf(ease);
  if (bezier) return bezierText([1 - bezier[2], 1 - bezier[3], 1 - bezier[0], 1 - bezier[1]]);
  if (/^(Linear$|InOut|ease-in-out$)/.test(ease)) return ease;
  if (/^(In|Out)[A-Z]/.test(ease)) return ease.replace(/^(In|Out)/, (way) => (way === "In" ? "Out" : "In"));
  const mirrored = outlineOf(ease, outlines).map(([x, y]): Point => [1 - x, 1 - y]);
  return OPPOSITES[ease] ?? linearText(simplified(mirrored.reverse(), TOLERANCE));
}
