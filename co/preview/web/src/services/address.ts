// The page's own address, which holds only the scene, the playhead and any state that is shown alone.

import { openScene } from "../commands/navigate.ts";
import { toSeconds } from "../model/basics.ts";
import { isVisitLink, type Parameter, valuesOfLink } from "../model/link.ts";
import type { LinkReply } from "../model/replies.ts";
import { soloParameters } from "../model/solo.ts";
import type { State } from "../model/state.ts";
import type { Store } from "../model/store.ts";
import { coalesce, sleep } from "./pacing.ts";

/** What the page leaves in the tab's history. A reload finds it again, and a bookmark does not. */
interface Entry {
  visit: string | null;
}

export const linkInAddress = (): Parameter[] => [...new URLSearchParams(location.search)];

const queryIn = (): URLSearchParams => new URLSearchParams(location.search);

/** Takes up the address that the page was opened at. `link` is the program's reading of it. */
export function openAddress(store: Store, link: LinkReply): void {
  const entry: Entry | null = history.state;
  if (entry || location.search === store.formerAddress) {
    // The page wrote this address itself. It lags behind the stored place, and so tells nothing new.
    if (entry?.visit) store.resumeVisit(entry.visit);
    return;
  }

  const { program, frames } = store.state;
  const scene =
    queryIn().get("scene") ??
    (program.scenes.includes(store.state.scene) && location.search === "" ? store.state.scene : program.scenes[0]) ??
    "";
  const isVisit = isVisitLink(linkInAddress());
  if (isVisit)
    store.beginVisit(crypto.getRandomValues(new Uint32Array(2)).join("-"), valuesOfLink(link, store.state.work.file.path, scene));
  store.set({
    scene,
    frames: isVisit || queryIn().has("t") ? new Map(frames).set(scene, link.frame) : frames,
    say: link.notices?.join(" "),
  });
}

export function keepAddress(store: Store): void {
  function write(method: "pushState" | "replaceState"): void {
    const { scene, frames, visit, solo } = store.state;
    const entry: Entry = { visit };
    const place: Parameter[] = [["scene", scene], ["t", toSeconds(frames.get(scene) ?? 0)], ...soloParameters(solo)];
    history[method](entry, "", `?${new URLSearchParams(place)}`);
    store.storePlace();
  }
  // Browsers refuse a page that rewrites its address many times a second.
  const writeSoon = coalesce(async () => {
    write("replaceState");
    await sleep(350);
  });

  const isChosen = (state: State, before: State): boolean => state.program === before.program && queryIn().get("scene") !== state.scene;
  store.subscribe((state, before) => {
    if (state.program.run === "") return;
    if (state.scene !== before.scene || state.visit !== before.visit) write(isChosen(state, before) ? "pushState" : "replaceState");
    else if (state.frames !== before.frames || state.solo !== before.solo || state.program.scenes !== before.program.scenes) writeSoon();
  });
  addEventListener("pagehide", () => store.storePlace());

  // Back and Forward go from scene to scene. They undo no edits.
  addEventListener("popstate", () => {
    const scene = queryIn().get("scene") ?? "";
    if (store.state.program.scenes.includes(scene)) store.run(openScene(scene));
    writeSoon();
  });
}
