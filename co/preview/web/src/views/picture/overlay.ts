// Draws over the picture: the selected part's outline, handles and path, and the outline of the part under the pointer.

import { lengthOf } from "../../commands/retime.ts";
import { FRAME_MS } from "../../model/basics.ts";
import { boxOf, cornersOf, type Handle } from "../../model/handles.ts";
import { apply, applyToVector, distance, magnification, minus, plus, product, rotation, times } from "../../model/matrix.ts";
import { type Moment, parentMatrix, partMatrix, poseAt } from "../../model/pose.ts";
import type { Bounds, Matrix, Point } from "../../model/replies.ts";
import { type PartOfRig, partTrack, tracksOfClip } from "../../model/rigs.ts";
import { clipOf, REST } from "../../model/solo.ts";
import type { State } from "../../model/state.ts";
import { svg } from "../dom.ts";

/** A part as it lies in the viewport. */
export interface ShownPart {
  of: PartOfRig;
  /** The id of its animator in the picture. */
  animator: number;
  moment: Moment;
  /** Takes the animator's frame to the viewport. */
  root: Matrix;
  /** Takes the part's frame to the viewport. */
  matrix: Matrix;
  /** For a group, the box around what it holds. */
  bounds: Bounds;
  isGroup: boolean;
}

/** The handles of a smaller part are pushed apart to this many pixels from its middle, so that each can be grabbed. */
const LEAST_REACH = 16;
const TURN_STALK = 24;
const MOST_PATH_POINTS = 240;

const polygon = (className: string, points: Point[]): SVGElement => svg("polygon", { class: className, points: points.join(" ") });
const circle = (className: string, [cx, cy]: Point, r: number): SVGElement => svg("circle", { class: className, cx, cy, r });

export const outlineOf = ({ matrix, bounds }: ShownPart, className: string): SVGElement =>
  polygon(
    className,
    cornersOf(boxOf(bounds)).map((corner) => apply(matrix, corner)),
  );

/** Returns the way of the part's pivot through its state: a dot for each frame, and a diamond for each key of its place. */
export function pathOf(state: State, { of, moment, root }: ShownPart): SVGElement[] {
  const { pivot } = poseAt(state, of, moment);
  const placeAt = (at: number): Point => apply(partMatrix(state, of, { ...moment, at }, root), pivot);
  const length = lengthOf(tracksOfClip(state, clipOf({ rig: of.rig.name, state: moment.state })));
  const step = FRAME_MS * Math.ceil(length / FRAME_MS / MOST_PATH_POINTS || 1);
  const points = Array.from({ length: Math.ceil(length / step) + 1 }, (_, i) => placeAt(i * step));
  if (points.every((point) => distance(point, points[0]) < 1)) return [];
  const keys = ["x", "y"].flatMap((property) => partTrack(state, of, moment.state, property)?.keys ?? []).slice(0, MOST_PATH_POINTS);
  const diamond = (at: Point): SVGElement =>
    polygon(
      "path-key",
      [0, 90, 180, 270].map((degrees) => plus(at, apply(rotation(degrees), [5, 0]))),
    );
  return [
    svg("polyline", { class: "path", points: points.join(" ") }),
    ...points.map((point) => circle("path-frame", point, 1.5)),
    ...[...new Set(keys.map(({ at }) => at))].map((at) => diamond(placeAt(at))),
  ];
}

/** Returns the part's x and y axes on the screen, with a length of 1. A part that is scaled to 0 has those of its rotation. */
function axesOf(state: State, { of, moment, root, matrix }: ShownPart): Point[] {
  const unscaled = product(parentMatrix(state, of, moment, root), rotation(poseAt(state, of, moment).degrees));
  const units: Point[] = [
    [1, 0],
    [0, 1],
  ];
  return units.map((unit) => {
    const axis = [matrix, unscaled].map((m) => applyToVector(m, unit)).find((vector) => Math.hypot(...vector) > 1e-6) ?? unit;
    return times(axis, 1 / Math.hypot(...axis));
  });
}

/** Returns the cursor that points along a line. */
const cursorAlong = ([x, y]: Point): string =>
  `${["ew", "nwse", "ns", "nesw"].at(Math.round(Math.atan2(y, x) / (Math.PI / 4)) % 4)}-resize`;

export function handlesOf(state: State, shown: ShownPart, grab: (down: PointerEvent, handle: Handle) => void): SVGElement[] {
  const { matrix, moment } = shown;
  const [left, top, right, bottom] = boxOf(shown.bounds);
  const [middle, half]: Point[] = [
    [(left + right) / 2, (top + bottom) / 2],
    [(right - left) / 2, (bottom - top) / 2],
  ];
  const { pivot } = poseAt(state, shown.of, moment);
  const axes = axesOf(state, shown);
  const reach = [Math.hypot(matrix[0], matrix[3]), Math.hypot(matrix[1], matrix[4])].map((zoom, i) =>
    Math.max(zoom * half[i], LEAST_REACH),
  );
  const onScreen = (across: number, down: number): Point =>
    plus(apply(matrix, middle), plus(times(axes[0], across * reach[0]), times(axes[1], down * reach[1])));

  function grabbable(element: SVGElement, handle: Handle, title: string): SVGElement {
    element.dataset.handle = handle.kind;
    element.onpointerdown = (down) => grab(down, handle);
    element.append(svg("title", {}, title));
    return element;
  }

  function scaleHandle(across: number, down: number): SVGElement[] {
    const place = plus(middle, [across * half[0], down * half[1]]);
    const lever = minus(place, pivot);
    if (Math.hypot(across * lever[0], down * lever[1]) < 1e-6) return []; // no scale moves the pivot itself
    const kind = down === 0 ? "scale x" : across === 0 ? "scale y" : "scale";
    const [[x, y], size] = [onScreen(across, down), kind === "scale" ? 9 : 7];
    const square = svg("rect", { class: "handle", x: x - size / 2, y: y - size / 2, width: size, height: size, rx: 1.5 });
    square.style.cursor = cursorAlong(minus([x, y], onScreen(0, 0)));
    square.dataset.side = `${across} ${down}`;
    return [grabbable(square, { kind, place }, kind === "scale" ? "Drag to scale" : "Drag to stretch")];
  }

  const knob = plus(onScreen(0, -1), times(axes[1], -TURN_STALK));
  const isRest = moment.state === REST;
  const sides = [-1, 0, 1];
  return [
    grabbable(outlineOf(shown, "rim"), { kind: "move" }, "Drag to move"),
    svg("polyline", { class: "outline", points: [onScreen(0, -1), knob].join(" ") }),
    ...(magnification(matrix) < 1e-6
      ? [
          polygon(
            "outline unseen",
            cornersOf([-1, -1, 1, 1]).map(([x, y]) => onScreen(x, y)),
          ),
        ]
      : []),
    ...sides.flatMap((across) => sides.flatMap((down) => scaleHandle(across, down))),
    grabbable(circle("handle turn", knob, 5.5), { kind: "turn" }, "Drag to turn"),
    grabbable(
      circle(isRest ? "pivot movable" : "pivot", apply(matrix, pivot), 5),
      { kind: isRest ? "pivot" : "move" },
      isRest ? "Drag to move the pivot" : "The pivot. Drag to move the part",
    ),
  ];
}
