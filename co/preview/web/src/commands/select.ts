// Commands that select keys.

import { frameOf, frameShowing } from "../model/pace.ts";
import { listedTracks } from "../model/rows.ts";
import { clipRow, playhead, type State, selectedTracks, trackById, tracks } from "../model/state.ts";
import type { Command } from "../model/store.ts";
import { type Key, LASTS, type Track } from "../model/track.ts";
import type { Selection } from "../model/work.ts";
import { scrubTo, unfoldRow } from "./navigate.ts";

export interface Chosen {
  track: Track;
  key: Key;
  frame: number;
}

/** Returns the selected keys, the earliest in the scene first. */
export function chosenKeys(state: State): Chosen[] {
  const chosen = selectedTracks(state).flatMap((track) =>
    track.keys.filter((key) => key.selected).map((key) => ({ track, key, frame: frameOf(track.pace, key.at) })),
  );
  return chosen.sort((a, b) => a.frame - b.frame);
}

export function selectionOf(list: readonly Track[], isChosen: (key: Key, track: Track) => boolean): Selection {
  return Object.fromEntries(list.map((track) => [track.id, track.keys.flatMap((key, i) => (isChosen(key, track) ? [i] : []))]));
}

/** Returns the selected keys of the tracks that have a row. */
export const selectionInSight = (state: State): Selection => selectionOf(listedTracks(state), (key) => key.selected);

export const selectNone: Command = () => ({ selection: {} });

/** Selects every key, but for those in rows that a filter or a fold hides. */
export const selectAll: Command = (state) => ({ selection: selectionOf(listedTracks(state), () => true) });

/** Makes a clip the one that keys are pasted into. Its length stands for it, since that track has no row of its own. */
export const activateClip =
  (clip: string): Command =>
  (state) => ({ activeTrack: tracks(state).find((track) => track.clip === clip && track.name === LASTS)?.id ?? null });

export const selectClip =
  (clip: string, adds: boolean): Command =>
  (state) => {
    const members = tracks(state).filter((track) => track.clip === clip && track.name !== LASTS);
    return {
      ...unfoldRow(clipRow(clip), true)(state),
      ...activateClip(clip)(state),
      selection: { ...(adds ? state.selection : {}), ...selectionOf(members, () => true) },
    };
  };

export const selectKey =
  (id: string, index: number, how: "only" | "also" | "not"): Command =>
  ({ selection }) => {
    const others = (selection[id] ?? []).filter((i) => i !== index);
    return {
      activeTrack: id,
      selection: how === "only" ? { [id]: [index] } : { ...selection, [id]: how === "also" ? [...others, index] : others },
    };
  };

/** Filters the rows, and lets go of the keys that it hides, so that nothing unseen is edited. */
export const filterRows =
  (filter: string): Command =>
  (state) => ({ filter, selection: selectionInSight({ ...state, filter }) });

/** Folds or unfolds a row. A fold lets go of the keys that are then hidden, as a filter does. */
export const foldRow =
  (id: string, isOpen: boolean): Command =>
  (state) => {
    const { unfolded = state.unfolded } = unfoldRow(id, isOpen)(state);
    return isOpen ? { unfolded } : { unfolded, selection: selectionInSight({ ...state, unfolded }) };
  };

/** Activates the track above or below the active one. */
export const stepTrack =
  (step: 1 | -1): Command =>
  (state) => {
    const listed = listedTracks(state);
    const index = listed.findIndex(({ id }) => id === state.activeTrack);
    const firstOfClip = listed.find(({ clip }) => clip === trackById(state, state.activeTrack)?.clip);
    return { activeTrack: (index < 0 ? (firstOfClip ?? listed[0]) : (listed[index + step] ?? listed[index]))?.id ?? null };
  };

/** Selects the next or the previous key of the active track, and puts the playhead on it. */
export const stepKey =
  (step: 1 | -1, adds: boolean): Command =>
  (state) => {
    const [listed, active] = [listedTracks(state), trackById(state, state.activeTrack)];
    const track =
      active && active.name !== LASTS ? active : listed.find(({ clip, keys }) => keys.length > 0 && clip === (active?.clip ?? clip));
    if (!track) return {};
    const frames = track.keys.map((key) => frameShowing(track.pace, key.at));
    const at = playhead(state);
    const current = state.selection[track.id]?.findLast((i) => frames[i] === at);
    const nearest = step > 0 ? frames.findIndex((frame) => frame >= at) : frames.findLastIndex((frame) => frame <= at);
    const index = current === undefined ? nearest : current + step;
    if (index < 0 || index >= frames.length) return {};
    return { ...selectKey(track.id, index, adds ? "also" : "only")(state), ...scrubTo(frames[index])(state) };
  };
