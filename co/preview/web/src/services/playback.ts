// Moves the playhead in real time while the scene plays.

import { moveTo, scrubTo } from "../commands/navigate.ts";
import { FRAME_MS } from "../model/basics.ts";
import { canMove, lastFrame, lastPlayedFrame, playhead } from "../model/state.ts";
import type { Store } from "../model/store.ts";
import type { Pictures } from "./pictures.ts";
import type { Speaker } from "./speaker.ts";

/** After a longer gap between animation frames, playing goes on from where it was. */
const LONGEST_STEP_MS = 250;

export function drivePlayback(store: Store, pictures: Pictures, speaker: Speaker): void {
  let pending = 0;
  let position = 0; // the frame, with its fraction
  let before: number | null = null;
  let hasEnded = false;

  function advance(now: number): void {
    pending = requestAnimationFrame(advance);
    const { state } = store;
    const elapsed = now - (before ?? now);
    before = now;
    if (elapsed > LONGEST_STEP_MS) speaker.hush();

    const next = position + (Math.min(elapsed, LONGEST_STEP_MS) / FRAME_MS) * state.speed;
    const length = lastPlayedFrame(state) + 1;
    if (next >= length && !state.looping) {
      hasEnded = true;
      store.run(scrubTo(lastFrame(state)));
      return;
    }
    if (canMove(state) && pictures.covers(Math.floor(next % length))) {
      position = next % length;
      if (next >= length) speaker.rewind();
      speaker.playAt(position);
    } else {
      // the sound waits with the picture, and the playhead goes to where that is needed
      position = next >= length ? 0 : Math.min(next, Math.floor(position) + 1);
      if (!pictures.covers(playhead(state))) position = playhead(state);
      speaker.hush();
    }
    if (Math.floor(position) !== playhead(state)) store.run(moveTo(Math.floor(position)));
  }

  store.subscribe((state, earlier) => {
    if (state.playing === earlier.playing && state.solo === earlier.solo) return;
    cancelAnimationFrame(pending);
    if (!hasEnded) speaker.hush(); // at the scene's end, a sound rings out
    hasEnded = false;
    if (!state.playing) return;
    speaker.hush();
    position = playhead(state) < lastFrame(state) ? playhead(state) : 0;
    before = null;
    store.run(moveTo(position));
    pending = requestAnimationFrame(advance);
  });
}
