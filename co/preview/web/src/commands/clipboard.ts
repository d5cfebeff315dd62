// Commands that copy, cut and paste keys.

import { least } from "../model/basics.ts";
import { splitTrackKey } from "../model/canonical.ts";
import { exactTimeAt, tidy } from "../model/pace.ts";
import { timeToKey } from "../model/plays.ts";
import { type CopiedKeys, clipRow, playhead, type State, selectedTracks, trackById, tracks } from "../model/state.ts";
import type { Command } from "../model/store.ts";
import { isJump, isSameTime, LASTS, type Track } from "../model/track.ts";
import { deleteKeys, withKeys } from "./keys.ts";
import { chosenKeys } from "./select.ts";

export const copyKeys: Command = (state) => {
  const first = chosenKeys(state).at(0);
  if (!first) return {};
  const copied = selectedTracks(state).map(({ id, holds, keys, pace }) => {
    const chosen = keys.filter((key) => key.selected);
    const origin = Math.min(exactTimeAt(pace, first.frame), least(chosen.map((key) => key.at)));
    return { track: id, holds, keys: chosen.map((key) => ({ ...key, at: key.at - origin })) };
  });
  return { copied };
};

export const cutKeys: Command = (state) => ({ ...copyKeys(state), ...deleteKeys(state) });

/**
 * Returns the track that each copied track goes to, if there is one.
 * A single track goes to the row that was clicked. Otherwise each goes to the track of its name in the clip that was clicked.
 * They go back to their own tracks if no clip was clicked, or one that they came from.
 */
function targetsOf(state: State): (Track | undefined)[] {
  const active = trackById(state, state.activeTrack);
  if (active && active.name !== LASTS && state.copied.length === 1) return [active];
  const sources = state.copied.map(({ track }) => splitTrackKey(track));
  if (!active || sources.some(({ clip }) => clip === active.clip)) return state.copied.map(({ track }) => trackById(state, track));
  return sources.map((source) => tracks(state).find(({ clip, name }) => clip === active.clip && name === source.name));
}

function withPasted(track: Track, { keys }: CopiedKeys, frame: number): Track {
  const onlyJumps = track.keys.length > 1 && track.keys.slice(1).every(({ ease }) => isJump(ease));
  const pasted = keys.map((key, i) => ({
    ...key,
    at: tidy(track.pace, timeToKey(track, frame) + key.at),
    ease: i === 0 && onlyJumps ? "Hold" : key.ease,
  }));
  const kept = track.keys.filter((old) => !pasted.some((key) => isSameTime(key.at, old.at)));
  return { ...track, keys: [...kept.map((key) => ({ ...key, selected: false })), ...pasted] };
}

/** Puts the first copied key at the playhead. */
export const pasteKeys: Command = (state) => {
  const targets = targetsOf(state);
  const changed: Track[] = [];
  const missing: string[] = [];
  for (const [i, copied] of state.copied.entries()) {
    const track = targets[i];
    if (!track) missing.push(`"${splitTrackKey(copied.track).name}"`);
    else if (track.holds !== copied.holds)
      return { say: `Nothing was pasted: these are ${copied.holds} keys, and "${track.name}" takes ${track.holds} keys.` };
    else if (targets.indexOf(track) < i)
      return { say: `Nothing was pasted: the keys are from several clips that each have a track "${track.name}". Copy those of one clip.` };
    else changed.push(withPasted(track, copied, playhead(state)));
  }

  const active = trackById(state, state.activeTrack);
  const lack = active ? `"${active.clip}" has no track ${missing.join(", ")}.` : "First click the clip that they should go to.";
  if (changed.length === 0) return missing.length > 0 ? { say: `No keys were pasted. ${lack}` } : {};
  return {
    ...withKeys(state, changed),
    unfolded: new Map([...state.unfolded, ...changed.map(({ clip }) => [clipRow(clip), true] as const)]),
    say: missing.length > 0 ? `Some keys were not pasted. ${lack}` : undefined,
  };
};
