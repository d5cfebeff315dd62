// The fields of the selected part, while a state or the rest pose is shown alone.

import { keyAt, removeKeyAt, setPose, soloMoment } from "../commands/pose.ts";
import { rounded } from "../model/basics.ts";
import { editedText, type Moment } from "../model/pose.ts";
import { PART_PROPERTIES, type PartOfRig, partTrack, restKnob, selectedPart } from "../model/rigs.ts";
import { REST } from "../model/solo.ts";
import type { State } from "../model/state.ts";
import type { Store } from "../model/store.ts";
import { type Limits, numberBox } from "./boxes.ts";
import { colorControl } from "./controls.ts";
import { byId, html, List, setText, type View } from "./dom.ts";
import { waysBack } from "./knobs.ts";
import type { Page, Render } from "./page.ts";

interface Subject {
  of: PartOfRig;
  moment: Moment;
}

interface Field extends Subject {
  /** The name of the property. */
  id: string;
  text: string;
}

function subjectOf(state: State): Subject | null {
  const [of, moment] = [selectedPart(state), soloMoment(state)];
  return of && moment && of.rig.name === state.solo?.rig ? { of, moment } : null;
}

function fieldView(store: Store, first: Field): View<Field> {
  let field = first;
  const property = first.id;
  const set = (text: string, gesture: object | null = null): void =>
    store.run(setPose(field.of, field.moment, { [property]: text }), gesture);
  const limits = (): Limits => ({ low: -Infinity, high: Infinity, step: /^(scale|alpha)/.test(property) ? 0.05 : 1 });
  const control =
    property === "tint"
      ? colorControl("Part: tint", (hex, gesture) => set(field.moment.state === REST ? hex : `#${hex}`, gesture))
      : numberBox(`Part: ${property}`, "", limits, (value) => set(String(property === "cell" ? Math.round(value) : value)));
  const track = (): ReturnType<typeof partTrack> => partTrack(store.state, field.of, field.moment.state, property);
  const toggle = html("button", { className: "key-toggle", ariaLabel: `Key ${property}` });
  toggle.onclick = () => {
    const keyed = track();
    if (keyed && keyAt(keyed, field.moment.at)) store.run(removeKeyAt(keyed, field.moment.at));
    else set(field.text);
  };
  const element = html("div", { className: "property" }, html("span", {}, property), control.element, toggle);
  element.dataset.property = property;
  return {
    element,
    update(newer: Field): void {
      field = newer;
      const hasKey = keyAt(track(), field.moment.at) !== undefined;
      control.update(property === "tint" ? field.text : String(rounded(Number(field.text))));
      Object.assign(toggle, {
        hidden: field.moment.state === REST,
        ariaPressed: String(hasKey),
        title: hasKey ? "Remove the key at the playhead" : "Add a key at the playhead",
      });
      toggle.classList.toggle("animated", (track()?.keys.length ?? 0) > 0);
    },
  };
}

/** Its fields follow the playhead, so it is drawn for every frame. */
export function mountPart({ store }: Page): Render {
  const section = byId("part");
  const fields = new List<Field>(byId("properties"), (field) => fieldView(store, field));
  const back = waysBack(store, section);
  byId("part-title").after(back.element);
  return (state) => {
    const subject = subjectOf(state);
    section.hidden = !subject;
    if (!subject) return;
    const { of, moment } = subject;
    setText(byId("part-title"), `${moment.state === REST ? "At rest" : "Part"}: ${of.part.name}`);
    const knobOf = (id: string): ReturnType<typeof restKnob> =>
      moment.state === REST ? restKnob(state, of, id) : partTrack(state, of, moment.state, id)?.knob;
    back.update(PART_PROPERTIES.flatMap((id) => knobOf(id) ?? []));
    fields.show(PART_PROPERTIES.filter(knobOf).map((id) => ({ ...subject, id, text: editedText(state, of, moment, id) ?? "" })));
  };
}
