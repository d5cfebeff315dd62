// Every edit goes through here, so that it can be undone.
"use strict";

const MAX_UNDO = 500;

let lastGesture = null;

const snapshot = () => ({ changes: { ...changes() }, actions: structuredClone(sceneWork().actions) });

// record runs change, and notes it as a step. Changes with the same gesture, such as one drag, make a single step.
// A step holds whole values and not differences from the file, so that it can still be undone after a Save.
function record(change, gesture = press) {
  const before = snapshot();
  change();
  const after = snapshot();
  const valueIn = (state, key) => (key in state.changes ? state.changes[key].value : savedValue(key));
  const keys = Object.keys({ ...before.changes, ...after.changes }).filter((key) => valueIn(before, key) !== valueIn(after, key));
  const movesActions = JSON.stringify(before.actions) !== JSON.stringify(after.actions);
  if (keys.length === 0 && !movesActions) return;

  if (gesture === null || gesture !== lastGesture || work.undo.length === 0) {
    work.undo = [...work.undo.slice(1 - MAX_UNDO), { scene: work.scene, before: { values: {} }, after: { values: {} } }];
  }
  const step = work.undo.at(-1);
  for (const key of keys) {
    if (!(key in step.before.values)) step.before.values[key] = valueIn(before, key);
    step.after.values[key] = valueIn(after, key);
  }
  if (movesActions) {
    step.before.actions ??= before.actions;
    step.after.actions = after.actions;
  }
  lastGesture = gesture;
  work.redo = [];
  storeWork({ edited: true });
}

function edit(change, gesture) {
  record(change, gesture);
  notices.link = [];
  workChanged();
}

function travel(from, to, side) {
  const step = work[from].pop();
  if (!step) return;
  work[to].push(step);
  const open = work.scene;
  work.scene = step.scene;
  for (const [key, value] of Object.entries(step[side].values)) tune(key, value);
  sceneWork().actions = structuredClone(step[side].actions ?? sceneWork().actions);
  work.scene = open;
  if (step.scene !== open && program.scenes.includes(step.scene)) switchScene(step.scene); // so that it can be seen
  lastGesture = null;
  notices.link = [];
  selection.clear();
  storeWork({ edited: true });
  workChanged();
}

const undo = () => travel("undo", "redo", "before");
const redo = () => travel("redo", "undo", "after");

function renderUndo() {
  $("undo").disabled = work.undo.length === 0;
  $("redo").disabled = work.redo.length === 0;
}

$("undo").onclick = undo;
$("redo").onclick = redo;
