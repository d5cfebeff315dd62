// The one owner of the page's state. Views and services read it, and change it by running commands,
// or through the methods for what is no edit: a change to the file, a Save or a visit.

import { canonical } from "./canonical.ts";
import type { SheetValues } from "./file.ts";
import { record, travel } from "./history.ts";
import type { SheetReply } from "./replies.ts";
import { abandonSave, afterEmptying, beginSave, finishSave } from "./save.ts";
import { circumstances, INITIAL, nameOf, type State, selectedTracks } from "./state.ts";
import type { Storage } from "./storage.ts";
import { readKeys } from "./track.ts";
import {
  type Edit,
  merge,
  renameScene,
  type Selection,
  type Step,
  slotWith,
  tunedValue,
  type Values,
  type Work,
  withAgreedRebased,
  withoutStaleOffers,
  withSlots,
} from "./work.ts";
import { type Place, Workspace } from "./workspace.ts";

/** What a command asks for. All that it does to the work is one step to undo. */
export interface Change extends Partial<Omit<State, "work" | "visit" | "storageIsFull">> {
  /** New values, by their names in the draft. */
  values?: Values;
  /** Any other change to the work. */
  rework?: (work: Work) => Work;
  /** A message for the viewer. */
  say?: string;
}

export type Command = (state: State) => Change;
export type Listener = (state: State, before: State) => void;

export class Store {
  private current = INITIAL;
  private workspace: Workspace | null = null;
  private readonly listeners: Listener[] = [];
  /** The gesture that made the last step to undo, and what could be redone before it. */
  private lastGesture: { gesture: object | null; redo: readonly Step[] } | null = null;
  /** The state that the listeners were last told of. */
  private told = INITIAL;

  get state(): State {
    return this.current;
  }

  /** Has a listener called after the state has changed: once for all the commands that one event runs. */
  subscribe(listener: Listener): void {
    this.listeners.push(listener);
  }

  /** Commands with the same gesture, such as the moves of one drag, are undone together. */
  run(command: Command, gesture: object | null = null): void {
    const change = command(this.current);
    const { values, rework, say, ...rest } = change;
    if (values || rework) this.edit(change, gesture);
    this.replace(rest);
    if (say) this.replace({ message: say });
  }

  /** Runs a command that does not depend on the state. */
  set(change: Change): void {
    this.run(() => change);
  }

  /** Undoes or redoes a step, and returns the scene in which it was made. */
  travel(direction: "undo" | "redo"): string | null {
    const step = this.current.work[direction].at(-1);
    if (!step) return null;
    this.lastGesture = null;
    this.changeWork((work) => travel(work, direction));
    const isRestored = Object.entries(step.before.slots).every(([name, { value }]) => tunedValue(this.current.work, name) === value);
    if (isRestored) this.replace({ selection: step.before.selection });
    return step.scene;
  }

  /** Takes back the edits of a gesture that is under way, as if it had never begun. */
  cancel(gesture: object): void {
    if (gesture !== this.lastGesture?.gesture) return;
    const { redo } = this.lastGesture;
    this.travel("undo");
    this.changeWork((work) => ({ ...work, redo }));
  }

  /** Opens the stored draft of the sheet's file. `page` is the path in the page's address, which tells Handlers apart. */
  open(local: Storage, session: Storage, sheet: SheetReply, page: string): void {
    this.workspace = new Workspace(local, session, sheet, page);
    this.readWorkspace();
  }

  /** The address at which the page of storage format 1 left this tab, or null. */
  get formerAddress(): string | null {
    return this.workspace?.formerAddress ?? null;
  }

  /** Returns where this tab was, or for a new tab, where any tab was last. */
  storedPlace(): Place | null {
    return this.workspace?.place() ?? null;
  }

  /** Stores the open scene and the playheads, for the next time that the page is opened. */
  storePlace(): void {
    const { scene, frames, program } = this.current;
    this.workspace?.keepPlace({ scene, frames: [...frames], scenes: [...program.scenes] });
  }

  /** Takes up the edits that other tabs have stored. */
  syncDraft(): void {
    this.changeWork((work) => work);
  }

  /** Takes up the file as the program has just read it. */
  takeFile(sheet: SheetReply): void {
    this.workspace?.takeFile(sheet);
    this.confirmFile();
  }

  /** Does what `syncDraft` does, and rebases the edits that the file agrees with. Call it only while the file is up to date. */
  confirmFile(): void {
    this.changeWork(withAgreedRebased);
  }

  /** Takes up the empty file that the viewer has started in place of one that had gone. That is a step to undo. */
  takeEmptiedFile(sheet: SheetReply, lastValues: SheetValues): void {
    this.workspace?.takeFile(sheet);
    this.changeWork((work) => afterEmptying(work, lastValues, this.current.scene));
  }

  /** Marks the unsaved edits as being sent, in `work.sending`. */
  beginSave(): void {
    this.changeWork(beginSave);
  }

  /** `saved` is the file that the Save made, or null if it made none. */
  finishSave(saved: SheetReply | null): void {
    if (saved) this.workspace?.takeFile(saved);
    this.changeWork(saved ? finishSave : abandonSave);
  }

  /** Shows a link's values in place of the draft. */
  beginVisit(id: string, values: Values): void {
    this.workspace?.beginVisit(id, values);
    this.readWorkspace();
  }

  /** Opens a visit again after a reload. The draft stays in view if that visit has ended. */
  resumeVisit(id: string): void {
    if (this.workspace?.hasVisit(id)) this.beginVisit(id, new Map());
  }

  /** Drops the visit, and shows the draft. */
  endVisit(): void {
    this.workspace?.endVisit();
    this.readWorkspace();
  }

  /** Ends the visit, and adds the given edits of it to the draft, as one step to undo. */
  takeInVisit(edits: Iterable<readonly [string, Edit]>): void {
    const context = { scene: this.current.scene, selectedBefore: {}, selectedAfter: {}, continues: false };
    this.workspace?.endVisit();
    this.changeWork((draft) => record(draft, merge(draft, edits, "link"), context));
  }

  /** Gives a scene's inputs, settings and playhead to its new name. */
  renameScene(from: string, to: string): void {
    this.changeWork((work) => renameScene(work, from, to));
    const { scene, frames } = this.current;
    this.replace({ scene: scene === from ? to : scene, frames: new Map(frames).set(to, frames.get(from) ?? 0) });
  }

  private changeWork(apply: (work: Work) => Work): void {
    this.workspace?.change(apply);
    this.readWorkspace();
  }

  /** Brings the state up to date with the workspace. */
  private readWorkspace(): void {
    if (!this.workspace) return;
    const before = this.current;
    const { work, visit, isFull } = this.workspace;
    if (work === before.work && isFull === before.storageIsFull) return;
    this.replace({ work, visit, storageIsFull: isFull, selection: selectionAfter(before, work) });
  }

  private edit({ values, rework, selection }: Change, gesture: object | null): void {
    const { scene, selection: selectedBefore } = this.current;
    const context = {
      scene,
      selectedBefore,
      selectedAfter: selection ?? selectedBefore,
      continues: gesture !== null && gesture === this.lastGesture?.gesture,
    };
    this.changeWork((before) => {
      const reworked = withoutStaleOffers(rework?.(before) ?? before, values ?? new Map());
      const slots = [...(values ?? [])].map(([name, value]) => [name, slotWith(reworked, name, canonical(name, value))] as const);
      const after = record(before, withSlots(reworked, slots), context);
      if (after.undo !== before.undo && !context.continues) this.lastGesture = { gesture, redo: before.redo };
      return after;
    });
  }

  private replace(part: Partial<State>): void {
    const isDue = this.told !== this.current;
    const next = { ...this.current, ...part };
    const isOutdated = (next.message ?? next.saveDoubt) !== null && circumstances(next) !== circumstances(this.current);
    this.current = isOutdated ? { ...next, message: null, saveDoubt: null } : next;
    if (!isDue) Promise.resolve().then(() => this.tell());
  }

  private tell(): void {
    const [before, state] = [this.told, this.current];
    this.told = state;
    for (const listener of this.listeners) listener(state, before);
  }
}

/** Finds the selected keys again in each track that has changed, since a selection holds only their indexes. */
function selectionAfter(before: State, work: Work): Selection {
  const selection = { ...before.selection };
  for (const { id, knob, keys } of selectedTracks(before)) {
    const text = tunedValue(work, nameOf(before, knob));
    if (text === tunedValue(before.work, nameOf(before, knob))) continue;
    const chosen = new Map(keys.filter((key) => key.selected).map((key) => [key.at, key]));
    selection[id] = readKeys(text ?? knob.default).flatMap((key, i) => (chosen.get(key.at)?.value === key.value ? [i] : []));
  }
  return selection;
}
