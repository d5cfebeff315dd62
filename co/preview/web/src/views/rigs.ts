// The list of the scene's rigs, with their states, and the tree of a rig's parts.

import { openSolo, placeState, playSolo, selectPart } from "../commands/rigs.ts";
import type { Rig } from "../model/replies.ts";
import { nextState, rigNamed, rigs, tracksOfClip } from "../model/rigs.ts";
import { clipOf, REST } from "../model/solo.ts";
import type { State } from "../model/state.ts";
import type { Store } from "../model/store.ts";
import { byId, html, List, setText, type View } from "./dom.ts";
import type { Page, Render } from "./page.ts";

const MOST_UNFOLDED_RIGS = 4;

interface Item {
  id: string;
}

function stateView(store: Store, rig: string, name: string): View<Item> {
  const clip = clipOf({ rig, state: name });
  const ending = html("small", {});
  const open = html("button", { className: "name" }, html("span", {}, name === REST ? "Rest pose" : name), ending);
  open.onclick = () => store.run(name === REST ? openSolo(rig, { state: REST, at: 0 }) : playSolo(rig, name));
  const input = (how: "set" | "play", text: string, title: string): HTMLElement =>
    html("button", { className: how, title, ariaLabel: title, onclick: () => store.run(placeState(rig, name, how)) }, text);
  const inputs = [
    input("play", "▹", `Play "${name}" once at the scene's playhead, over what is set`),
    input("set", "+", `Set "${name}" at the scene's playhead`),
  ];
  const element = html("div", { className: name === REST ? "item rest" : "item" }, open, ...(name === REST ? [] : inputs));
  element.dataset.state = clip;
  return {
    element,
    update(): void {
      const { state } = store;
      const next = nextState(state, rig, name);
      setText(ending, next === "" ? "" : next === name ? "↻" : `→ ${next}`);
      element.ariaCurrent = String(state.solo !== null && clipOf(state.solo) === clip);
      element.classList.toggle("unkeyed", name !== REST && tracksOfClip(state, clip).every(({ keys }) => keys.length === 0));
    },
  };
}

function rigView(store: Store, { id }: Item): View<Item> {
  const body = html("div", {});
  const states = new List<Item>(body, (item) => stateView(store, id, item.id));
  const element = html(
    "details",
    { open: rigs(store.state).length <= MOST_UNFOLDED_RIGS || rigs(store.state)[0].name === id },
    html("summary", {}, id),
    body,
  );
  let wasActive = false;
  return {
    element,
    update(): void {
      const isActive = activeRig(store.state)?.name === id;
      if (isActive && !wasActive) element.open = true;
      wasActive = isActive;
      states.show([REST, ...(rigNamed(store.state, id)?.states ?? [])].map((name) => ({ id: name })));
    },
  };
}

interface PartItem extends Item {
  rig: string;
  name: string;
  depth: number;
}

/** Returns the parts under a parent, each followed by its own. */
const partTree = (rig: Rig, parent: string, depth: number): PartItem[] =>
  rig.parts
    .filter((part) => part.parent === parent)
    .flatMap(({ name }) => [{ id: JSON.stringify([rig.name, name]), rig: rig.name, name, depth }, ...partTree(rig, name, depth + 1)]);

function partView(store: Store, { rig, name }: PartItem): View<PartItem> {
  const button = html("button", { className: "name" }, html("span", {}, name));
  button.onclick = () => store.run(selectPart({ rig, name, animator: store.state.part?.animator ?? 0 }));
  const element = html("div", { className: "item" }, button);
  element.dataset.part = name;
  return {
    element,
    update({ depth }: PartItem): void {
      const { part } = store.state;
      button.style.paddingLeft = `${10 + 12 * Math.min(depth, 8)}px`;
      const isSelected = part?.rig === rig && part.name === name;
      if (isSelected && element.ariaCurrent === "false") element.scrollIntoView({ block: "nearest" });
      element.ariaCurrent = String(isSelected);
    },
  };
}

/** Returns the rig that the viewer is working on. */
const activeRig = (state: State): Rig | undefined =>
  rigNamed(state, state.solo?.rig ?? state.part?.rig) ?? (rigs(state).length === 1 ? rigs(state)[0] : undefined);

export function mountRigs({ store }: Page): Render {
  const list = new List<Item>(byId("rigs"), (item) => rigView(store, item));
  const parts = new List<PartItem>(byId("parts"), (item) => partView(store, item));
  return (state) => {
    if (state.timeline) document.body.classList.toggle("has-rigs", rigs(state).length > 0); // and not while a scene loads
    list.show(rigs(state).map(({ name }) => ({ id: name })));
    const rig = activeRig(state);
    byId("parts-section").hidden = !rig;
    parts.show(rig ? partTree(rig, "", 0) : []);
  };
}
