// The one owner of the page's state. Views and services read it, and change it only by running commands.

import type { Desk } from "./desk.ts";
import { record, travel } from "./history.ts";
import { circumstances, INITIAL, nameOf, type State, selectedTracks } from "./state.ts";
import { readKeys } from "./track.ts";
import { type Selection, slotWith, tunedValue, type Values, type Work, withoutStaleOffers, withSlots } from "./work.ts";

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
  private desk: Desk | null = null;
  private readonly listeners: Listener[] = [];
  private lastGesture: object | null = null;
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
    this.useDesk((desk) => desk.change((work) => travel(work, direction)));
    const isRestored = Object.entries(step.before.slots).every(([name, { value }]) => tunedValue(this.current.work, name) === value);
    if (isRestored) this.replace({ selection: step.before.selection });
    return step.scene;
  }

  openDesk(desk: Desk): void {
    this.desk = desk;
    this.useDesk(() => {});
  }

  /** Is for a change to the work that is no edit of this tab's: another tab's, the file's, a Save or a visit. */
  useDesk(use: (desk: Desk) => void): void {
    if (!this.desk) return;
    const before = this.current;
    use(this.desk);
    const { work, visit, isFull } = this.desk;
    if (work === before.work && isFull === before.storageIsFull) return;
    const selection = selectionAfter(before, work);
    this.replace({ work, visit, storageIsFull: isFull, selection });
  }

  private edit({ values, rework, selection }: Change, gesture: object | null): void {
    const { scene, selection: selectedBefore } = this.current;
    const occasion = {
      scene,
      selectedBefore,
      selectedAfter: selection ?? selectedBefore,
      continues: gesture !== null && gesture === this.lastGesture,
    };
    this.useDesk((desk) =>
      desk.change((before) => {
        const reworked = withoutStaleOffers(rework?.(before) ?? before, values ?? new Map());
        const slots = [...(values ?? [])].map(([name, value]) => [name, slotWith(reworked, name, value)] as const);
        const after = record(before, withSlots(reworked, slots), occasion);
        if (after.undo !== before.undo) this.lastGesture = gesture;
        return after;
      }),
    );
  }

  private replace(part: Partial<State>): void {
    const isDue = this.told !== this.current;
    const next = { ...this.current, ...part };
    const isOutdated = next.message !== null && circumstances(next) !== circumstances(this.current);
    this.current = isOutdated ? { ...next, message: null } : next;
    if (!isDue) Promise.resolve().then(() => this.tell());
  }

  private tell(): void {
    const [before, state] = [this.told, this.current];
    this.told = state;
    for (const listener of this.listeners) listener(state, before);
  }
}

/** A selection is of indexes, so in a track that has changed its keys must be found again. */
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
