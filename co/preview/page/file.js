// The sheet's file, in an Editor: saving it, and following what others do to it.
"use strict";

let usedKeys = null; // what any scene reads; null while that is not known
let usedEdition = null;

const fileName = () => file.path.split(/[/\\]/).at(-1);

async function loadFile() {
  const before = file;
  const sheet = await askJSON("?get=sheet");
  if (sheet && file === before) takeFile(sheet); // or else a Save has brought a newer one meanwhile
}

function takeFile(sheet) {
  file = sheet;
  for (const [key, { value }] of Object.entries(work.changes)) {
    if (value === savedValue(key)) delete work.changes[key];
  }
  workChanged();
  loadUsedKeys();
}

const loadUsedKeys = coalesce(async () => {
  const asked = `${program.run} ${Object.keys(file.values)}`;
  if (asked === usedEdition || Object.keys(file.values).length === 0) return;
  await sleep(300); // it plays every scene, so the open one goes first
  usedKeys = await askJSON("?get=used").catch(() => null);
  usedEdition = usedKeys && asked;
  render();
});

const save = coalesce(async () => {
  document.activeElement.settle?.(); // what is half typed is meant too
  const sent = structuredClone(work.changes);
  if (Object.keys(sent).length === 0) return;
  try {
    const sheet = await askJSON("?", { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(sent) });
    if (!sheet) throw new Error("the program is not running");
    for (const [key, { value }] of Object.entries(sent)) {
      const now = tunedValue(key); // the viewer may have gone on meanwhile
      if (now === value) delete work.changes[key];
      else work.changes[key] = { value: now, base: sheet.values[key] ?? null };
    }
    notices.save = [];
    takeFile(sheet);
    storeWork({ edited: true });
  } catch (refusal) {
    notices.save = dismissible("save", `Not saved: ${refusal.message}. Your changes are still here.`);
    render();
  }
});

const keyTitle = (key) => key.replace(".", " ");

function fileNotices() {
  const unreadable = file.error ? [{ text: `${fileName()} cannot be read, so nothing of it is taken up until it is mended: ${file.error}.` }] : [];
  const conflicts = Object.keys(work.changes).filter((key) => work.changes[key].base !== savedValue(key));
  return [...unreadable, ...conflicts.map(conflictNotice)];
}

function conflictNotice(key) {
  const choose = (change) => () => {
    notices.save = [];
    edit(change);
    storeWork({ edited: true });
  };
  return {
    text: `Someone else has changed the ${keyTitle(key)} in the file, while you changed it here.`,
    buttons: {
      "Keep mine": choose(() => (work.changes[key].base = savedValue(key))),
      "Take theirs": choose(() => delete work.changes[key]),
    },
  };
}

function renderFile() {
  const unsaved = Object.keys(work.changes);
  $("save").hidden = $("file").hidden = file.path === "";
  $("save").disabled = unsaved.length === 0;
  $("file").classList.toggle("unsaved", unsaved.length > 0);
  $("file").title = [file.path, ...unsaved.map(keyTitle)].join("\n");
  setText($("file"), `${fileName()}: ${unsaved.length === 0 ? "all saved" : counted(unsaved.length, "unsaved change")}`);
  setText($("mode"), file.path ? "editor" : "preview");
  document.title = `${unsaved.length > 0 ? "● " : ""}${work.scene ?? ""} · coframe ${$("mode").textContent}`;

  const used = new Set([...(usedKeys ?? []), ...(timeline.knobs ?? []).map(({ key }) => key)]);
  const isKnown = usedKeys && usedEdition === `${program.run} ${Object.keys(file.values)}`;
  const unused = isKnown ? Object.keys({ ...file.values, ...work.changes }).filter((key) => !used.has(key) && key in file.values) : [];
  $("unused").hidden = unused.length === 0;
  reconcile($("unused-names"), unused.slice(0, 200).map((id) => ({ id })), unusedView);
}

function unusedView({ id: key }) {
  const isGoing = () => tunedValue(key) === null;
  const button = quietButton("", () => edit(() => tune(key, isGoing() ? savedValue(key) : null)));
  const element = html("p", {}, html("span", {}, keyTitle(key)), button);
  return {
    element,
    update() {
      setText(button, isGoing() ? "Keep" : "Remove");
      element.classList.toggle("going", isGoing());
    },
  };
}

$("save").onclick = save;
