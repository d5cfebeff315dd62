// The shortcuts.

import { copyKeys, cutKeys, pasteKeys } from "../commands/clipboard.ts";
import { addKey, deleteKeys } from "../commands/keys.ts";
import { nudgeKeys } from "../commands/move.ts";
import { scrubTo, stepBy, togglePlay } from "../commands/navigate.ts";
import { selectAll, selectNone, stepKey, stepTrack } from "../commands/select.ts";
import { lastFrame, selectedTracks } from "../model/state.ts";
import type { Command } from "../model/store.ts";
import { isTyping } from "./boxes.ts";
import { type Page, save, travel } from "./page.ts";

const TEXT_BOXES = "input[type=text], input[type=search]";

const WITH_CONTROL: Readonly<Record<string, Command>> = { a: selectAll, c: copyKeys, x: cutKeys, v: pasteKeys };

/** Returns what a key does alone. A control that has the focus keeps only the keys that it cannot do without. */
function commandFor({ key, shiftKey, altKey, repeat }: KeyboardEvent, target: Element): Command | undefined {
  const keeps = (controls: string): boolean => target.matches(controls);
  const step = (frames: number): Command | undefined => (keeps("input") ? undefined : altKey ? nudgeKeys(frames) : stepBy(frames));
  switch (key) {
    case " ":
      return keeps("button, summary, input[type=color]") ? undefined : repeat ? () => ({}) : togglePlay;
    case "Home":
      return scrubTo(0);
    case "End":
      return (state) => scrubTo(lastFrame(state))(state);
    case "ArrowLeft":
      return step(shiftKey ? -10 : -1);
    case "ArrowRight":
      return step(shiftKey ? 10 : 1);
    case "ArrowUp":
    case "ArrowDown":
      return keeps("input, select") ? undefined : stepTrack(key === "ArrowUp" ? -1 : 1);
    case ",":
    case "<":
      return stepKey(-1, key === "<");
    case ".":
    case ">":
      return stepKey(1, key === ">");
    case "k":
    case "K":
      return (state) => addKey(state.activeTrack)(state);
    case "m":
    case "M":
      return ({ muted }) => ({ muted: !muted });
    case "o":
    case "O":
      return ({ showsSkins }) => ({ showsSkins: !showsSkins });
    case "Delete":
    case "Backspace":
      return deleteKeys;
    case "Escape":
      return (state) => ({ ...selectNone(state), part: null });
  }
  return undefined;
}

/** Reports whether the key has done something, and so is not the browser's. */
function press(page: Page, event: KeyboardEvent, target: Element): boolean {
  const { store } = page;
  const key = event.key.toLowerCase();
  const hasControl = event.ctrlKey || event.metaKey;
  if (hasControl && key === "s" && store.state.work.file.path) {
    void save(page);
    return true;
  }
  if (isTyping() || target.matches("input[type=search]")) return false;
  if (hasControl && (key === "z" || key === "y")) {
    travel(page, key === "z" && !event.shiftKey ? "undo" : "redo");
    return true;
  }
  if (target.matches(TEXT_BOXES) || (event.altKey && selectedTracks(store.state).length === 0)) return false;
  const command = hasControl ? WITH_CONTROL[key] : commandFor(event, target);
  if (command) store.run(command);
  return command !== undefined && command !== copyKeys; // the browser copies any selected text as well
}

export function listenToKeyboard(page: Page): void {
  addEventListener("keydown", (event) => {
    if (page.store.state.program.run !== "" && event.target instanceof Element && press(page, event, event.target)) event.preventDefault();
  });

  // A control that the pointer has used gives the focus up, so that the next key is the timeline's.
  // One that was reached by Tab keeps it.
  let isByPointer = false;
  const release = ({ target }: Event, controls: string): void => {
    if (isByPointer && target instanceof Element) target.closest<HTMLElement>(controls)?.blur();
  };
  addEventListener("pointerdown", () => (isByPointer = true), true);
  addEventListener("keydown", () => (isByPointer = false), true);
  addEventListener("click", (event) => release(event, "button, summary, a, input[type=range]"));
  addEventListener("change", (event) => release(event, "select, input[type=range], input[type=color]"));
}
