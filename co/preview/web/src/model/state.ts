// All that the page shows, as one value that is replaced and never changed, and what follows from it.

import { clamp, LAST_POSSIBLE_FRAME, memo, most, RATE } from "./basics.ts";
import type { Outlines } from "./eases.ts";
import { NO_FILE } from "./file.ts";
import { type Parameter, queryOf } from "./link.ts";
import { ACTIONS, inScene, knobName, readActions } from "./names.ts";
import { frameShowing } from "./pace.ts";
import type { Holds, Knob, Placement, SurveyReply, TimelineReply } from "./replies.ts";
import { clipOf, type Solo, soloParameters } from "./solo.ts";
import { isPlayed, type Key, readKeys, type Track } from "./track.ts";
import { emptyWork, type Selection, tunedValue, type Work } from "./work.ts";

export interface Program {
  /** Changes when it is restarted. It is "" until it has first answered. */
  run: string;
  scenes: readonly string[];
  running: boolean;
  /** The scene whose code is not answering, or "". */
  stuck: string;
}

export interface Timeline extends TimelineReply {
  run: string;
  edition: string;
  /** The work and the solo that it was asked for with. */
  work: Work;
  solo: Solo | null;
}

export interface Failure {
  frame: number;
  message: string;
}

/** A decoded sound: its greatest amplitude in each millisecond. */
export type Waveform = Float32Array;

export interface CopiedKeys {
  track: string;
  holds: Holds;
  /** Their times count from the first that was copied. */
  keys: readonly Key[];
}

export interface PartId {
  rig: string;
  name: string;
  /** The id of the animator in which it was clicked. */
  animator: number;
}

export interface State {
  program: Program;
  work: Work;
  /** The id of the visit to a link, or null while the tab shows the draft. */
  visit: string | null;
  storageIsFull: boolean;

  scene: string;
  /** A scene that was asked for, and that the program does not have. */
  lostScene: string | null;
  /** Is null while the whole scene is shown. Otherwise the playhead is the solo's. */
  solo: Solo | null;
  /** Each scene's playhead. It is never cut down to fit, so it is found again when a scene that was shortened grows. */
  frames: ReadonlyMap<string, number>;
  playing: boolean;
  looping: boolean;
  speed: number;
  muted: boolean;

  timeline: Timeline | null;
  survey: SurveyReply | null;
  easeNames: readonly string[];
  outlines: Outlines;
  /** By a sound's version. It is null for one that cannot be decoded. */
  waveforms: ReadonlyMap<string, Waveform | null>;
  pictureFailure: Failure | null;
  isUnsteady: boolean;
  recording: { scene: string; percent: number } | null;
  /** The answer to something that the viewer did. The store drops it when `circumstances` changes. */
  message: string | null;
  /** Why Save is waiting for the viewer's word. The store drops it as it does `message`. */
  saveDoubt: string | null;

  selection: Selection;
  activeTrack: string | null;
  /** The selected part. */
  part: PartId | null;
  /** Is true while a part is dragged in the picture. */
  isPosing: boolean;
  showsSkins: boolean;
  copied: readonly CopiedKeys[];
  filter: string;
  /** Whether each row that the viewer has folded or unfolded is open. */
  unfolded: ReadonlyMap<string, boolean>;
  /** The frames in view, or null for all of them. */
  zoom: { from: number; span: number } | null;
}

export const INITIAL: State = {
  program: { run: "", scenes: [], running: false, stuck: "" },
  work: emptyWork(NO_FILE),
  visit: null,
  storageIsFull: false,
  scene: "",
  lostScene: null,
  solo: null,
  frames: new Map(),
  playing: false,
  looping: true,
  speed: 1,
  muted: false,
  timeline: null,
  survey: null,
  easeNames: [],
  outlines: new Map(),
  waveforms: new Map(),
  pictureFailure: null,
  isUnsteady: false,
  recording: null,
  message: null,
  saveDoubt: null,
  selection: {},
  activeTrack: null,
  part: null,
  isPosing: false,
  showsSkins: false,
  copied: [],
  filter: "",
  unfolded: new Map(),
  zoom: null,
};

const queryFor = memo((work: Work, scene: string, solo: Solo | null) => [...queryOf(work, scene), ...soloParameters(solo)]);

/** Returns the parameters that every request about the open scene has. */
export const sceneQuery = (state: State): Parameter[] => queryFor(state.work, state.scene, state.solo);

const editionFor = memo((run: string, version: string, parameters: Parameter[]) => JSON.stringify([run, version, parameters]));

/** Returns a text that changes whenever the program's answers about the open scene may. */
export const edition = (state: State): string => editionFor(state.program.run, state.work.file.version, sceneQuery(state));

/** Returns a text that changes whenever the cause of a refusal may have gone. */
export function circumstances({ program, work, visit, scene }: State): string {
  return JSON.stringify([program.run, program.running, work.file.version, visit, scene, [...work.edits].sort()]);
}

const NO_KNOBS: Knob[] = [];
export const knobs = (state: State): Knob[] => state.timeline?.knobs ?? NO_KNOBS;
export const nameOf = (state: State, knob: Knob): string => knobName(state.work.file.path, state.scene, knob.key);
export const placements = (state: State): Placement[] => readActions(tunedValue(state.work, inScene(state.scene, ACTIONS)));

/**
 * Returns the text of the value that a knob has. The program's word counts if it is about the present value,
 * since it knows what was out of range. Until that comes, the page shows what it has asked for.
 */
export const shownValue = (state: State, knob: Knob): string => valueIn(state.work, state.timeline, state.scene, knob);

function valueIn(work: Work, timeline: Timeline | null, scene: string, knob: Knob): string {
  const name = knobName(work.file.path, scene, knob.key);
  const tuned = tunedValue(work, name);
  return timeline && tuned === tunedValue(timeline.work, name) ? knob.value : (tuned ?? knob.default);
}

const tracksFor = memo((work: Work, timeline: Timeline | null, scene: string, selection: Selection): Track[] =>
  (timeline?.knobs ?? []).flatMap((knob) => {
    if (!knob.track) return [];
    const { name, holds, jumps } = knob.track;
    const plays = timeline?.plays?.find(({ clip }) => clip === knob.name);
    const written = readKeys(valueIn(work, timeline, scene, knob), selection[knob.key]);
    const keys = jumps ? written.map((key) => ({ ...key, ease: "Hold" })) : written; // as it plays, whatever the sheet says
    return [{ knob, id: knob.key, clip: knob.name, name, holds, pace: plays?.first ?? [], otherPlays: plays?.others ?? [], keys }];
  }),
);

export const tracks = (state: State): Track[] => tracksFor(state.work, state.timeline, state.scene, state.selection);
export const trackById = (state: State, id: string | null): Track | undefined => tracks(state).find((track) => track.id === id);
export const selectedTracks = (state: State): Track[] => tracks(state).filter(({ keys }) => keys.some((key) => key.selected));

export const clipRow = (clip: string): string => `clip ${clip}`;

const keyedOf = memo((list: Track[]) => list.filter(({ keys }) => keys.length > 0));
const playsAny = memo((list: Track[]) => list.some(isPlayed));

/** Reports whether the scene plays a track's clip. If it plays none at all, every clip but a rig's states is featured. */
export const isFeatured = (state: State, track: Track): boolean =>
  state.solo ? track.clip === clipOf(state.solo) : isPlayed(track) || (!track.knob.owner && !playsAny(tracks(state)));

export const lastFrame = (state: State): number => state.timeline?.last ?? 0;

/** Frames for which a state that is played alone, and does not loop, is held before it begins again. */
const SOLO_PAUSE = 24;

/** Returns the frame after which playing stops, or goes back to the start. */
export function lastPlayedFrame(state: State): number {
  const { solo } = state;
  const then = solo && knobs(state).find(({ kind, name }) => kind === "then" && name === clipOf(solo));
  return lastFrame(state) + (then && state.looping && then.value !== solo.state ? SOLO_PAUSE : 0);
}

/** Leaves room after the end for a new key, which may then make the scene longer. */
export function farthestFrame(state: State): number {
  const last = lastFrame(state);
  if (tracks(state).length === 0 || state.timeline?.isTape) return last;
  const isUnfolded = ({ clip }: Track): boolean => !state.solo && state.unfolded.get(clipRow(clip)) === true;
  const inView = keyedOf(tracks(state)).filter((track) => isFeatured(state, track) || isUnfolded(track));
  const keyFrames = inView.flatMap(({ keys, pace }) => keys.slice(-1).map((key) => frameShowing(pace, key.at)));
  const room = last < RATE && !state.solo ? RATE : RATE / 2;
  return clamp(most([last, ...keyFrames]) + room, RATE, LAST_POSSIBLE_FRAME);
}

export function playhead(state: State): number {
  return Math.min(state.frames.get(state.scene) ?? 0, state.timeline ? farthestFrame(state) : Infinity);
}

/** There is nothing to move through if the scene has not loaded, or fails at once. */
export const canMove = ({ program, timeline }: State): boolean => program.running && timeline?.run === program.run && !timeline.broken;

/** Returns the first thing that goes wrong in the scene. */
export function failure({ timeline, pictureFailure }: State): Failure | null {
  const reported = timeline?.error ? { frame: timeline.failedAt, message: timeline.error } : null;
  return pictureFailure && pictureFailure.frame < (reported?.frame ?? Infinity) ? pictureFailure : reported;
}

/** Reports whether closing the tab would lose work. */
export const holdsOnlyCopy = (state: State): boolean => state.storageIsFull || (state.visit !== null && state.work.undo.length > 0);
