// The fields of the selected keys. Each sets the value of them all, and is blank if theirs differ.

import { copyKeys } from "../commands/clipboard.ts";
import { changeSelected, deleteKeys } from "../commands/keys.ts";
import { moveKeysToTime } from "../commands/move.ts";
import { type Range, reverse, selectedRanges, setLength, smooth, stretch } from "../commands/retime.ts";
import { chosenKeys } from "../commands/select.ts";
import { counted, FRAME_MS, LAST_POSSIBLE_FRAME } from "../model/basics.ts";
import type { State } from "../model/state.ts";
import type { Command } from "../model/store.ts";
import { type Limits, numberBox } from "./boxes.ts";
import { colorControl, type SetText } from "./controls.ts";
import { byId, html, List, setText, type View } from "./dom.ts";
import { easeControl } from "./ease.ts";
import type { Page, Render } from "./page.ts";

const TIMES: Limits = { low: 0, high: LAST_POSSIBLE_FRAME * FRAME_MS, step: 10 };
const PERCENTS: Limits = { low: 1, high: 10_000, step: 1 };
const NUMBERS: Limits = { low: -Infinity, high: Infinity, step: 1 };

interface Field {
  id: "time" | "number" | "color" | "stretch" | "length" | "ease";
  title: string;
  text: string;
}

function wholeClip(state: State): Range | null {
  const ranges = selectedRanges(state);
  return ranges.length === 1 && ranges[0].isWhole ? ranges[0] : null;
}

function listFields(state: State): Field[] {
  const chosen = chosenKeys(state);
  if (chosen.length === 0) return [];
  const { key, track } = chosen[0];
  const isAlike = chosen.every((one) => one.track.holds === track.holds);
  const eased =
    chosen.find((one) => one.track.holds !== "cue" && one.key !== one.track.keys[0]) ?? chosen.find((one) => one.track.holds !== "cue");
  const easesDiffer = chosen.some((one) => one.track.holds !== "cue" && one.key !== one.track.keys[0] && one.key.ease !== eased?.key.ease);
  const valuesDiffer = chosen.some((one) => one.key.value !== key.value);
  const clip = wholeClip(state);

  const fields: Field[] = [
    { id: "time", title: chosen.length > 1 ? "Time of the first, ms" : "Time in the clip, ms", text: String(key.at) },
  ];
  if (isAlike && track.holds === "number") fields.push({ id: "number", title: "Value", text: valuesDiffer ? "" : key.value });
  if (isAlike && track.holds === "color") fields.push({ id: "color", title: "Colour", text: key.value.slice(1) });
  if (selectedRanges(state).some(({ from, to }) => to > from)) fields.push({ id: "stretch", title: "Stretch to, %", text: "100" });
  if (clip) fields.push({ id: "length", title: "The clip lasts, ms", text: String(clip.to) });
  if (eased)
    fields.push({
      id: "ease",
      title: chosen.length > 1 ? "Ease into each key" : "Ease into this key",
      text: easesDiffer ? "" : eased.key.ease,
    });
  return fields;
}

function controlFor(page: Page, id: Field["id"]): View<string> {
  const { store } = page;
  const box = (label: string, unit: string, limits: Limits, command: (value: number) => Command): View<string> =>
    numberBox(
      label,
      unit,
      () => limits,
      (value) => store.run(command(value)),
    );
  const easeTarget = (): SetText => {
    const { selection } = store.state;
    return (ease, gesture) =>
      store.run((state) => ({ ...changeSelected(() => ({ ease }))({ ...state, selection }), selection: state.selection }), gesture);
  };
  switch (id) {
    case "time":
      return box("Key: time", "ms", TIMES, moveKeysToTime);
    case "number":
      return box("Key: value", "", NUMBERS, (value) => changeSelected(() => ({ value: String(value) })));
    case "stretch":
      return box("Stretch", "%", PERCENTS, (percent) => stretch(percent / 100));
    case "length":
      return box("Clip: length", "ms", TIMES, (ms) => (state) => setLength(wholeClip(state)?.tracks[0].clip ?? "", ms)(state));
    case "color":
      return colorControl("Key: colour", (hex, gesture) =>
        store.run(
          changeSelected(() => ({ value: `#${hex}` })),
          gesture,
        ),
      );
    case "ease":
      return easeControl(page, "Key: ease", easeTarget);
  }
}

function titleOf(state: State): string {
  const chosen = chosenKeys(state);
  if (chosen.length === 1) return `${chosen[0].track.holds === "cue" ? "Cue" : "Key"}: ${chosen[0].track.name}`;
  return wholeClip(state)?.tracks[0].clip ?? counted(chosen.length, "key");
}

export function mountInspector(page: Page): Render {
  const inspector = byId("inspector");
  const fields = new List<Field>(byId("key-fields"), ({ id }) => {
    const [title, control] = [html("span", {}), controlFor(page, id)];
    return {
      element: html("div", { className: `field ${id}` }, title, control.element),
      update(field: Field): void {
        setText(title, field.title);
        control.update(field.text);
      },
    };
  });
  const commands = { "copy-keys": copyKeys, "delete-keys": deleteKeys, reverse, smooth };
  for (const [id, command] of Object.entries(commands)) byId(id).onclick = () => page.store.run(command);

  return (state) => {
    const chosen = chosenKeys(state);
    if (inspector.hidden && chosen.length > 0) byId("panel").scrollTop = 0;
    inspector.hidden = chosen.length === 0;
    fields.show(listFields(state));
    setText(byId("selected"), titleOf(state));
    byId<HTMLButtonElement>("reverse").disabled = chosen.length < 2;
    byId<HTMLButtonElement>("smooth").disabled = !chosen.some(({ track }) => track.holds === "number" && track.keys.length > 1);
  };
}
