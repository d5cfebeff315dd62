// The panel of knobs.
"use strict";

let shownKnobs = [];

// The group of "menu/item/gap" is "menu/item".
const groupOf = (knob) => knob.name.slice(0, Math.max(knob.name.lastIndexOf("/"), 0));

function renderKnobs() {
  const latest = (timeline.knobs ?? []).filter((knob) => knob.kind !== "track");
  // While the pointer is down in the panel, nothing comes, goes or moves under it.
  const isHeld = $("knobs").contains(press?.target ?? null);
  shownKnobs = isHeld ? shownKnobs.map((knob) => latest.find(({ key }) => key === knob.key) ?? knob) : latest;
  const groups = [...Map.groupBy(shownKnobs, groupOf)].map(([id, knobs]) => ({ id, knobs }));
  reconcile($("knobs"), groups.sort((a, b) => (a.id !== "") - (b.id !== "")), groupView);

  const hasNone = timeline.last !== undefined && !timeline.knobs;
  setText($("no-knobs"), hasNone ? (timeline.error ? "The scene failed before it read any knob." : "This scene has no knobs.") : "");
  const changed = (timeline.knobs ?? []).filter((knob) => knob.value !== knob.default);
  setText($("go"), changed.map((knob) => knob.go).join("\n"));
  $("changes").hidden = changed.length === 0 || file.path !== "";
  $("reset").disabled = Object.keys(changes()).length === 0;
  $("reset").title = file.path ? "Drop every unsaved change" : "Go back to the code's values";
}

function groupView({ id }) {
  const list = html("div", {});
  return {
    element: id === "" ? list : html("details", { className: "group", open: true }, html("summary", {}, id), list),
    update: ({ knobs }) => reconcile(list, knobs.map((knob) => ({ id: knob.key, knob })), knobView),
  };
}

// waysBack has the buttons that undo the tuning of some knobs or tracks: to the file's values, and to the code's.
function waysBack(knobsOf) {
  const goBack = (to) => () => edit(() => knobsOf().forEach(({ key }) => tune(key, to(key))));
  const toFile = quietButton("Revert", goBack(savedValue), { className: "quiet revert", title: "Back to the saved value" });
  const toCode = quietButton("Reset", goBack(() => null), { className: "quiet reset", title: "Back to the value in the code" });
  return {
    element: html("span", { className: "ways-back" }, toFile, toCode),
    // update also puts the mark on owner if there is an unsaved change.
    update(owner) {
      owner.classList.toggle("changed", knobsOf().some(({ key }) => key in changes()));
      toFile.hidden = !knobsOf().some(({ key }) => key in changes() && savedValue(key) !== null);
      toCode.hidden = knobsOf().every(({ key }) => tunedValue(key) === null);
    },
  };
}

function knobView({ knob }) {
  const control = knobControl(() => knob, (text, gesture) => edit(() => setValue(knob, text), gesture));
  const back = waysBack(() => [knob]);
  const name = html("b", { title: knob.name }, knob.name.slice(groupOf(knob) === "" ? 0 : groupOf(knob).length + 1));
  const unit = html("small", {}, { duration: "ms", ease: "ease" }[knob.kind] ?? "");
  const element = html("section", { className: "knob" }, html("header", {}, html("span", {}, name, unit), back.element), control.element);
  element.dataset.key = knob.key;
  return {
    element,
    update(item) {
      knob = item.knob;
      back.update(element);
      control.update(valueOf(knob));
    },
  };
}

function knobControl(knob, set) {
  const { kind, name } = knob();
  if (kind === "color") return colorControl(name, set);
  if (kind === "ease") return easeControl(name, set);
  const numberScale = () => ({ min: knob().low, max: knob().high, step: 10 ** Math.floor(Math.log10((knob().high - knob().low) / 100 || 1)) });
  const durationScale = (value) => ({ min: 0, max: clamp(Math.max(4 * knob().default, value || 0), 500, knob().high), step: 5 });
  return sliderControl(name, knob, kind === "number" ? numberScale : durationScale, set);
}

$("reset").onclick = () => edit(() => Object.keys(changes()).forEach((key) => delete changes()[key]));
copyOnClick($("copy-go"), () => $("go").textContent);
