// The bar of buttons above the timeline.

import { pasteKeys } from "../commands/clipboard.ts";
import { placeAction } from "../commands/knobs.ts";
import { scrubTo, stepBy, togglePlay } from "../commands/navigate.ts";
import { linkTo } from "../model/link.ts";
import { soloParameters } from "../model/solo.ts";
import { playhead, tracks } from "../model/state.ts";
import type { Command, Store } from "../model/store.ts";
import { byId, copyOnClick, html, List, setText } from "./dom.ts";
import type { Page, Render } from "./page.ts";

/** Go's server takes an address of up to 1 MB. */
const LONGEST_LINK = 1_000_000;

function link(store: Store): string | null {
  const { state } = store;
  const parameters = [...linkTo(state.work, state.scene, playhead(state)), ...soloParameters(state.solo)];
  const { href } = new URL(`?${new URLSearchParams(parameters)}`, location.href);
  if (href.length <= LONGEST_LINK) return href;
  store.set({ say: "These changes are too large for a link. They still play and save here." });
  return null;
}

export function mountTransport({ store, recorder }: Page): Render {
  const commands: Record<string, Command> = {
    home: scrubTo(0),
    back: stepBy(-1),
    play: togglePlay,
    forward: stepBy(1),
    loop: ({ looping }) => ({ looping: !looping }),
    mute: ({ muted }) => ({ muted: !muted }),
    "paste-keys": pasteKeys,
  };
  for (const [id, command] of Object.entries(commands)) byId(id).onclick = () => store.run(command);
  const speed = byId<HTMLSelectElement>("speed");
  speed.onchange = () => store.set({ speed: Number(speed.value) });
  byId("gif").onclick = () => recorder.toggle();
  copyOnClick(byId("copy-link"), () => link(store));

  const actions = new List<{ id: string }>(byId("actions"), ({ id }) => {
    const element = html("button", { title: `Place "${id}" at the playhead`, onclick: () => store.run(placeAction(id)) }, `+ ${id}`);
    return {
      element,
      update(): void {
        element.disabled = store.state.solo !== null; // and not hidden, which could change the bar's height and move the picture
      },
    };
  });

  return (state) => {
    const { timeline, recording } = state;
    setText(byId("play"), state.playing ? "Pause" : "Play");
    byId("loop").ariaPressed = String(state.looping);
    byId("mute").ariaPressed = String(state.muted);
    byId("mute").hidden = !timeline?.sounds;
    if (speed.value !== String(state.speed)) speed.value = String(state.speed);
    byId("paste-keys").hidden = state.copied.length === 0 || tracks(state).length === 0;
    setText(byId("gif"), recording ? `Cancel GIF · ${recording.percent}%` : "Download GIF");
    byId("gif").title = recording ? `Recording "${recording.scene}"` : "";
    actions.show((timeline?.actions ?? []).map((id) => ({ id })));
  };
}
