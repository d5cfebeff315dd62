// Puts the page together. docs/editor-design.md explains its parts.

import { soloInLink } from "./model/solo.ts";
import { edition, holdsOnlyCopy, type State } from "./model/state.ts";
import { Store } from "./model/store.ts";
import { keepAddress, linkInAddress } from "./services/address.ts";
import { Client } from "./services/client.ts";
import { stayConnected } from "./services/connection.ts";
import { GIFRecorder } from "./services/gif.ts";
import { keepLoaded } from "./services/loading.ts";
import { Pictures } from "./services/pictures.ts";
import { drivePlayback } from "./services/playback.ts";
import { Saver } from "./services/saving.ts";
import { Speaker } from "./services/speaker.ts";
import { settleTyping } from "./views/boxes.ts";
import { byId } from "./views/dom.ts";
import { mountFile } from "./views/file.ts";
import { mountInspector } from "./views/inspector.ts";
import { listenToKeyboard } from "./views/keyboard.ts";
import { mountKnobs } from "./views/knobs.ts";
import { mountNotices } from "./views/notices.ts";
import type { Page } from "./views/page.ts";
import { mountPart } from "./views/part.ts";
import { PictureView } from "./views/picture/picture.ts";
import { watchPresses } from "./views/pointer.ts";
import { mountRigs } from "./views/rigs.ts";
import { mountScenes } from "./views/scenes.ts";
import { mountState } from "./views/state.ts";
import { TimelineView } from "./views/timeline/timeline.ts";
import { mountTransport } from "./views/transport.ts";

const store = new Store();
const client = new Client(store);
const page: Page = { store, client, saver: new Saver(store, client), recorder: new GIFRecorder(store, client) };

const mounts = [mountNotices, mountScenes, mountRigs, mountFile, mountState, mountInspector, mountKnobs, mountTransport];
const panels = mounts.map((mount) => mount(page));
const renderPart = mountPart(page);
const pictures = new Pictures(store, client, byId("picture"));
const timeline = new TimelineView(store, pictures);

function render(): void {
  for (const panel of panels) panel(store.state);
  timeline.render(store.state);
}

function hasOnlyMoved(state: State, before: State): boolean {
  return (Object.keys(state) as (keyof State)[]).every((part) => part === "frames" || state[part] === before[part]);
}

store.subscribe((state, before) => {
  if (state.program.run !== "" && hasOnlyMoved(state, before)) timeline.renderPlayhead(state);
  else render();
  renderPart(state);
  byId("timeline").ariaBusy = String(state.timeline?.edition !== edition(state));
});
watchPresses(store, render);
new ResizeObserver(() => requestAnimationFrame(() => timeline.render(store.state))).observe(byId("timeline"));
listenToKeyboard(page);
addEventListener("beforeunload", (event) => {
  void settleTyping();
  if (holdsOnlyCopy(store.state)) event.preventDefault();
});

store.set({ solo: soloInLink(linkInAddress()) });
keepAddress(store);
keepLoaded(store, client);
new PictureView(store, pictures);
drivePlayback(store, pictures, new Speaker(store, client));
stayConnected(store, client);
