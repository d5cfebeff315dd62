// Commands that show a rig's states, and say how each one ends.

import { FRAME_MS, RATE } from "../model/basics.ts";
import { splitName } from "../model/names.ts";
import type { Moment } from "../model/pose.ts";
import { knobAt, rigNamed, thenKnob, tracksOfClip } from "../model/rigs.ts";
import { clipOf, REST } from "../model/solo.ts";
import { type PartId, playhead, type State } from "../model/state.ts";
import type { Change, Command } from "../model/store.ts";
import { placeAction, setKnob } from "./knobs.ts";
import { lengthOf } from "./retime.ts";
import { activateClip } from "./select.ts";

/** Shows a state alone, or the rest pose, stopped at a moment. The scene is held where its playhead is. */
export const openSolo =
  (rig: string, { state: name, at }: Moment): Command =>
  (state) => {
    const solo = { rig, state: name, held: state.solo?.held ?? playhead(state) };
    return {
      solo,
      frames: new Map(state.frames).set(state.scene, Math.round(at / FRAME_MS)),
      playing: false,
      part: state.part?.rig === rig ? state.part : null,
      selection: {},
      ...activateClip(clipOf(solo))(state),
      zoom: null,
    };
  };

/** Shows a state alone, and plays it if it has any length. */
export const playSolo =
  (rig: string, name: string): Command =>
  (state) => ({
    ...openSolo(rig, { state: name, at: 0 })(state),
    playing: lengthOf(tracksOfClip(state, clipOf({ rig, state: name }))) > 0,
  });

/** Holds the scene at another time, behind the state that is shown alone. */
export const holdSceneAt =
  (seconds: number): Command =>
  ({ solo }) => ({ solo: solo && { ...solo, held: Math.round(seconds * RATE) } });

export const closeSolo: Command = ({ solo, frames, scene }) =>
  solo ? { solo: null, frames: new Map(frames).set(scene, solo.held), playing: false, selection: {}, activeTrack: null, zoom: null } : {};

/** Goes back to the scene if the program no longer has the state that is shown alone. */
export const closeLostSolo: Command = (state) => {
  const { solo, timeline } = state;
  const rig = rigNamed(state, solo?.rig);
  if (!solo || timeline?.error || (rig && (solo.state === REST || rig.states.includes(solo.state)))) return {};
  return { ...closeSolo(state), say: `This scene has no ${rig ? `state "${clipOf(solo)}"` : `rig "${solo.rig}"`}, so all of it is shown.` };
};

/** While a state is shown alone, goes to the one that has some of these values, so that a change to them can be seen. */
export const revealValues =
  (names: readonly string[]): Command =>
  (state) => {
    const owners = names.flatMap((name) => knobAt(state, splitName(name).key)?.owner ?? []);
    const { solo, selection } = state;
    if (!solo || owners.length === 0 || owners.some((owner) => clipOf(owner) === clipOf(solo))) return {};
    return { ...openSolo(owners[0].rig, { state: owners[0].state, at: 0 })(state), selection };
  };

export const selectPart =
  (part: PartId | null): Command =>
  () => ({ part });

/** Places an input in the scene that sets a state, or plays it once over what is set. animators.go reads its name. */
export const placeState =
  (rig: string, name: string, how: "set" | "play"): Command =>
  (state) => {
    const closed = closeSolo(state);
    // The timeline is still the solo's, and would cut the scene's playhead down to its own length.
    return { ...closed, ...placeAction(`${how} ${clipOf({ rig, state: name })}`)({ ...state, ...closed, timeline: null }) };
  };

/** Sets what follows the state that is shown alone: "" to hold, its own name to loop, or another state. */
export const setNext =
  (next: string): Command =>
  (state) => {
    const knob = state.solo && thenKnob(state, clipOf(state.solo));
    return knob ? setKnob(knob, next)(state) : {};
  };

/** Returns why a new state cannot have a name, or null if it can. */
export function refuseStateName(state: State, name: string): string | null {
  return rigNamed(state, state.solo?.rig)?.states.includes(name) ? "the rig has that state already, so choose it from the list" : null;
}

/** Makes up a state to follow the one that is shown alone, and shows the new one. */
export const goOnToNewState =
  (name: string): Command =>
  (state): Change =>
    state.solo ? { ...setNext(name)(state), ...openSolo(state.solo.rig, { state: name, at: 0 })(state) } : {};
