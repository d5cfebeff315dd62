// Commands that change where the viewer looks.

import { framesInView, wholeSpan } from "../model/axis.ts";
import { clamp } from "../model/basics.ts";
import { renamed, splitName } from "../model/names.ts";
import { canMove, farthestFrame, playhead, type State } from "../model/state.ts";
import type { Command } from "../model/store.ts";

const FEWEST_FRAMES = 10;

/** If the playhead leaves the view, the view follows: by a page while playing, and otherwise only as far as it must. */
export const moveTo =
  (wanted: number): Command =>
  (state) => {
    if (!canMove(state)) return {};
    const frame = clamp(wanted, 0, farthestFrame(state));
    const frames = new Map(state.frames).set(state.scene, frame);
    const { from, span } = framesInView(state);
    if (frame >= from && frame <= from + span) return { frames };
    return { frames, zoom: { from: state.playing || frame < from ? frame : frame - span, span } };
  };

export const scrubTo =
  (frame: number): Command =>
  (state) => ({ ...moveTo(frame)({ ...state, playing: false }), playing: false });
export const stepBy =
  (frames: number): Command =>
  (state) =>
    scrubTo(playhead(state) + frames)(state);
export const togglePlay: Command = (state) => ({ playing: !state.playing && canMove(state) });

export const zoomBy =
  (factor: number, around?: number): Command =>
  (state) => {
    const [view, whole, pivot] = [framesInView(state), wholeSpan(state), around ?? playhead(state)];
    const span = Math.max(view.span / factor, FEWEST_FRAMES);
    return { zoom: span >= whole ? null : { from: pivot - ((pivot - view.from) * span) / view.span, span } };
  };

export const panTo =
  (from: number): Command =>
  (state) => ({ zoom: state.zoom && { ...state.zoom, from } });

export const unfoldRow =
  (id: string, isOpen: boolean): Command =>
  ({ unfolded }) => ({ unfolded: new Map(unfolded).set(id, isOpen) });

export const openScene =
  (scene: string): Command =>
  (state) => {
    if (scene === state.scene) return {};
    return {
      scene,
      lostScene: null,
      solo: null,
      frames: state.solo ? new Map(state.frames).set(state.scene, state.solo.held) : state.frames,
      part: null,
      playing: false,
      timeline: null,
      pictureFailure: null,
      isUnsteady: false,
      selection: {},
      activeTrack: null,
      zoom: null,
    };
  };

/** Gives the open scene the playhead and the settings of the one that is lost. */
export const adoptLostScene: Command = ({ lostScene, scene, work, frames }: State) => {
  if (lostScene === null) return {};
  const settings = [...work.edits].filter(([name]) => splitName(name).scene === lostScene);
  return {
    lostScene: null,
    frames: new Map(frames).set(scene, frames.get(lostScene) ?? 0),
    values: new Map(settings.map(([name, { value }]) => [renamed(name, lostScene, scene), value])),
  };
};

/** If as many names have come as have gone, they are taken to be the same scenes, in the same order. */
export function renamings(before: readonly string[], now: readonly string[]): [from: string, to: string][] {
  const [gone, come] = [before.filter((name) => !now.includes(name)), now.filter((name) => !before.includes(name))];
  return gone.length === come.length ? gone.map((name, i) => [name, come[i]]) : [];
}
