// The list of scenes, and the open one's choices.

import { choose } from "../commands/knobs.ts";
import { openScene } from "../commands/navigate.ts";
import { closeSolo } from "../commands/rigs.ts";
import { CHOICE, inScene } from "../model/names.ts";
import type { Store } from "../model/store.ts";
import { tunedValue } from "../model/work.ts";
import { byId, html, List, type View } from "./dom.ts";
import type { Page, Render } from "./page.ts";
import { addsToSelection } from "./pointer.ts";

interface SceneItem {
  id: string;
  isOpen: boolean;
}

interface ChoiceItem {
  id: string;
  name: string;
  options: string[];
  picked: string | null;
}

function sceneView(store: Store, { id: scene }: SceneItem): View<SceneItem> {
  const element = html("a", { href: `?${new URLSearchParams({ scene })}` }, scene);
  element.onclick = (event) => {
    if (addsToSelection(event)) return; // those keys open another tab
    event.preventDefault();
    store.run(closeSolo);
    store.run(openScene(scene));
  };
  return { element, update: ({ isOpen }) => element.setAttribute("aria-current", String(isOpen)) };
}

function choiceView(store: Store, { name, options }: ChoiceItem): View<ChoiceItem> {
  const menu = html("select", { ariaLabel: name }, ...options.map((option) => new Option(option, option)));
  menu.onchange = () => store.run(choose(name, menu.selectedIndex === 0 ? null : menu.value));
  return {
    element: html("label", {}, name, menu),
    update({ picked }: ChoiceItem): void {
      menu.selectedIndex = picked === null ? 0 : Math.max(options.indexOf(picked), 0);
    },
  };
}

export function mountScenes({ store }: Page): Render {
  const scenes = new List<SceneItem>(byId("scenes"), (item) => sceneView(store, item));
  const choices = new List<ChoiceItem>(byId("choices"), (item) => choiceView(store, item));
  return ({ program, scene, timeline, work }) => {
    scenes.show(program.scenes.map((id) => ({ id, isOpen: id === scene })));
    const offered = timeline?.choices ?? [];
    byId("settings").hidden = offered.length === 0;
    choices.show(
      offered.map((choice) => ({ ...choice, id: JSON.stringify(choice), picked: tunedValue(work, inScene(scene, CHOICE + choice.name)) })),
    );
  };
}
