// Makes new eases from parts of others.

import { least, most, rounded } from "./basics.ts";
import { type Bezier, bezierOf, bezierText, bezierThrough, easeFunction, type Outlines, outlineOf, parameterAt } from "./eases.ts";
import type { Point } from "./replies.ts";

/** How far a new ease may stray from the old, as a part of the whole move. */
const TOLERANCE = 1e-3;

/** How many times its own move a part of an ease may range over. A change to one of its keys is magnified by up to as much. */
const WIDEST_RANGE = 2;

/** A part of an ease, as an ease of its own. */
export interface EasePart {
  /** Where the part ends, from 0 to 1 of the whole ease. */
  end: number;
  ease: string;
}

/**
 * Returns parts that together move as one ease does, of which one ends at `x`.
 * An ease only scales the move between its keys, so it cannot overshoot between two equal values.
 * A part that ranges far beyond its ends is therefore cut again, at its peak.
 */
export function splitEase(ease: string, x: number, outlines: Outlines): EasePart[] {
  if (ease === "Linear" || ease === "Hold") return [x, 1].map((end) => ({ end, ease }));
  const middle: Point = [x, easeFunction(ease, outlines)(x)];
  const outline = outlineOf(ease, outlines);
  const bezier = bezierOf(ease);
  const halves: Point[][] = [
    [[0, 0], ...outline.filter(([at]) => at < x), middle],
    [middle, ...outline.filter(([at]) => at > x), [1, 1]],
  ];
  return halves.flatMap(cutAtPeaks).map((points) => {
    const [[start], [end]] = [points[0], points[points.length - 1]];
    return { end, ease: easeAlong(points, bezier && handlesBetween(bezier, start, end)) };
  });
}

function cutAtPeaks(points: Point[]): Point[][] {
  const [[start, from], [end, to]] = [points[0], points[points.length - 1]];
  const heights = points.map(([, y]) => y);
  if (most(heights) - least(heights) <= WIDEST_RANGE * Math.abs(to - from) + TOLERANCE) return [points];
  const beyondEnds = points.map(([x, y]) => (x > start && x < end ? Math.max(y - Math.max(from, to), Math.min(from, to) - y) : 0));
  const peak = beyondEnds.indexOf(most(beyondEnds));
  return peak === 0 ? [points] : [...cutAtPeaks(points.slice(0, peak + 1)), ...cutAtPeaks(points.slice(peak))];
}

/** Returns the handles of the part of a Bézier between two places, by de Casteljau's construction. */
function handlesBetween(bezier: Bezier, start: number, end: number): Point[] {
  const [u, v] = [start, end].map((x) => (x === 0 || x === 1 ? x : parameterAt(bezier, x)));
  const controls: Point[] = [
    [0, 0],
    [bezier[0], bezier[1]],
    [bezier[2], bezier[3]],
    [1, 1],
  ];
  const reduce = (points: Point[], t: number): Point[] =>
    points.slice(1).map(([x, y], i) => [points[i][0] + (x - points[i][0]) * t, points[i][1] + (y - points[i][1]) * t]);
  return [
    [u, u, v],
    [u, v, v],
  ].map((parameters) => parameters.reduce(reduce, controls)[0]);
}

/** Returns the ease from the first of some points to the last: a Bézier if one fits, which can then be shaped further. */
function easeAlong(points: Point[], handles: Point[] | null): string {
  const [[left, from], [right, to]] = [points[0], points[points.length - 1]];
  if (points.every(([, y]) => Math.abs(y - from) <= TOLERANCE) || to === from) return "Linear"; // nothing moves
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
