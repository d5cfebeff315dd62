// A scene's actions: a button to place each, and a row of the places.
"use strict";

const MARKER = { width: 40, height: 24 }; // with the gap around it

function renderActionButtons() {
  reconcile($("actions"), (timeline.actions ?? []).map((id) => ({ id })), ({ id: action }) => {
    const place = () => edit(() => sceneWork().actions.push({ frame: playhead(), action }));
    return { element: html("button", { title: `Place "${action}" at the playhead`, onclick: place }, `+ ${action}`), update() {} };
  });
}

function actionRows() {
  const placed = sceneWork().actions.map((placement, id) => ({ id, ...placement }));
  return [...new Set([...(timeline.actions ?? []), ...placed.map(({ action }) => action)])].map((name) => {
    const markers = placed.filter(({ action }) => action === name);
    return { id: `action ${name}`, kind: "actions", name, markers, height: 4 + MARKER.height * stack(markers), view: actionView };
  });
}

// stack gives each marker a line on which it hides no other, and returns the number of lines.
function stack(markers) {
  const ends = [];
  for (const marker of markers.toSorted((a, b) => a.frame - b.frame)) {
    marker.late = xOf(marker.frame) > axis.width + 2 * MARGIN - MARKER.width;
    const left = xOf(marker.frame) - (marker.late ? MARKER.width : 0);
    const free = ends.findIndex((end) => end <= left);
    marker.line = free < 0 ? ends.length : free;
    ends[marker.line] = left + MARKER.width;
  }
  return Math.max(ends.length, 1);
}

function actionView({ lane }) {
  let markers = [];
  return {
    draw: (row) => reconcile(lane, (markers = row.markers), markerView),
    readout: () => (markers.length > 0 ? "drag to move" : "place with +"),
  };
}

function markerView(marker) {
  const remove = quietButton("×", () => edit(() => sceneWork().actions.splice(marker.id, 1)), { ariaLabel: `Remove ${marker.action}` });
  const element = html("div", { className: "marker" }, remove);
  element.onpointerdown = (down) => {
    down.stopPropagation();
    if (down.target === remove) return;
    const { id, frame } = marker;
    followDrag(down, (event) => {
      const moved = clamp(frame + Math.round(frameUnder(event) - frameUnder(down)), 0, Math.max(farthestFrame(), frame));
      edit(() => (sceneWork().actions[id].frame = moved));
    });
  };
  return {
    element,
    update(newer) {
      marker = newer;
      element.title = `${marker.action} at ${toSeconds(marker.frame)} s`;
      element.classList.toggle("late", marker.late);
      Object.assign(element.style, { left: `${xOf(marker.frame)}px`, top: `${3 + MARKER.height * marker.line}px` });
    },
  };
}
