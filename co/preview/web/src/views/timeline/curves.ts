// Draws a track on its row's canvas: the curve of its clip's first play, and faintly those of the others, with their keys.
// Where the first play does not reach its keys, the way to them is dashed.

import { type Axis, frameAtX, laneWidth, xOf } from "../../model/axis.ts";
import type { Outlines } from "../../model/eases.ts";
import { exactTimeAt, type Pace } from "../../model/pace.ts";
import { framesPassing, lastFrameOfCurve, playedPartOfCurve, spanOf } from "../../model/plays.ts";
import { type Track, valueAt } from "../../model/track.ts";

const VIOLET = "#b79bff";
const FAINT = 0.45;
const DASHES = [3, 3];
/** Half the width of a faint key, in pixels. */
const DIAMOND = 4;

export function drawTrack(
  pen: CanvasRenderingContext2D,
  axis: Axis,
  track: Track,
  outlines: Outlines,
  yOf: (value: string) => number,
): void {
  function drawCurve(play: Pace, left: number, right: number): void {
    if (track.holds === "cue") return;
    pen.beginPath();
    for (let x = Math.max(Math.ceil(left), 0); x <= Math.min(right, laneWidth(axis)); x++) {
      const value = valueAt(track, exactTimeAt(play, frameAtX(axis, x)), outlines);
      if (track.holds === "number") {
        pen.lineTo(x, yOf(value));
      } else {
        pen.fillStyle = value;
        pen.clearRect(x, yOf(value) - 5, 1, 10);
        pen.fillRect(x, yOf(value) - 5, 1, 10);
      }
    }
    pen.stroke();
  }

  function drawDiamond(x: number, y: number): void {
    pen.beginPath();
    pen.lineTo(x - DIAMOND, y);
    pen.lineTo(x, y - DIAMOND);
    pen.lineTo(x + DIAMOND, y);
    pen.lineTo(x, y + DIAMOND);
    pen.closePath();
    pen.stroke();
  }

  if (track.keys.length === 0) return;
  Object.assign(pen, { strokeStyle: VIOLET, lineWidth: 1.5 });
  const firstEnds = xOf(axis, lastFrameOfCurve(track));
  const [playedFrom, playedTo] = playedPartOfCurve(track).map((frame) => xOf(axis, frame));
  drawCurve(track.pace, playedFrom, Math.min(playedTo, firstEnds));
  Object.assign(pen, { lineWidth: 1, globalAlpha: FAINT });
  pen.setLineDash(DASHES);
  drawCurve(track.pace, 0, playedFrom);
  drawCurve(track.pace, playedTo, firstEnds);
  pen.setLineDash([]);
  for (const play of track.otherPlays) {
    const [left, right] = spanOf(play).map((frame) => xOf(axis, frame));
    drawCurve(play, track.holds === "color" ? Math.max(left, firstEnds) : left, right); // colours cannot lie over one another
  }
  for (const key of track.keys) for (const frame of framesPassing(track.otherPlays, key)) drawDiamond(xOf(axis, frame), yOf(key.value));
}
