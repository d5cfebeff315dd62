// The list of scenes. Each keeps its own playhead and actions, and in a Handler its own knobs.
"use strict";

// leaveScene drops all that the page shows of the open scene, and whatever is on its way.
function leaveScene() {
  pause();
  sceneRequests.abort();
  sceneRequests = new AbortController();
  timeline = {};
  selection.clear();
  axis.zoomed = false;
  pictures.shown = null;
  $("picture").width = 0;
}

function switchScene(name, method = "pushState") {
  document.activeElement.settle?.();
  leaveScene();
  work.scene = name;
  notices.link = [];
  writeAddressNow(method);
  workChanged();
}

function renameScene(from, to) {
  work.scenes = work.scenes.filter(({ name }) => name !== to);
  sceneWork(from).name = to;
  for (const step of [...work.undo, ...work.redo]) if (step.scene === from) step.scene = to;
  if (work.scene === from) work.scene = to;
}

// followRenames keeps the work when a restart has changed the scenes. If as many
// names have come as have gone, they are taken to be the same scenes, in the same order.
function followRenames() {
  const gone = work.sceneNames.filter((name) => !program.scenes.includes(name));
  const come = program.scenes.filter((name) => !work.sceneNames.includes(name));
  notices.scene = [];
  if (gone.length === come.length) gone.forEach((name, i) => renameScene(name, come[i]));
  if (program.scenes.length === 0) {
    notices.scene = [{ text: "There are no scenes. Pass some to preview.Handler." }];
    return;
  }
  work.sceneNames = program.scenes;
  if (program.scenes.includes(work.scene)) return;

  const missing = work.scene;
  const adopt = () => {
    const { frame, actions, changes: tuning } = structuredClone(sceneWork(missing));
    notices.scene = [];
    sceneWork().frame = frame;
    edit(() => {
      sceneWork().actions = actions;
      for (const [key, { value }] of Object.entries(tuning)) tune(key, value);
    });
  };
  leaveScene();
  work.scene = program.scenes[0];
  notices.scene = [{ text: `There is no scene "${missing}". Its settings are kept.`, buttons: { "Use them in the open scene": adopt } }];
}

function renderScenes() {
  reconcile($("scenes"), program.scenes.map((id) => ({ id })), ({ id: scene }) => {
    const open = (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      if (scene !== work.scene) switchScene(scene);
    };
    const element = html("a", { href: "?" + new URLSearchParams({ scene }), onclick: open }, scene);
    return { element, update: () => (element.ariaCurrent = String(scene === work.scene)) };
  });
}

// Back and Forward go from scene to scene. They undo no edits.
addEventListener("popstate", () => {
  const { scene } = readAddress();
  switchScene(program.scenes.includes(scene) ? scene : work.scene, "replaceState");
});
