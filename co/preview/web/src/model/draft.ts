// Keeps a draft in the browser's storage. docs/editor-design.md gives the format.
//
// Each edit is an item of its own, and a tab writes only those that it has changed. So two tabs that write
// at the same instant cannot lose each other's work, as they could with one item for the whole draft.

import { type PrefixedStorage, parseStored } from "./storage.ts";
import type { Edit, Offer, Step, Work } from "./work.ts";

const EDIT = "edit ";
const OFFER = "offer ";
const HISTORY = "history";
const HISTORY_SIZE = 1_000_000; // characters; the rest of the session's storage is left for a visit's edits

/** Reports whether a whole key of the storage is that of an edit. */
export const isEditKey = (key: string): boolean => key.includes(`" ${EDIT}`);

const offerItem = ({ name, value }: Offer): string => OFFER + JSON.stringify([name, value]);
const describeOffers = (offers: readonly Offer[]): string => String(offers.map((offer) => offerItem(offer) + offer.from).sort());
const isSameEdit = (a: Edit, b: Edit | undefined): boolean => a.value === b?.value && a.base === b.base;

export class Draft {
  constructor(
    private readonly shared: PrefixedStorage,
    private readonly own: PrefixedStorage,
  ) {}

  get isFull(): boolean {
    return this.shared.isFull;
  }

  /** Returns the work with the edits and offers that are stored now. It returns `work` itself if nothing has changed. */
  refresh(work: Work): Work {
    for (const [item, text] of this.shared.retry()) {
      const edit = item.startsWith(EDIT) && parseStored<Edit>(text);
      if (edit) this.storeOffer({ name: item.slice(EDIT.length), value: edit.value, from: "earlier" });
    }
    const edits = new Map<string, Edit>();
    const offers: Offer[] = [];
    for (const item of this.shared.names()) {
      const edit = item.startsWith(EDIT) && parseStored<Edit>(this.shared.get(item));
      const offer = item.startsWith(OFFER) && parseStored<Offer>(this.shared.get(item));
      if (edit) edits.set(item.slice(EDIT.length), edit);
      if (offer) offers.push(offer);
    }
    const hasSameEdits = edits.size === work.edits.size && [...edits].every(([name, edit]) => isSameEdit(edit, work.edits.get(name)));
    const hasSameOffers = describeOffers(offers) === describeOffers(work.offers);
    return hasSameEdits && hasSameOffers ? work : { ...work, edits: hasSameEdits ? work.edits : edits, offers };
  }

  /** Returns the work with the stored edits and offers, and with this tab's stored history. */
  open(work: Work): Work {
    const history = parseStored<Pick<Work, "undo" | "redo">>(this.own.get(HISTORY));
    return this.refresh({ ...work, undo: history?.undo ?? [], redo: history?.redo ?? [] });
  }

  /** Writes only the items that differ between the two. */
  store(before: Work, after: Work): void {
    for (const name of before.edits.keys()) if (!after.edits.has(name)) this.shared.set(EDIT + name, null);
    for (const offer of before.offers) if (!after.offers.includes(offer)) this.shared.set(offerItem(offer), null);
    for (const offer of after.offers) if (!before.offers.includes(offer)) this.storeOffer(offer);
    for (const [name, edit] of after.edits) {
      if (!isSameEdit(edit, before.edits.get(name))) this.shared.set(EDIT + name, JSON.stringify({ value: edit.value, base: edit.base }));
    }
    if (before.undo !== after.undo || before.redo !== after.redo) this.storeHistory(after);
  }

  clear(): void {
    for (const storage of [this.shared, this.own]) for (const name of storage.names()) storage.set(name, null);
  }

  private storeOffer(offer: Offer): void {
    this.shared.set(offerItem(offer), JSON.stringify(offer));
  }

  private storeHistory({ undo, redo }: Work): void {
    // If there is no room, the older history is removed, since it would undo the wrong things.
    if (!this.own.tryToSet(HISTORY, `{"undo":${latestOf(undo)},"redo":${latestOf(redo)}}`)) this.own.set(HISTORY, null);
  }
}

/** Returns the JSON of as many of the last steps as there is room for. */
function latestOf(steps: readonly Step[]): string {
  const texts: string[] = [];
  let size = 0;
  for (const step of steps.toReversed()) {
    const text = JSON.stringify(step);
    size += text.length;
    if (size > HISTORY_SIZE) break;
    texts.push(text);
  }
  return `[${texts.reverse().join()}]`;
}
