// The list of the values that no scene uses, each of which can be moved to another name or removed.

import { moveValues, reset, revert } from "../commands/knobs.ts";
import { describe } from "../model/describe.ts";
import { titleOf } from "../model/names.ts";
import { type Move, movesFor, unusedNames } from "../model/renames.ts";
import type { Store } from "../model/store.ts";
import { tunedValue, type Value } from "../model/work.ts";
import { byId, html, List, quietButton, setText, type View } from "./dom.ts";
import type { Render } from "./page.ts";

const MOST_LISTED = 200;

interface Unused {
  id: string;
  /** Null once the draft removes it. */
  value: Value;
}

/** The places are listed only when the menu is about to open, since a game may have thousands for each value. */
function moveMenu(store: Store, name: string): HTMLSelectElement {
  const prompt = new Option("Move to…", "");
  const menu = html("select", { ariaLabel: `Move the ${titleOf(name)} to` }, prompt);
  let moves: Move[] = [];
  function optionFor({ to, pairs }: Move): HTMLOptionElement {
    const others = pairs.length > 1 ? `, with ${pairs.length - 1} more renamed alike` : "";
    const replaces = tunedValue(store.state.work, to) === null ? "" : " (replaces its value)";
    return new Option(to.slice(to.indexOf(".") + 1) + others + replaces);
  }
  menu.onpointerdown = menu.onfocus = (): void => {
    moves = movesFor(store.state, name);
    const none = Object.assign(new Option("No scene has a value of this kind"), { disabled: true });
    menu.replaceChildren(prompt, ...(moves.length > 0 ? moves.map(optionFor) : [none]));
  };
  menu.onchange = () => {
    const move = moves[menu.selectedIndex - 1];
    menu.selectedIndex = 0;
    if (move) store.run(moveValues(move));
  };
  return menu;
}

function unusedView(store: Store, { id }: Unused): View<Unused> {
  const button = quietButton("", () => store.run(tunedValue(store.state.work, id) === null ? revert([id]) : reset([id])));
  const [shown, menu] = [html("code", {}), moveMenu(store, id)];
  const element = html("p", {}, html("span", {}, titleOf(id)), shown, menu, button);
  return {
    element,
    update({ value }: Unused): void {
      setText(shown, value === null ? "Save will take this name out of the file." : describe(id, value));
      setText(button, value === null ? "Put it back" : "Remove");
      menu.hidden = value === null;
      element.classList.toggle("going", value === null);
    },
  };
}

export function mountUnused(store: Store): Render {
  const list = new List<Unused>(byId("unused-names"), (item) => unusedView(store, item));
  return (state) => {
    const names = unusedNames(state).slice(0, MOST_LISTED);
    byId("unused").hidden = names.length === 0;
    list.show(names.map((id) => ({ id, value: tunedValue(state.work, id) })));
  };
}
