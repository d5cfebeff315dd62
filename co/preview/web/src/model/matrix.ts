// Points and affine matrices in the plane, with y going down.

import type { Matrix, Point } from "./replies.ts";

export const plus = ([ax, ay]: Point, [bx, by]: Point): Point => [ax + bx, ay + by];
export const minus = ([ax, ay]: Point, [bx, by]: Point): Point => [ax - bx, ay - by];
export const times = ([x, y]: Point, factor: number): Point => [x * factor, y * factor];
export const dot = ([ax, ay]: Point, [bx, by]: Point): number => ax * bx + ay * by;
export const distance = (a: Point, b: Point): number => Math.hypot(...minus(a, b));

export const translation = ([x, y]: Point): Matrix => [1, 0, x, 0, 1, y];
export const scaling = ([x, y]: Point): Matrix => [x, 0, 0, 0, y, 0];

/** Turns clockwise on the screen. */
export function rotation(degrees: number): Matrix {
  const [sin, cos] = [Math.sin((degrees * Math.PI) / 180), Math.cos((degrees * Math.PI) / 180)];
  return [cos, -sin, 0, sin, cos, 0];
}

/** Moves a difference of two points, which no translation changes. */
export const applyToVector = ([a, b, , c, d]: Matrix, [x, y]: Point): Point => [a * x + b * y, c * x + d * y];
export const apply = (m: Matrix, point: Point): Point => plus(applyToVector(m, point), [m[2], m[5]]);

/** Returns the matrix that applies the last one first. */
export const product = (...matrices: Matrix[]): Matrix =>
  matrices.reduce((outer, [a, b, x, c, d, y]) => {
    const [across, down, origin] = [applyToVector(outer, [a, c]), applyToVector(outer, [b, d]), apply(outer, [x, y])];
    return [across[0], down[0], origin[0], across[1], down[1], origin[1]];
  });

/** Returns null for a matrix that flattens the plane. */
export function inverse([a, b, x, c, d, y]: Matrix): Matrix | null {
  const area = a * d - b * c;
  if (Math.abs(area) < 1e-12) return null;
  return product([d / area, -b / area, 0, -c / area, a / area, 0], translation([-x, -y]));
}

/** Returns the length of the longer of a matrix's two axes. */
export const magnification = ([a, b, , c, d]: Matrix): number => Math.max(Math.hypot(a, c), Math.hypot(b, d));
