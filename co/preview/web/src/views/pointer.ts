// Presses and drags.

import { settleTyping } from "./boxes.ts";

/** Pixels, so that a click moves nothing. */
const DRAG_THRESHOLD = 3;

let press: PointerEvent | null = null;

/** Returns the press that is under way. All the edits of one press are undone together. */
export const currentPress = (): PointerEvent | null => press;

/** Reports whether the pointer is down in an element, where nothing should then move under it. */
export const isPressed = (element: Element): boolean => press?.target instanceof Node && element.contains(press.target);

export const addsToSelection = (event: MouseEvent | KeyboardEvent): boolean => event.shiftKey || event.ctrlKey || event.metaKey;

export function watchPresses(released: () => void): void {
  const down = (event: PointerEvent): void => {
    // What is half typed is meant for the keys that are selected now. A key sees to that itself, since it may move it.
    const isOnKey = event.target instanceof Element && event.target.matches(".key");
    if (event.target !== document.activeElement && !isOnKey) void settleTyping();
    press = event;
  };
  const up = (): void => {
    const ended = press;
    setTimeout(() => {
      // after the click that it makes
      if (press === ended) press = null;
      released();
    });
  };
  addEventListener("pointerdown", down, true);
  addEventListener("pointerup", up, true);
  addEventListener("pointercancel", up, true);
}

export interface Drag {
  move(event: PointerEvent): void;
  drop?(hasMoved: boolean): void;
}

/** Listens on the window, so the drag goes on whatever becomes of the element under it. */
export function followDrag(down: PointerEvent, drag: Drag): void {
  if (down.button !== 0) return;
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
    drag.drop?.(hasMoved);
  };
  addEventListener("pointermove", move, options);
  addEventListener("pointerup", end, options);
  addEventListener("pointercancel", end, options);
}
