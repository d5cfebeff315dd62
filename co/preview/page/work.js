// What the viewer has made. It is stored at every change, so that it survives a reload at any moment.
"use strict";

const RATE = 60;

const newWork = () => ({
  scene: null,
  sceneNames: [], // as the program last listed them
  scenes: [], // of { name, frame, actions, changes }
  changes: {}, // those of an Editor, whose scenes share them
  undo: [],
  redo: [],
  address: "", // the last that this page wrote
});
let work = newWork();

// The sheet's file, as the program last read it. A Handler has no path.
let file = { path: "", version: null, values: {}, error: "" };

function sceneWork(name = work.scene) {
  let found = work.scenes.find((scene) => scene.name === name);
  if (!found) work.scenes.push((found = { name, frame: 0, actions: [], changes: {} }));
  return found;
}

// changes maps a knob's key to { value, base }: its text, and what the file had when the change was begun.
// A null stands for no value, which leaves the code's.
const changes = () => (file.path ? work.changes : sceneWork().changes);

const savedValue = (key) => file.values[key] ?? null;
const tunedValue = (key) => (key in changes() ? changes()[key].value : savedValue(key));

function tune(key, value) {
  const base = key in changes() ? changes()[key].base : savedValue(key);
  if (value === savedValue(key)) delete changes()[key];
  else changes()[key] = { value, base };
}

// valueOf returns the text of the value that a knob has. The program's word counts if it is about the
// present tuning, since it knows what was out of range. Until that comes, the page shows what it has asked for.
function valueOf(knob) {
  const tuned = tunedValue(knob.key);
  return tuned === knob.tuned ? knob.value : tuned ?? knob.default;
}

function setValue(knob, text) {
  const isCodes = text === knob.default && text !== savedValue(knob.key) && !knob.ambiguous;
  tune(knob.key, isCodes ? null : text);
}

const storageKey = () => `coframe 1 ${location.pathname} ${file.path}`;

// storeWork keeps this tab's work. After an edit it also keeps it for a new tab, in case this one is closed.
function storeWork({ edited = false } = {}) {
  try {
    const { undo, redo, ...rest } = work;
    sessionStorage.setItem(storageKey(), JSON.stringify(rest));
    if (!edited) return;
    localStorage.setItem(storageKey(), JSON.stringify(rest));
    sessionStorage.setItem(`${storageKey()} undo`, JSON.stringify({ undo, redo }));
  } catch {
    // Storage is full or forbidden. The address still holds the open scene's work.
  }
}

// restoreWork reports whether this tab had work of its own.
function restoreWork({ fromOtherTabs }) {
  try {
    const own = sessionStorage.getItem(storageKey());
    const stored = own ?? (fromOtherTabs ? localStorage.getItem(storageKey()) : null);
    work = { ...newWork(), ...JSON.parse(stored), ...JSON.parse(sessionStorage.getItem(`${storageKey()} undo`)) };
    return own !== null;
  } catch {
    return false;
  }
}
