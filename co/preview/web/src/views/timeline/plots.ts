// The rows that are only looked at: sounds, watched values and tasks.

import { type Axis, frameAtX, laneWidth, xOf } from "../../model/axis.ts";
import { type BarGroup, barAt, doingAt, isInWindow, waitOf } from "../../model/bars.ts";
import { FRAME_MS, least, most, rounded } from "../../model/basics.ts";
import type { Bar, Curve, Sound } from "../../model/replies.ts";
import type { Waveform } from "../../model/state.ts";
import { html, place, setText } from "../dom.ts";
import { type LaneView, type PlacedRow, penFor, type RowElements, type Scale } from "./lane.ts";

/** The pixels that the label of a task's line needs, to the right of the playhead. */
const LINE_WIDTH = 140;

function drawWave(pen: CanvasRenderingContext2D, axis: Axis, frame: number, wave: Waveform, loudest: number, height: number): void {
  const [left, right] = [xOf(axis, frame), xOf(axis, frame + wave.length / FRAME_MS)];
  const msAt = (x: number): number => Math.max((frameAtX(axis, x) - frame) * FRAME_MS, 0);
  for (let x = Math.max(Math.floor(left), 0); x < Math.min(right, laneWidth(axis)); x++) {
    const peak = wave.subarray(Math.floor(msAt(x)), Math.ceil(msAt(x + 1))).reduce((a, b) => Math.max(a, b), 0);
    const tall = Math.max((peak / loudest) * (height - 6), 1);
    pen.fillRect(x, (height - tall) / 2, 1, tall);
  }
}

export function soundView(scale: Scale, { lane }: RowElements): LaneView {
  const canvas = lane.appendChild(html("canvas", {}));
  let wave: Waveform | null | undefined;
  let sound: Sound | null = null;
  return {
    draw({ content, height }: PlacedRow): void {
      if (content.kind !== "sound") return;
      sound = content.sound;
      wave = scale.store.state.waveforms.get(sound.version);
      const pen = penFor(canvas, scale.axis, height);
      const loudest = wave?.reduce((a, b) => Math.max(a, b), 0) || 1;
      for (const frame of sound.frames) {
        pen.fillStyle = "#5fc8e8aa";
        if (wave) drawWave(pen, scale.axis, frame, wave, loudest, height);
        pen.fillStyle = "#5fc8e8";
        pen.fillRect(xOf(scale.axis, frame), 1, 1, height - 2);
      }
    },
    showFrame(frame: number): string {
      if (!wave) return wave === null ? "cannot be decoded" : "";
      const since = (frame - (sound?.frames.findLast((start) => start <= frame) ?? -Infinity)) * FRAME_MS;
      return since < wave.length ? `${Math.round(since)} of ${wave.length} ms` : `${wave.length} ms`;
    },
  };
}

export function curveView(scale: Scale, { lane }: RowElements): LaneView {
  const canvas = lane.appendChild(html("canvas", {}));
  let curve: Curve = { name: "", from: 0, samples: [] };
  return {
    draw({ content, height }: PlacedRow): void {
      if (content.kind !== "curve") return;
      curve = content.curve;
      const known = curve.samples.filter((value) => value !== null);
      const [low, high] = [least(known), most(known)];
      const pen = Object.assign(penFor(canvas, scale.axis, height), { strokeStyle: "#5fd6a8", lineWidth: 1.5 });
      curve.samples.forEach((value, i) => {
        if (value === null) return;
        const y = 5 + (height - 10) * (high > low ? (high - value) / (high - low) : 0.5);
        pen[(curve.samples[i - 1] ?? null) === null ? "moveTo" : "lineTo"](xOf(scale.axis, curve.from + i), y);
      });
      pen.stroke();
    },
    showFrame(frame: number): string {
      const value: number | null | undefined = curve.samples[frame - curve.from];
      return value === null ? "not finite" : value === undefined ? "" : String(rounded(value));
    },
  };
}

function drawBar(pen: CanvasRenderingContext2D, axis: Axis, group: BarGroup, bar: Bar, height: number): void {
  const shades = bar.parent < 0 ? ["#46609f", "#5677c4"] : ["#3d4a73", "#4a5a8c"];
  const block = (from: number, to: number, color: string): void => {
    pen.fillStyle = color;
    pen.fillRect(from, 3, Math.max(to - from - 1, 1), height - 6);
  };
  if (!bar.spans?.length) block(xOf(axis, bar.from), xOf(axis, bar.to), shades[0]);
  bar.spans?.forEach((span, i) => {
    const [left, right] = [Math.max(xOf(axis, span[0]), 0), Math.min(xOf(axis, span[1]), laneWidth(axis))];
    if (right < left) return;
    block(left, right, shades[i % 2]);
    if (right - left < 40) return;
    pen.save();
    pen.beginPath();
    pen.rect(left, 0, right - left - 4, height);
    pen.clip();
    pen.fillStyle = "#dfe6fb";
    pen.fillText(waitOf(group, span), left + 5, height / 2);
    pen.restore();
  });
  if (bar.end === "failed") block(xOf(axis, bar.to) - 2, xOf(axis, bar.to) + 3, "#ff6b7a");
}

/** Greys the frames that are outside the recorded window, so that a blank there is not taken to mean that nothing happened. */
export function shadeUnrecorded(pen: CanvasRenderingContext2D, { store, axis }: Scale, height: number): void {
  const { from = 0, to = -1 } = store.state.timeline?.activity ?? {};
  pen.fillStyle = "#ffffff0d";
  if (from > 0) pen.fillRect(0, 0, Math.max(xOf(axis, from), 0), height);
  if (to >= 0) pen.fillRect(Math.max(xOf(axis, to), 0), 0, laneWidth(axis), height);
}

export function taskView(scale: Scale, { lane }: RowElements): LaneView {
  const canvas = lane.appendChild(html("canvas", {}));
  const line = lane.appendChild(html("span", { className: "line" }));
  let group: BarGroup = { id: "", bars: [], waits: [], children: [] };
  lane.onpointermove = (event) => {
    const frame = Math.floor(scale.frameUnder(event));
    const bar = barAt(group, frame);
    lane.title = bar ? `${bar.name}: ${doingAt(group, frame)}` : "";
  };
  return {
    draw({ content, height }: PlacedRow): void {
      if (content.kind !== "task") return;
      group = content.group;
      const pen = penFor(canvas, scale.axis, height);
      pen.font = "11px system-ui, sans-serif";
      pen.textBaseline = "middle";
      shadeUnrecorded(pen, scale, height);
      for (const bar of group.bars) drawBar(pen, scale.axis, group, bar, height);
    },
    nameAt: (frame) => (barAt(group, frame) ?? group.bars[0]).name,
    showFrame(frame: number): string {
      const x = xOf(scale.axis, frame);
      line.title = scale.lineOf(barAt(group, frame)?.task ?? 0);
      setText(line, line.title.replace(/^.*\((.*:\d+)\)$/, "$1")); // only the file and line, so that it hides little of the bar
      if (line.textContent) place(line, { left: x });
      line.classList.toggle("late", x > laneWidth(scale.axis) - LINE_WIDTH);
      const activity = scale.store.state.timeline?.activity;
      return activity && !isInWindow(activity, frame) ? "…" : doingAt(group, frame);
    },
  };
}
