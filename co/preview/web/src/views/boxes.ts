// Boxes to type in. A box applies its text only when the typing is finished, and then always shows the value in use.

import { clamp, rounded } from "../model/basics.ts";
import { readQuantity } from "../model/typed.ts";
import { html, setText, type View } from "./dom.ts";

/** Applies a text, or returns why it cannot. */
type Apply = (text: string) => string | null | Promise<string | null>;

export interface Box extends View<string> {
  input: HTMLInputElement;
  settle(): void;
}

let typing: Box | null = null;
let applying: Promise<unknown> = Promise.resolve();

export const isTyping = (): boolean => typing !== null;

/** Applies what is half typed. */
export async function settleTyping(): Promise<void> {
  typing?.settle();
  await applying;
}

export function textBox(label: string, className: string, apply: Apply): Box {
  const input = html("input", { type: "text", className, ariaLabel: label, spellcheck: false, autocomplete: "off" });
  const complaint = html("small", { className: "complaint", role: "alert" });
  let inUse = "";
  const box: Box = {
    input,
    element: html("div", { className: "box" }, input, complaint),
    settle(): void {
      if (typing !== box) return;
      typing = null;
      const text = input.value.trim();
      input.value = inUse;
      applying = Promise.resolve(text === "" ? null : apply(text)).then((why) =>
        setText(complaint, why ? `"${text}" is not used: ${why}.` : ""),
      );
    },
    update(text: string): void {
      if (text !== inUse) setText(complaint, "");
      inUse = text;
      if (typing !== box && input.value !== text) input.value = text;
    },
  };
  input.oninput = () => {
    typing = box;
    setText(complaint, "");
  };
  input.onblur = box.settle;
  input.onkeydown = ({ key }) => {
    if (key === "Escape") input.value = "";
    if (key === "Escape" || key === "Enter") input.blur(); // so that the next key is the timeline's
  };
  return box;
}

export interface Limits {
  low: number;
  high: number;
  step: number;
}

/** Returns a box for a number. It takes a sum too, with or without the unit after it. The up and down arrows step it. */
export function numberBox(label: string, unit: string, limits: () => Limits, set: (value: number) => void): Box {
  const setWithin = (value: number): void => set(clamp(value, limits().low, limits().high));
  const box = textBox(label, "number", (text) => {
    const value = readQuantity(text, unit);
    if (value === null) return "type a number such as 1.5, or a sum such as 600*1.5";
    if (unit === "%" && value < limits().low) return `type ${limits().low} or more`;
    setWithin(value);
    return null;
  });
  box.input.inputMode = "decimal";
  box.input.addEventListener("keydown", (event) => {
    const way = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!way || isTyping() || box.input.value === "") return;
    event.preventDefault();
    setWithin(rounded(Number(box.input.value) + way * limits().step * (event.shiftKey ? 10 : 1), 12));
  });
  return box;
}
