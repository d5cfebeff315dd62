// The fields of the selected keys. Each shows the first key's value, and sets that of them all.
"use strict";

const MAX_KEY_MS = (LAST_POSSIBLE_FRAME / RATE) * 1000;

const firstSelected = () => selectedKeys().reduce((a, b) => (frameOf(b.track, b.key.at) < frameOf(a.track, a.key.at) ? b : a));

const keyFields = {
  // Several keys move together, and keep their distances.
  time: () => numberBox("Key: time", () => ({ low: 0, high: MAX_KEY_MS }), (at) => {
    const shift = at - firstSelected().key.at;
    editSelected((key) => ({ at: Math.max(rounded(key.at + shift, 6), 0) }));
  }),
  number: () => numberBox("Key: value", () => ({}), (value) => editSelected(() => ({ value: String(value) }))),
  color: () => colorControl("Key: colour", (hex, gesture) => editSelected(() => ({ value: `#${hex}` }), { gesture })),
  ease: () => easeControl("Key: ease", (ease) => editSelected(() => ({ ease }))),
};

function renderInspector() {
  const chosen = selectedKeys();
  $("paste-keys").hidden = pasteTargets().length === 0;
  if ($("inspector").hidden && chosen.length > 0) $("panel").scrollTop = 0;
  $("inspector").hidden = chosen.length === 0;
  if (chosen.length === 0) return;

  const { track, key } = firstSelected();
  const kinds = new Set(chosen.map((one) => one.track.track.holds));
  const eased = chosen.find((one) => one.key.ease)?.key;
  setText($("selected"), chosen.length > 1 ? counted(chosen.length, "key") : `${key.ease ? "Key" : "Cue"}: ${track.track.name}`);
  const fields = [
    { id: "time", title: "Time in the clip, ms", text: key.at },
    kinds.size === 1 && kinds.has("number") && { id: "number", title: "Value", text: key.value },
    kinds.size === 1 && kinds.has("color") && { id: "color", title: "Colour", text: key.value?.slice(1) },
    eased && { id: "ease", title: "Ease into this key", text: eased.ease },
  ];
  reconcile($("key-fields"), fields.filter(Boolean), ({ id, title }) => {
    const control = keyFields[id]();
    return { element: html("div", { className: `field ${id}` }, html("span", {}, title), control.element), update: ({ text }) => control.update(text) };
  });
}

$("copy-keys").onclick = copyKeys;
$("paste-keys").onclick = pasteKeys;
$("delete-keys").onclick = deleteKeys;
