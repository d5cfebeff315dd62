// The control for an ease: a list of names, a graph with a Bézier's handles, and a box that takes any ease's text.

import { clamp, least, most, rounded } from "../model/basics.ts";
import { type Bezier, bezierNear, bezierOf, bezierText, outlineOf, spelled } from "../model/eases.ts";
import type { Point } from "../model/replies.ts";
import { readPastedEase } from "../model/typed.ts";
import { textBox } from "./boxes.ts";
import type { SetText } from "./controls.ts";
import { html, setAttributes, svg, type View } from "./dom.ts";
import type { Page } from "./page.ts";
import { followDrag, isPressed } from "./pointer.ts";

const SIDE = 104; // of the graph, in pixels
const INSET = 12;
const [BEZIER, OTHER] = ["bezier", "other"];

function graph(set: SetText): { element: SVGElement; update(outline: readonly Point[], bezier: Bezier | null): void } {
  const [frame, line] = [svg("rect", { x: INSET, width: SIDE - 2 * INSET }), svg("polyline", {})];
  const arms = [svg("line", {}), svg("line", {})];
  const handles = [svg("circle", { r: 5 }), svg("circle", { r: 5 })];
  const grips = svg("g", {}, ...arms, ...handles);
  const element = svg("svg", { width: SIDE, height: SIDE }, frame, line, grips);
  let shown: Bezier | null = null;
  let [low, high] = [0, 1];
  const xOf = (x: number): number => INSET + x * (SIDE - 2 * INSET);
  const yOf = (y: number): number => INSET / 2 + ((high - y) / (high - low)) * (SIDE - INSET);

  handles.forEach((handle, end) => {
    handle.onpointerdown = (down) => {
      const from = shown;
      if (!from) return;
      followDrag(down, {
        move(event: PointerEvent): void {
          const x = rounded(clamp(from[2 * end] + (event.clientX - down.clientX) / (xOf(1) - xOf(0)), 0, 1), 2);
          const y = rounded(from[2 * end + 1] + (event.clientY - down.clientY) / (yOf(1) - yOf(0)), 2);
          set(bezierText(end === 0 ? [x, y, from[2], from[3]] : [from[0], from[1], x, y]), down);
        },
      });
    };
  });

  function update(outline: readonly Point[], bezier: Bezier | null): void {
    shown = bezier;
    const heights = [...outline.map(([, y]) => y), ...(bezier ? [bezier[1], bezier[3]] : [])];
    if (!isPressed(element)) [low, high] = [least([-0.25, ...heights]), most([1.25, ...heights])];
    setAttributes(frame, { y: yOf(1), height: yOf(0) - yOf(1) });
    setAttributes(line, { points: outline.map(([x, y]) => `${xOf(x)},${yOf(y)}`).join(" ") });
    grips.toggleAttribute("hidden", !bezier);
    for (const end of bezier ? [0, 1] : []) {
      const [x, y] = [xOf(bezier?.[2 * end] ?? 0), yOf(bezier?.[2 * end + 1] ?? 0)];
      setAttributes(arms[end], { x1: xOf(end), y1: yOf(end), x2: x, y2: y });
      setAttributes(handles[end], { cx: x, cy: y });
    }
  }
  return { element, update };
}

/** `target` returns what sets the ease of whatever is selected now, since the program reads a text a little later. */
export function easeControl({ store, client }: Page, label: string, target: () => SetText): View<string> {
  let ease = "Linear";
  const other = Object.assign(new Option("Its own curve", OTHER), { disabled: true });
  const menu = html(
    "select",
    { ariaLabel: label },
    other,
    new Option("Cubic Bézier", BEZIER),
    ...store.state.easeNames.map((name) => new Option(name)),
  );
  menu.onchange = () => target()(menu.value === BEZIER ? bezierText(bezierNear(ease, store.state.outlines)) : menu.value, null);

  const box = textBox(`${label}: text`, "ease-text", async (text) => {
    const set = target();
    const reply = (await client.get("eases", [["text", readPastedEase(text)]]))?.at(0);
    if (reply?.error === "") set(reply.text, null);
    return reply ? reply.error || null : "the program is not running";
  });
  box.input.title = "Type or paste any ease: ease-in-out, cubic-bezier(…), steps(4), linear(…), easeOutBack, OutBack(3)";
  box.input.onfocus = () => box.input.select();
  const plot = graph((text, gesture) => target()(text, gesture));

  return {
    element: html("div", { className: "controls ease" }, plot.element, html("div", {}, menu, box.element)),
    update(text: string): void {
      ease = text;
      const choice = bezierOf(ease) ? BEZIER : store.state.easeNames.includes(ease) ? ease : OTHER;
      if (menu.value !== choice) menu.value = choice;
      other.text = ease === "" ? "Several eases" : "Its own curve";
      other.hidden = choice !== OTHER;
      box.update(spelled(ease));
      plot.update(ease === "" ? [] : outlineOf(ease, store.state.outlines), bezierOf(ease));
    },
  };
}
