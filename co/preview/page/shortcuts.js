// The keyboard.
"use strict";

const isTextBox = (element) => element.matches("input[type=number], input[type=text], input[type=search]");

// commandFor returns what a key does with Ctrl or Cmd. A text box keeps its own meanings while it is being typed in.
function commandFor(event) {
  const key = event.key.toLowerCase();
  if (key === "s") return file.path ? save : null;
  if (event.target.typing || event.target === $("filter")) return null;
  if (key === "z") return event.shiftKey ? redo : undo;
  if (key === "y") return redo;
  if (isTextBox(event.target) || !getSelection().isCollapsed || tracks().length === 0) return null;
  const cut = () => [copyKeys, deleteKeys].forEach((step) => step());
  return { a: selectAllKeys, c: copyKeys, x: cut, v: pasteKeys }[key];
}

// actionFor returns what a key does alone. A control that has the focus keeps the keys that it needs.
function actionFor(event) {
  const { target, key } = event;
  if (key === " ") {
    const keepsSpace = target.matches("button, summary, select:not(#speed), input[type=color], input[type=search]");
    return keepsSpace ? null : () => event.repeat || togglePlay();
  }
  if (target.matches("input") || (target.matches("select") && !["ArrowLeft", "ArrowRight"].includes(key) && target !== $("speed"))) return null;
  const stride = event.shiftKey ? 10 : 1;
  const step = (frames) => () => (event.altKey ? nudge(frames) : scrubTo(playhead() + frames));
  return {
    ArrowLeft: step(-stride),
    ArrowRight: step(stride),
    Home: () => scrubTo(0),
    End: () => scrubTo(lastFrame()),
    k: addKeyToActiveTrack,
    K: addKeyToActiveTrack,
    Delete: deleteKeys,
    Backspace: deleteKeys,
    Escape() {
      selection.clear();
      render();
    },
  }[key];
}

addEventListener("keydown", (event) => {
  if (program.run === null || (event.altKey && selectedKeys().length === 0)) return;
  const act = event.ctrlKey || event.metaKey ? commandFor(event) : actionFor(event);
  if (!act) return;
  event.preventDefault();
  act();
});

// A button that was clicked gives the focus up, so that Space plays. One that was reached by Tab keeps it, and Space presses it.
addEventListener("click", (event) => event.detail > 0 && event.target.closest("button, summary, a")?.blur());
