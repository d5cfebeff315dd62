// Follows the program, the file and the other tabs.

import { openScene, renamings } from "../commands/navigate.ts";
import { isEditKey } from "../model/draft.ts";
import type { LinkReply, SheetReply, StatusReply } from "../model/replies.ts";
import type { Storage } from "../model/storage.ts";
import type { Store } from "../model/store.ts";
import { linkInAddress, openAddress } from "./address.ts";
import type { Client } from "./client.ts";
import { coalesce } from "./pacing.ts";

const POLL_MS = 400;
const POLL_LIMIT_MS = 10_000;

/** Stands in for a storage that the browser forbids. */
const NO_STORAGE: Storage = {
  length: 0,
  key: () => null,
  getItem: () => null,
  removeItem(): void {},
  setItem(): void {
    throw new Error("the browser forbids storage");
  },
};

function storage(name: "localStorage" | "sessionStorage"): Storage {
  try {
    return window[name] ?? NO_STORAGE;
  } catch {
    return NO_STORAGE;
  }
}

export function stayConnected(store: Store, client: Client): void {
  async function poll(): Promise<void> {
    const status = await client.get("scenes", [], AbortSignal.timeout(POLL_LIMIT_MS));
    const { program, work } = store.state;
    if (!status) {
      if (program.running) store.set({ program: { ...program, running: false } });
    } else if (!program.running || status.run !== program.run) {
      await connect(store, client, status);
    } else if (status.sheet !== work.file.version) {
      const sheet = await client.get("sheet");
      if (sheet && store.state.work.file === work.file) store.takeFile(sheet); // otherwise a Save has brought a newer file meanwhile
    } else if (status.stuck !== program.stuck) {
      store.set({ program: { ...program, stuck: status.stuck } });
    }
    if (status?.sheet === store.state.work.file.version) store.confirmFile();
    else store.syncDraft();
  }

  const pollSoon = coalesce(poll);
  setInterval(pollSoon, POLL_MS);
  addEventListener("visibilitychange", pollSoon);
  // Another tab's new edit is taken up at once. Any other change to the storage may come from a Save, so the file is read first.
  addEventListener("storage", ({ key, newValue }) => (newValue !== null && isEditKey(key ?? "") ? store.syncDraft() : pollSoon()));
  pollSoon();
}

async function connect(store: Store, client: Client, status: StatusReply): Promise<void> {
  const [eases, sheet, link] = await Promise.all([client.get("eases"), client.get("sheet"), client.get("link", linkInAddress())]);
  if (!eases || !sheet || !link) return;
  const before = store.state;
  const scenes = status.scenes ?? [];
  store.set({
    program: { run: status.run, scenes, running: true, stuck: status.stuck },
    easeNames: eases.map(({ text }) => text),
    outlines: new Map([...before.outlines, ...eases.map(({ text, outline }) => [text, outline] as const)]),
  });
  if (before.program.run === "" || sheet.path !== before.work.file.path) {
    openDraft(store, sheet, link);
  } else {
    store.takeFile(sheet);
    followRenames(store, before.program.scenes);
  }

  const { scene } = store.state;
  if (scenes.length === 0 || scenes.includes(scene)) return;
  store.run((state) => ({ ...openScene(scenes[0])(state), lostScene: scene || null }));
}

function openDraft(store: Store, sheet: SheetReply, link: LinkReply): void {
  store.open(storage("localStorage"), storage("sessionStorage"), sheet, location.pathname);
  const place = store.storedPlace();
  store.set({ scene: place?.scene ?? "", frames: new Map(place?.frames), timeline: null });
  followRenames(store, place?.scenes ?? []);
  openAddress(store, link);
}

/** Keeps the work when a restart has renamed its scene. */
function followRenames(store: Store, known: readonly string[]): void {
  for (const [from, to] of renamings(known, store.state.program.scenes)) store.renameScene(from, to);
}
