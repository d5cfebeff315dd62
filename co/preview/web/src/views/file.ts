// Undo, Redo and Save, and what is said of the file beside them.

import { counted } from "../model/basics.ts";
import { fileName } from "../model/file.ts";
import { titleOf } from "../model/names.ts";
import { unsavedNames } from "../model/work.ts";
import { byId, setText } from "./dom.ts";
import { type Page, type Render, save, travel } from "./page.ts";
import { mountUnused } from "./unused.ts";

export function mountFile(page: Page): Render {
  const [undo, redo, saveButton] = ["undo", "redo", "save"].map(byId<HTMLButtonElement>);
  const status = byId("file");
  const renderUnused = mountUnused(page.store);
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
    const ofDraft = work.sending ? "saving…" : unsaved.length === 0 ? "all saved" : counted(unsaved.length, "unsaved change");
    setText(status, visit === null ? `${fileName(work.file)}: ${ofDraft}` : `A visit, with ${counted(unsaved.length, "change")}`);
    setText(byId("mode"), mode);
    document.title = `${unsaved.length > 0 && visit === null ? "● " : ""}${state.scene}${visit === null ? "" : " (visit)"} · coframe ${mode}`;
    renderUnused(state);
  };
}
