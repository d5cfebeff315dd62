// Presses and drags.

import type { Store } from "../model/store.ts";
import { settleTyping } from "./boxes.ts";

/** Pixels, so that a click moves nothing. */
const DRAG_THRESHOLD = 3;

let press: PointerEvent | null = null;
/** Ends the drag that is under way, if there is one, as if it had never begun. */
let cancelDrag: (() => void) | null = null;

/** Returns the press that is under way. All the edits of one press are undone together. */
export const currentPress = (): PointerEvent | null => press;

/** Reports whether the pointer is down in an element, where nothing should then move under it. */
export const isPressed = (element: Element): boolean => press?.target instanceof Node && element.contains(press.target);

export const addsToSelection = (event: MouseEvent | KeyboardEvent): boolean => event.shiftKey || event.ctrlKey || event.metaKey;

export function watchPresses(store: Store, released: () => void): void {
  let beforePress = store.state;
  const down = (event: PointerEvent): void => {
    // What is half typed is meant for the keys that are selected now. A key sees to that itself, since it may move it.
    const isOnKey = event.target instanceof Element && event.target.matches(".key");
    if (event.target !== document.activeElement && !isOnKey) void settleTyping();
    press = event;
    beforePress = store.state;
  };
  const cancelOnEscape = (event: KeyboardEvent): void => {
    const slider = press?.target instanceof HTMLInputElement && press.target.type === "range" ? press.target : null;
    if (event.key !== "Escape" || !press || !(cancelDrag || slider)) return;
    event.stopPropagation();
    cancelDrag?.();
    slider?.parentNode?.insertBefore(slider, slider.nextSibling); // a slider that is put on the page anew lets go of the pointer
    store.cancel(press);
    const { selection, frames, solo, zoom } = beforePress;
    store.set({ selection, frames, solo, zoom });
    press = null;
  };
  const up = (): void => {
    const ended = press;
    setTimeout(() => {
      // after the click that it makes
      if (press === ended) press = null;
      released();
    });
  };
  addEventListener("keydown", cancelOnEscape, true);
  addEventListener("pointerdown", down, true);
  addEventListener("pointerup", up, true);
  addEventListener("pointercancel", up, true);
}

export interface Drag {
  move(event: PointerEvent): void;
  /** Is called at the end, also after Escape. */
  drop?(hasMoved: boolean): void;
  /** Takes back, on Escape, what the drag has changed outside the store. */
  cancel?(): void;
  anyButton?: boolean;
}

/** Listens on the window, so the drag goes on whatever becomes of the element under it. */
export function followDrag(down: PointerEvent, drag: Drag): void {
  if (down.button !== 0 && !drag.anyButton) return;
  down.stopPropagation();
  const listening = new AbortController();
  const options = { signal: listening.signal };
  let hasMoved = false;
  const move = (event: PointerEvent): void => {
    hasMoved ||= Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) >= DRAG_THRESHOLD;
    if (hasMoved) drag.move(event);
  };
  const end = (): void => {
    listening.abort();
    cancelDrag = null;
    drag.drop?.(hasMoved);
  };
  cancelDrag = () => {
    hasMoved = true; // so that it is not taken for a click
    end();
    drag.cancel?.();
  };
  addEventListener("pointermove", move, options);
  addEventListener("pointerup", end, options);
  addEventListener("pointercancel", end, options);
}
