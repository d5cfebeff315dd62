// Eases, by their text in a link. The page knows only the Bézier, whose handles it drags. Any other is an
// outline that the program has drawn, and the scene itself only ever uses the program's.

import { clamp, countWhile, rounded } from "./basics.ts";
import type { Point } from "./replies.ts";

export type Outlines = ReadonlyMap<string, readonly Point[]>;
export type Bezier = readonly [x1: number, y1: number, x2: number, y2: number];
export type EaseFunction = (t: number) => number;

const STRAIGHT: readonly Point[] = [
  [0, 0],
  [1, 1],
];

export function bezierOf(ease: string): Bezier | null {
  const numbers = ease.split(",").map(Number);
  return numbers.length === 4 && numbers.every(Number.isFinite) ? [numbers[0], numbers[1], numbers[2], numbers[3]] : null;
}

export const bezierText = (points: Bezier): string => points.map((v) => rounded(v, 5)).join();

/** Returns an ease as CSS and the sheet's file spell it. */
export const spelled = (ease: string): string => (bezierOf(ease) ? `cubic-bezier(${ease})` : ease).replaceAll(",", ", ");

/** Returns one coordinate of a Bézier at its parameter `u`. */
export const cubic = (a: number, b: number, u: number): number => 3 * a * u * (1 - u) ** 2 + 3 * b * u ** 2 * (1 - u) + u ** 3;

export function parameterAt([x1, , x2]: Bezier, x: number): number {
  let [low, high] = [0, 1];
  for (let i = 0; i < 32; i++) {
    const middle = (low + high) / 2;
    if (cubic(x1, x2, middle) < x) low = middle;
    else high = middle;
  }
  return (low + high) / 2;
}

export function outlineOf(ease: string, outlines: Outlines): readonly Point[] {
  const points = bezierOf(ease);
  if (!points) return outlines.get(ease) ?? STRAIGHT;
  return Array.from({ length: 129 }, (_, i) => [cubic(points[0], points[2], i / 128), cubic(points[1], points[3], i / 128)]);
}

/** An ease whose outline has not come yet is straight. */
export function easeFunction(ease: string, outlines: Outlines): EaseFunction {
  const points = bezierOf(ease);
  if (points) return (t) => cubic(points[1], points[3], parameterAt(points, t));
  const outline = outlineOf(ease, outlines);
  return (t) => {
    const next = clamp(
      countWhile(outline, ([x]) => x <= t),
      1,
      outline.length - 1,
    );
    const [[xa, ya], [xb, yb]] = [outline[next - 1], outline[next]];
    return ya + (yb - ya) * clamp((t - xa) / (xb - xa), 0, 1);
  };
}

/** With its x at the thirds a Bézier is a cubic in time, which two values of an ease then fix. */
export function bezierThrough(ease: EaseFunction): Bezier {
  const [a, b] = [27 * ease(1 / 3) - 1, 27 * ease(2 / 3) - 8];
  return [1 / 3, (2 * a - b) / 18, 2 / 3, (2 * b - a) / 18];
}

/** Returns a Bézier to begin shaping from. */
export function bezierNear(ease: string, outlines: Outlines): Bezier {
  const [, y1, , y2] = bezierThrough(easeFunction(ease, outlines));
  return bezierOf(ease) ?? [0.33, rounded(clamp(y1, -1, 2), 2), 0.67, rounded(clamp(y2, -1, 2), 2)];
}
