// The controls for a number and a colour. Each sets and shows a value's text, as a link has it.

import { clamp } from "../model/basics.ts";
import { readColor } from "../model/typed.ts";
import { type Limits, numberBox, textBox } from "./boxes.ts";
import { html, type View } from "./dom.ts";
import { currentPress, isPressed } from "./pointer.ts";

export type SetText = (text: string, gesture: object | null) => void;

/** Returns a slider. No update moves its thumb or changes its range while it is dragged. */
function slider(label: string, set: (value: number) => void): View<Limits & { value: number }> {
  const range = html("input", { type: "range", ariaLabel: label, oninput: () => set(range.valueAsNumber) });
  return {
    element: range,
    update({ low, high, step, value }): void {
      if (isPressed(range)) return;
      // Steps count from the low end, so that must be a whole step, or 0 could not be reached.
      const [min, max] = [Math.floor(low / step + 1e-9), Math.ceil(high / step - 1e-9)].map((steps) =>
        Number((steps * step).toPrecision(12)),
      );
      Object.assign(range, { min, max, step, value });
    },
  };
}

/** `scale` gives the range of the slider, which may be less than the limits of the box. */
export function numberControl(
  label: string,
  unit: string,
  limits: () => Limits,
  scale: (value: number) => Limits,
  set: SetText,
): View<string> {
  const range = slider(label, (value) => set(String(clamp(value, limits().low, limits().high)), currentPress()));
  const box = numberBox(label, unit, limits, (value) => set(String(value), null));
  return {
    element: html("div", { className: "controls" }, range.element, box.element),
    update(text: string): void {
      range.update({ ...scale(Number(text)), value: Number(text) });
      box.update(text);
    },
  };
}

export function colorControl(label: string, set: SetText): View<string> {
  let hex = "000000ff";
  let picking = {}; // all that is tried while the picker is open is one gesture
  const picker = html("input", { type: "color", ariaLabel: label });
  picker.oninput = () => set(picker.value.slice(1) + hex.slice(6), picking);
  picker.onchange = () => {
    picking = {};
  };
  const box = textBox(`${label}: hex`, "hex", (text) => {
    const color = readColor(text);
    if (color) set(color, null);
    return color ? null : "type a colour such as #f00, #ff7a59 or #ff7a5980";
  });
  const opacity = slider(`${label}: opacity`, (value) => set(hex.slice(0, 6) + value.toString(16).padStart(2, "0"), currentPress()));
  opacity.element.title = "Opacity";
  return {
    element: html("div", { className: "controls" }, picker, opacity.element, box.element),
    update(text: string): void {
      hex = readColor(text) ?? hex;
      if (picker.value !== `#${hex.slice(0, 6)}`) picker.value = `#${hex.slice(0, 6)}`;
      box.update(`#${hex}`);
      opacity.update({ low: 0, high: 255, step: 1, value: Number.parseInt(hex.slice(6), 16) });
    },
  };
}
