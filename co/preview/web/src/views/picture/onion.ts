// Onion skins: what moves, as it is a little before and after the frame that is shown.

import { boxOf, cornersOf } from "../../model/handles.ts";
import { apply } from "../../model/matrix.ts";
import type { DrawnPart } from "../../model/replies.ts";
import type { Picture } from "../../services/stills.ts";

const EARLIER = [255, 110, 120];
const LATER = [95, 214, 168];

/** The farthest come first, so that nearer ones lie over them. All are within the neighbours that plan.ts fetches. */
export const SKINS = [
  { offset: -10, opacity: 0.25, tint: EARLIER },
  { offset: 10, opacity: 0.25, tint: LATER },
  { offset: -5, opacity: 0.45, tint: EARLIER },
  { offset: 5, opacity: 0.45, tint: LATER },
];

/** A pixel whose channels differ by less than this in all has not moved. */
const LEAST_DIFFERENCE = 24;

/** Returns the pixels of `other` that differ from `shown`, tinted. The scene is drawn whole, so nothing else tells what moves. */
function ghostOf(other: ImageData, shown: ImageData, tint: number[]): ImageData {
  const ghost = new ImageData(other.width, other.height);
  const [a, b] = [other.data, shown.data];
  for (let i = 0; i < a.length; i += 4) {
    let difference = 0;
    for (let channel = i; channel < i + 4; channel++) difference += Math.abs(a[channel] - b[channel]);
    if (difference < LEAST_DIFFERENCE) continue;
    for (let channel = 0; channel < 3; channel++) ghost.data[i + channel] = (a[i + channel] + tint[channel]) / 2;
    ghost.data[i + 3] = a[i + 3];
  }
  return ghost;
}

const partsOf = ({ animators }: Picture): DrawnPart[] => animators.flatMap(({ parts }) => parts);

/** Returns the outline of the parts that lie elsewhere in `shown`, or null if there are none. */
function movedParts(other: Picture, shown: Picture): Path2D | null {
  const now = partsOf(shown);
  const moved = partsOf(other).filter((part, i) => part.seen && String(part.matrix) !== String(now[i]?.matrix));
  const outline = new Path2D();
  for (const { matrix, bounds } of moved) {
    const corners = cornersOf(boxOf(bounds)).map((corner) => apply(matrix, corner));
    if (matrix[0] * matrix[4] < matrix[1] * matrix[3]) corners.reverse(); // or a mirrored part would cut a hole in the others
    for (const [i, corner] of corners.entries()) outline[i === 0 ? "moveTo" : "lineTo"](...corner);
    outline.closePath();
  }
  return moved.length > 0 ? outline : null;
}

/** `neighbours` has a picture, or null, for each of SKINS. */
export function drawSkins(canvas: HTMLCanvasElement, shown: Picture, neighbours: readonly (Picture | null)[]): void {
  const { width, height } = shown.pixels;
  Object.assign(canvas, { width, height });
  const scratch = new OffscreenCanvas(width, height);
  const [pen, scratchPen] = [canvas.getContext("2d"), scratch.getContext("2d")];
  for (const [i, { opacity, tint }] of SKINS.entries()) {
    const other = neighbours[i];
    if (!other || !pen || !scratchPen) continue;
    scratchPen.putImageData(ghostOf(other.pixels, shown.pixels, tint), 0, 0);
    pen.save();
    const outline = movedParts(other, shown);
    if (outline) pen.clip(outline); // leaves out the background that a part has since covered
    pen.globalAlpha = opacity;
    pen.drawImage(scratch, 0, 0);
    pen.restore();
  }
}
