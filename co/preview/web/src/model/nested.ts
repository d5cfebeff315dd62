// The clips that the code has nested in another. Their keys are the artist's, but where each begins is the code's.

import { groupBy } from "./basics.ts";
import { type State, tracks } from "./state.ts";
import type { Track } from "./track.ts";

export interface NestedClip {
  name: string;
  /** The times in the outer clip at which it begins. It may be nested many times, as the items of a menu are. */
  starts: number[];
  /** Those of its tracks that have keys. */
  tracks: Track[];
}

export function nestedIn(state: State, outer: string): NestedClip[] {
  const nested = state.timeline?.plays?.find(({ clip }) => clip === outer)?.nested ?? [];
  return [...groupBy(nested, ({ clip }) => clip)]
    .map(([name, places]) => ({
      name,
      starts: places.map(({ at }) => at),
      tracks: tracks(state).filter(({ clip, keys }) => clip === name && keys.length > 0),
    }))
    .filter((clip) => clip.name !== outer && clip.tracks.length > 0);
}
