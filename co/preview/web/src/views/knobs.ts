// The panel of knobs.

import { editedKnobs, reset, revert, revertAll, setKnob } from "../commands/knobs.ts";
import { groupBy } from "../model/basics.ts";
import type { Knob } from "../model/replies.ts";
import { REST } from "../model/solo.ts";
import { knobs, nameOf, type State, shownValue } from "../model/state.ts";
import type { Store } from "../model/store.ts";
import { isUnsaved, savedValue, tunedValue } from "../model/work.ts";
import type { Limits } from "./boxes.ts";
import { colorControl, numberControl, type SetText } from "./controls.ts";
import { byId, copyOnClick, html, List, quietButton, setText, type View } from "./dom.ts";
import { easeControl } from "./ease.ts";
import type { Page, Render } from "./page.ts";
import { isPressed } from "./pointer.ts";

/** Milliseconds, a little short of the most that Go's Duration holds. */
const LONGEST = 9e12;

interface KnobItem {
  id: string;
  knob: Knob;
}

interface Group {
  id: string;
  members: Knob[];
}

/** The group of "menu/item/gap" is "menu/item". */
const groupOf = ({ name }: Knob): string => name.slice(0, Math.max(name.lastIndexOf("/"), 0));

/** Returns the buttons that undo the tuning of some knobs or tracks. It also marks `owner` if one is unsaved. */
export function waysBack(store: Store, owner: HTMLElement): View<readonly Knob[]> {
  let names: string[] = [];
  const toFile = quietButton("Revert", () => store.run(revert(names)), { className: "quiet revert", title: "Back to the saved value" });
  const toCode = quietButton("Reset", () => store.run(reset(names)), { className: "quiet reset", title: "Back to the value in the code" });
  return {
    element: html("span", { className: "ways-back" }, toFile, toCode),
    update(list: readonly Knob[]): void {
      const { work } = store.state;
      names = list.map((knob) => nameOf(store.state, knob));
      const unsaved = names.filter((name) => isUnsaved(work, name));
      owner.classList.toggle("changed", unsaved.length > 0);
      toFile.hidden = unsaved.length === 0 || names.every((name) => savedValue(work, name) === null);
      toCode.hidden = names.every((name) => tunedValue(work, name) === null);
    },
  };
}

function knobControl(page: Page, knob: () => Knob): View<string> {
  const { kind, name } = knob();
  const set: SetText = (text, gesture) => page.store.run(setKnob(knob(), text), gesture);
  if (kind === "color") return colorControl(name, set);
  if (kind === "ease") return easeControl(page, name, () => set);
  if (kind === "duration") {
    const scale = (value: number): Limits => ({ low: 0, high: Math.max(4 * Number(knob().default), value || 0, 500), step: 5 });
    return numberControl(name, "ms", () => ({ low: 0, high: LONGEST, step: 5 }), scale, set);
  }
  const limits = (): Limits => ({
    low: knob().low,
    high: knob().high,
    step: Number(`1e${Math.floor(Math.log10((knob().high - knob().low) / 100 || 1))}`),
  });
  return numberControl(name, "", limits, limits, set);
}

function knobView(page: Page, first: KnobItem): View<KnobItem> {
  let { knob } = first;
  const element = html("section", { className: "knob" });
  const [control, back] = [knobControl(page, () => knob), waysBack(page.store, element)];
  const name = html("b", { title: knob.name }, knob.name.slice(groupOf(knob) === "" ? 0 : groupOf(knob).length + 1));
  const unit = html("small", {}, knob.kind === "duration" ? "ms" : knob.kind === "ease" ? "ease" : "");
  element.append(html("header", {}, html("span", {}, name, unit), back.element), control.element);
  element.dataset.key = knob.key;
  return {
    element,
    update(item: KnobItem): void {
      knob = item.knob;
      back.update([knob]);
      control.update(shownValue(page.store.state, knob));
    },
  };
}

function groupView(page: Page, { id }: Group): View<Group> {
  const body = html("div", {});
  const list = new List<KnobItem>(body, (item) => knobView(page, item));
  return {
    element: id === "" ? body : html("details", { className: "group", open: true }, html("summary", {}, id), body),
    update: ({ members }) => list.show(members.map((knob) => ({ id: knob.key, knob }))),
  };
}

/** A rig's values have fields of their own, but for the rest values of the game's numbers, which are knobs in its rest pose. */
function isInPanel({ solo }: State, { kind, owner }: Knob): boolean {
  if (!owner) return kind !== "track";
  return kind === "number" && owner.part === "" && solo?.rig === owner.rig && solo.state === REST;
}

export function mountKnobs(page: Page): Render {
  const [panel, discard] = [byId("knobs"), byId<HTMLButtonElement>("discard")];
  const groups = new List<Group>(panel, (group) => groupView(page, group));
  let shown: Knob[] = [];
  discard.onclick = () => page.store.run(revertAll);
  copyOnClick(byId("copy-go"), () => byId("go").textContent);

  return (state) => {
    const latest = knobs(state).filter((knob) => isInPanel(state, knob));
    shown = isPressed(panel) ? shown.map((knob) => latest.find(({ key }) => key === knob.key) ?? knob) : latest;
    groups.show(
      [...groupBy(shown, groupOf)].map(([id, members]) => ({ id, members })).sort((a, b) => Number(a.id !== "") - Number(b.id !== "")),
    );

    const { timeline, work } = state;
    setText(
      byId("no-knobs"),
      timeline && !timeline.rigs && shown.length === 0
        ? timeline.broken
          ? "The scene failed before it read any knob."
          : "This scene has no knobs."
        : "",
    );
    const changed = knobs(state).filter((knob) => knob.value !== knob.default);
    setText(byId("go"), changed.map((knob) => knob.go).join("\n"));
    byId("changes").hidden = changed.length === 0 || work.file.path !== "";
    discard.disabled = !editedKnobs(state).some((name) => isUnsaved(work, name));
    discard.title = work.file.path ? "Drop every unsaved change, in all scenes and tabs" : "Go back to the code's values";
  };
}
