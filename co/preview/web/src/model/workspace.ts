// The work that one tab shows, and where it is stored: in the browser's draft for a file, or in a visit to a link.
// Only the store uses a workspace.

import { Draft } from "./draft.ts";
import { NO_FILE, readFile, type SheetValues } from "./file.ts";
import type { SheetReply } from "./replies.ts";
import { PrefixedStorage, parseStored, type Storage } from "./storage.ts";
import { findStorage1, type Work1, withStorage1 } from "./storage1.ts";
import { emptyWork, savedValue, type Values, type Work, withAgreedRebased } from "./work.ts";

/** The item by which a reload finds a visit that has no edits. */
const BEGUN = "begun";
const REMEMBERED_SIZE = 500_000; // characters; a larger file would crowd the draft out

/** The scene and the playheads that the viewer has. They are no part of the work, so Undo leaves them. */
export interface Place {
  scene: string;
  frames: [scene: string, frame: number][];
  /** The program's scenes at the time, so that a scene that has been renamed since can be recognised. */
  scenes: string[];
}

export class Workspace {
  work: Work;
  /** The id of the visit, or null while the tab shows the draft. */
  visit: string | null = null;
  /** The address at which the page of storage format 1 left this tab. Its values are the tab's own, and no visit. */
  readonly formerAddress: string | null;

  private readonly id: string;
  private readonly shared: PrefixedStorage;
  private readonly own: PrefixedStorage;
  private readonly home: Draft;
  private draft: Draft;

  /** `page` is the path in the page's address, which tells Handlers apart. */
  constructor(
    local: Storage,
    private readonly session: Storage,
    sheet: SheetReply,
    page: string,
  ) {
    this.id = JSON.stringify(sheet.path || page.replace(/\/*$/, "/"));
    this.shared = new PrefixedStorage(local, `coframe 2 ${this.id} `);
    this.own = new PrefixedStorage(session, `coframe 2 ${this.id} `);
    this.draft = this.home = new Draft(this.shared, this.own);
    this.work = this.draft.open(emptyWork(NO_FILE));
    this.takeFile(sheet);

    const old = findStorage1(local, session, sheet.path, page);
    this.formerAddress = old.own?.address ?? null;
    this.change((work) => withAgreedRebased(withStorage1(work, old)));
    if (old.works.length > 0) this.keepPlace(placeOf(old.works[0]));
    if (!this.isFull) old.remove();
  }

  /** Reports whether some edits are only in this tab's memory. */
  get isFull(): boolean {
    return this.draft.isFull || this.home.isFull;
  }

  /** Takes up what other tabs have stored, applies `apply`, and stores the result. */
  change(apply: (work: Work) => Work): void {
    const before = this.draft.refresh(this.work);
    this.work = apply(before);
    this.draft.store(before, this.work);
  }

  /** Takes up the file. It stores the values too, for when the file is broken and the program has been restarted. */
  takeFile(sheet: SheetReply): void {
    const isFirst = this.work.file === NO_FILE;
    const file = readFile(sheet, isFirst ? (parseStored<SheetValues>(this.shared.get("file")) ?? {}) : this.work.file.values);
    this.work = { ...this.work, file };
    const text = JSON.stringify(file.values);
    if (file.path && !file.trouble && (text.length > REMEMBERED_SIZE || !this.shared.tryToSet("file", text))) this.shared.set("file", null);
  }

  /** Opens the visit with the given id: as it was left, or else with the values of its link. */
  beginVisit(id: string, values: Values = new Map()): void {
    const storage = this.storageOfVisit(id);
    storage.tryToSet(BEGUN, "true");
    this.show(id, new Draft(storage, storage));
    this.change((work) => ({
      ...work,
      edits: new Map([...work.edits, ...[...values].map(([name, value]) => [name, { value, base: savedValue(work, name) }] as const)]),
    }));
  }

  /** Reports whether a visit has been begun in this tab, and not ended. */
  hasVisit(id: string): boolean {
    return this.storageOfVisit(id).names().length > 0;
  }

  /** Drops the visit, and shows the draft. */
  endVisit(): void {
    if (this.visit === null) return;
    this.draft.clear();
    this.show(null, this.home);
  }

  /** Returns where this tab was, or for a new tab, where any was last. */
  place(): Place | null {
    return parseStored<Place>(this.own.get("place") ?? this.shared.get("place"));
  }

  keepPlace(place: Place): void {
    for (const storage of [this.own, this.shared]) storage.tryToSet("place", JSON.stringify(place));
  }

  private storageOfVisit(id: string): PrefixedStorage {
    return new PrefixedStorage(this.session, `coframe 2 visit ${id} ${this.id} `);
  }

  private show(visit: string | null, draft: Draft): void {
    this.visit = visit;
    this.draft = draft;
    this.work = draft.open(emptyWork(this.work.file));
  }
}

function placeOf(old: Work1): Place {
  return { scene: old.scene ?? "", frames: old.scenes.map(({ name, frame }) => [name, frame]), scenes: old.sceneNames };
}
