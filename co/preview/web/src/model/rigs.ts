// Finds the rigs of the open scene, and their values among its knobs and tracks.

import { groupBy, memo } from "./basics.ts";
import type { Knob, Rig, RigPart } from "./replies.ts";
import { clipOf } from "./solo.ts";
import { knobs, type State, shownValue, tracks } from "./state.ts";
import type { Track } from "./track.ts";

export const rigs = (state: State): Rig[] => state.timeline?.rigs ?? [];
export const rigNamed = (state: State, name: string | undefined): Rig | undefined => rigs(state).find((rig) => rig.name === name);

export interface PartOfRig {
  rig: Rig;
  part: RigPart;
}

export function selectedPart(state: State): PartOfRig | null {
  const rig = rigNamed(state, state.part?.rig);
  const part = rig?.parts.find(({ name }) => name === state.part?.name);
  return rig && part ? { rig, part } : null;
}

const knobsByKey = memo((list: Knob[]) => new Map(list.map((knob) => [knob.key, knob])));
const tracksByClip = memo((list: Track[]) => groupBy(list, ({ clip }) => clip));

export const knobAt = (state: State, key: string): Knob | undefined => knobsByKey(knobs(state)).get(key);

/** Returns the knob of a part's rest pose, such as its "x", "tint" or "pivot y". */
export const restKnob = (state: State, { rig, part }: PartOfRig, property: string): Knob | undefined =>
  knobAt(state, `${property === "tint" ? "color" : "number"}.${rig.name}/${part.name}/${property}`);

export const thenKnob = (state: State, clip: string): Knob | undefined => knobAt(state, `then.${clip}`);
export const blendKnob = (state: State, clip: string): Knob | undefined => knobAt(state, `duration.${clip}/blend`);

/** Returns the state that follows one: "" if it holds, and its own name if it loops. */
export function nextState(state: State, rig: string, name: string): string {
  const knob = thenKnob(state, clipOf({ rig, state: name }));
  return knob ? shownValue(state, knob) : "";
}

export const tracksOfClip = (state: State, clip: string): Track[] => tracksByClip(tracks(state)).get(clip) ?? [];

export const partTrack = (state: State, { rig, part }: PartOfRig, stateName: string, property: string): Track | undefined =>
  tracksOfClip(state, clipOf({ rig: rig.name, state: stateName })).find(({ name }) => name === `${part.name}/${property}`);

/** What can be set of a part, in the order of the page's fields. Only the rest pose has a pivot, and only a sprite a cell. */
export const PART_PROPERTIES = ["x", "y", "rotation", "scale", "scale x", "scale y", "pivot x", "pivot y", "alpha", "cell", "tint"];
