// The fields of the state that is shown alone: what it does at its end, its blend and its length.

import { setKnob } from "../commands/knobs.ts";
import { lengthOf, setLength } from "../commands/retime.ts";
import { goOnToNewState, refuseStateName, setNext } from "../commands/rigs.ts";
import { FRAME_MS, LAST_POSSIBLE_FRAME, rounded } from "../model/basics.ts";
import { blendKnob, nextState, rigNamed, thenKnob, tracksOfClip } from "../model/rigs.ts";
import { clipOf, REST } from "../model/solo.ts";
import { shownValue } from "../model/state.ts";
import { type Limits, numberBox, textBox } from "./boxes.ts";
import { byId, html, setText } from "./dom.ts";
import { waysBack } from "./knobs.ts";
import type { Page, Render } from "./page.ts";

const times = (): Limits => ({ low: 0, high: LAST_POSSIBLE_FRAME * FRAME_MS, step: 10 });

/** The value of the option that makes a new state. No state has this name. */
const NEW_STATE = "\0";

const field = (title: string, help: string, control: HTMLElement): HTMLElement =>
  html("div", { className: "field number", title: help }, html("span", {}, title), control);

export function mountState({ store }: Page): Render {
  const section = byId("state");
  const clip = (): string => (store.state.solo ? clipOf(store.state.solo) : "");
  const back = waysBack(store, section);
  const ending = html("select", { ariaLabel: "State: at its end" });
  const name = textBox("New state: name", "name", (text) => {
    const refusal = refuseStateName(store.state, text);
    if (!refusal) store.run(goOnToNewState(text));
    return refusal;
  });
  const naming = field("Its name", "Type a name, and press Enter", name.element);
  const blend = numberBox("State: blend", "ms", times, (ms) => {
    const knob = blendKnob(store.state, clip());
    if (knob) store.run(setKnob(knob, String(ms)));
  });
  const length = numberBox("State: length", "ms", times, (ms) => store.run(setLength(clip(), ms)));
  byId("state-title").after(back.element);
  section.append(
    field("At its end", "What the state does when it has played", ending),
    naming,
    field("Lasts, ms", "A state lasts at least until its last key", length.element),
    field("Blend in, ms", "How long the pose before this state takes to fade", blend.element),
  );

  /** The clip for which the viewer is naming a new state, or null. */
  let namingFor: string | null = null;
  let listed = "";
  ending.onchange = () => {
    namingFor = ending.value === NEW_STATE ? clip() : null;
    naming.hidden = namingFor === null;
    if (namingFor === null) store.run(setNext(ending.value));
    else name.input.focus();
  };

  return (state) => {
    const { solo } = state;
    section.hidden = !solo || solo.state === REST;
    if (namingFor !== clip()) namingFor = null;
    if (!solo || section.hidden) return;
    const next = nextState(state, solo.rig, solo.state);
    const others = [...new Set([...(rigNamed(state, solo.rig)?.states ?? []), next])].filter((one) => one !== solo.state && one !== "");
    const options = [
      ["Hold", ""],
      ["Loop", solo.state],
      ...others.map((one) => [`Go on to ${one}`, one]),
      ["Go on to a new state…", NEW_STATE],
    ];
    if (listed !== JSON.stringify(options)) ending.replaceChildren(...options.map(([text, value]) => new Option(text, value)));
    listed = JSON.stringify(options);
    ending.value = namingFor === null ? next : NEW_STATE;
    naming.hidden = namingFor === null;

    const [blendOf, thenOf] = [blendKnob(state, clip()), thenKnob(state, clip())];
    setText(byId("state-title"), `State: ${solo.state}`);
    back.update([blendOf, thenOf].filter((knob) => knob !== undefined));
    blend.update(blendOf ? shownValue(state, blendOf) : "");
    length.update(String(rounded(lengthOf(tracksOfClip(state, clip())))));
  };
}
