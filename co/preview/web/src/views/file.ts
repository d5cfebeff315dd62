// Undo, Redo and Save, and the saved names that no scene uses.

import { reset, revert } from "../commands/knobs.ts";
import { counted } from "../model/basics.ts";
import { fileName } from "../model/file.ts";
import { isInSheet, titleOf } from "../model/names.ts";
import { knobs, type State } from "../model/state.ts";
import type { Store } from "../model/store.ts";
import { tunedValue, unsavedNames } from "../model/work.ts";
import { byId, html, List, quietButton, setText, type View } from "./dom.ts";
import { type Page, type Render, save, travel } from "./page.ts";

const MOST_UNUSED = 200;

interface Unused {
  id: string;
  isGoing: boolean;
}

function listUnused(state: State): Unused[] {
  const { survey, work } = state;
  if (!survey?.complete) return [];
  const used = new Set([...survey.knobs, ...knobs(state)].map(({ key }) => key));
  const names = new Set([...Object.keys(work.file.values), ...work.edits.keys()]);
  return [...names]
    .filter((name) => isInSheet(name) && !used.has(name))
    .slice(0, MOST_UNUSED)
    .map((id) => ({ id, isGoing: tunedValue(work, id) === null }));
}

function unusedView(store: Store, { id }: Unused): View<Unused> {
  const button = quietButton("", () => store.run(tunedValue(store.state.work, id) === null ? revert([id]) : reset([id])));
  const element = html("p", {}, html("span", {}, titleOf(id)), button);
  return {
    element,
    update({ isGoing }: Unused): void {
      setText(button, isGoing ? "Keep" : "Remove");
      element.classList.toggle("going", isGoing);
    },
  };
}

export function mountFile(page: Page): Render {
  const [undo, redo, saveButton] = ["undo", "redo", "save"].map(byId<HTMLButtonElement>);
  const status = byId("file");
  const unused = new List<Unused>(byId("unused-names"), (item) => unusedView(page.store, item));
  undo.onclick = () => travel(page, "undo");
  redo.onclick = () => travel(page, "redo");
  saveButton.onclick = () => save(page);

  return (state) => {
    const { work, visit } = state;
    const unsaved = unsavedNames(work);
    const mode = work.file.path ? "editor" : "preview";
    undo.disabled = work.undo.length === 0;
    redo.disabled = work.redo.length === 0;
    saveButton.hidden = status.hidden = mode === "preview";
    saveButton.disabled = unsaved.length === 0 || visit !== null;
    status.classList.toggle("unsaved", unsaved.length > 0);
    status.title = [work.file.path, ...unsaved.map(titleOf)].join("\n");
    const ofDraft = unsaved.length === 0 ? "all saved" : counted(unsaved.length, "unsaved change");
    setText(status, visit === null ? `${fileName(work.file)}: ${ofDraft}` : `A visit, with ${counted(unsaved.length, "change")}`);
    setText(byId("mode"), mode);
    document.title = `${unsaved.length > 0 && visit === null ? "● " : ""}${state.scene}${visit === null ? "" : " (visit)"} · coframe ${mode}`;

    const names = listUnused(state);
    byId("unused").hidden = names.length === 0;
    unused.show(names);
  };
}
