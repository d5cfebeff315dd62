// Decides which pictures to ask for. The program replays from 0 for every request, so a request costs a seek, and then
// a little for each picture, which come in order as they are drawn. The plan is to have a picture there before the playhead is.

import { clamp, FRAME_MS } from "./basics.ts";

export interface Outlook {
  at: number;
  /** Frames a millisecond: negative when going back, and 0 at rest. */
  velocity: number;
  /** The last frame that the playhead can come to. */
  last: number;
  playing: boolean;
  looping: boolean;
  /** The program keeps the replay of a tape open, so a later frame is cheap, and an earlier one costs a seek from 0. */
  isTape: boolean;
  has(frame: number): boolean;
  /** How many pictures can be kept. */
  room: number;
  /** The time to a run's first picture, and from each to the next. */
  seekMs: number;
  pictureMs: number;
}

export interface Run {
  frames: number[];
  /** Nothing waits for an idle run, so it gives way to any other. */
  idle: boolean;
}

const NEIGHBOURS = 12;

/** Returns the nearest frame within a reach that has a picture. A tie goes to the earlier. */
export function nearest(has: (frame: number) => boolean, at: number, reach: number): number | null {
  for (let distance = 0; distance <= reach; distance++) {
    if (has(at - distance)) return at - distance;
    if (has(at + distance)) return at + distance;
  }
  return null;
}

/**
 * Returns the frame to paint while playing, or null to leave the one that is shown. It is the latest that the playhead has come to.
 * The nearest could be ahead, and the picture would then go back when a nearer one came, which looks like a fault in the motion.
 */
export function frameToPlay(has: (frame: number) => boolean, at: number, shown: number | null): number | null {
  const earliest = shown !== null && shown <= at ? shown + 1 : 0;
  for (let frame = at; frame >= earliest; frame--) if (has(frame)) return frame;
  return null;
}

/**
 * A request should take some times as long as its seek, or seeking is all that the program does.
 * Going back it is short, since the picture that is needed first is drawn last.
 */
export function budget({ playing, velocity, seekMs, pictureMs }: Outlook): { ms: number; count: number } {
  const ms = velocity < 0 ? clamp(1.7 * seekMs, 140, 1500) : clamp((playing ? 4 : 3) * seekMs, 300, 2500);
  const count = clamp(Math.floor((ms - seekMs) / pictureMs), 3, 120);
  return { ms: Math.max(ms, seekMs + count * pictureMs), count };
}

/** Returns how many of the screen's frames must share a picture, if the program is to keep up. */
export function stride(outlook: Outlook): number {
  const { ms, count } = budget(outlook);
  const share = Math.max((1.2 * ms) / FRAME_MS / count, 1);
  return outlook.playing ? Math.ceil(share) : share; // playing needs an even beat, and a pointer all that can be had
}

/**
 * Returns how far from the playhead the nearest picture may be, for playing to go on.
 * A tape plays through the gaps that an earlier, longer stride has left, since to fill one would cost a seek from 0.
 */
export function reachInPlay(outlook: Outlook, speed: number): number {
  const reach = Math.ceil(stride(outlook) * Math.max(speed, 1)) + 1;
  return outlook.isTape ? Math.max(reach, NEIGHBOURS) : reach;
}

/** Returns every nth frame that the playhead is expected to show, between two times from now. */
function path({ at, velocity, last, playing, looping }: Outlook, fromMs: number, toMs: number, nth: number): number[] {
  const frames = new Set<number>();
  for (let ms = fromMs; ms <= toMs; ms += nth * FRAME_MS) {
    const frame = Math.round(at + velocity * ms);
    frames.add(playing && looping ? frame % (last + 1) : clamp(frame, 0, last));
  }
  return [...frames];
}

/** Returns how far from a frame a picture may be and stand for it, if the playhead is to show every nth. */
const reachOf = ({ velocity }: Outlook, nth: number): number => Math.floor((nth * Math.abs(velocity) * FRAME_MS) / 2);

/** Returns how long it will be until a new run's pictures are of use. Playing waits for them, but a pointer does not. */
function leadMs(outlook: Outlook): number {
  if (outlook.playing) return 0;
  return outlook.velocity > 0 ? outlook.seekMs : budget(outlook).ms;
}

function movingRun(outlook: Outlook): number[] {
  const { ms, count } = budget(outlook);
  const nth = stride(outlook);
  const lacking = (every: number, fromMs: number): number[] =>
    path(outlook, fromMs, 3 * ms, every).filter((frame) => nearest(outlook.has, frame, reachOf(outlook, every)) === null);
  const needed = lacking(nth, leadMs(outlook));
  const isBehind = nearest(outlook.has, outlook.at, Math.abs(outlook.velocity) * FRAME_MS * (outlook.playing ? nth : 4 * nth)) === null;
  if (isBehind) needed.unshift(outlook.at);
  // A run is worth its seek only if it is long, so a gap that is still far off is left to grow.
  if (isBehind || needed.length >= count / 2 || lacking(nth, 2 * ms).length < needed.length) return needed.slice(0, count);
  return [...new Set([...needed, ...lacking(1, ms)])].slice(0, count); // with time to spare, fill in what was dropped
}

/** Returns the step of the frames that are kept all over the scene, so that a jump to anywhere has a picture near it. */
export const coarseStep = (last: number, room: number): number => Math.ceil((last + 1) / Math.min(room / 4, 120));

/** Works outward from the playhead, and from coarse to fine. */
function idleRun(outlook: Outlook): number[] {
  const { at, last, room, has } = outlook;
  const coarse = coarseStep(last, room);
  const count = Math.max(budget(outlook).count, 2 * NEIGHBOURS);
  const levels = [
    { reach: Math.min(count / 2, room / 3), step: 1 },
    { reach: last, step: coarse },
    { reach: room / 3, step: 4 },
    { reach: last < room ? last : room / 8, step: 1 },
  ];
  for (const { reach, step } of levels) {
    const frames: number[] = [];
    for (let frame = Math.ceil(Math.max(at - reach, 0) / step) * step; frame <= Math.min(at + reach, last); frame += step) {
      if (!has(frame)) frames.push(frame);
    }
    if (frames.length > 0) return frames.sort((a, b) => Math.abs(a - at) - Math.abs(b - at)).slice(0, count);
  }
  return [];
}

/** Returns the step between the frames of a run that plays a tape. */
const tapeStep = (outlook: Outlook): number => Math.ceil(stride(outlook) * Math.max(outlook.velocity * FRAME_MS, 1));

/** Returns the longest gap between pictures that playing a tape goes through. */
const tapeGap = (outlook: Outlook): number => Math.max(tapeStep(outlook), NEIGHBOURS);

/** Asks only for what is needed now, and never for a frame before one that it has just had. */
function tapeRun(outlook: Outlook): number[] {
  const { at, last, has, playing } = outlook;
  const frames: number[] = [];
  if (!playing) {
    // The frames just before a new place are on the way there, and make a step back free.
    for (let frame = at; frame >= Math.max(at - NEIGHBOURS, 0) && !has(frame); frame--) frames.unshift(frame);
    return frames;
  }
  const step = tapeStep(outlook);
  const [count, horizon] = [budget(outlook).count, at + (budget(outlook).count * step) / 2];
  const gap = tapeGap(outlook);
  let first = at;
  for (let frame = at - step; frame <= first + gap && first <= horizon; frame++) if (has(frame)) first = Math.max(frame + 1, at);
  for (let frame = first; first <= horizon && frame <= last && frames.length < count; frame += step) frames.push(frame);
  return frames;
}

export function plan(outlook: Outlook): Run {
  if (outlook.isTape) return { frames: tapeRun(outlook), idle: false };
  if (outlook.velocity !== 0) return { frames: movingRun(outlook), idle: false };
  return outlook.has(outlook.at) ? { frames: idleRun(outlook), idle: true } : { frames: [outlook.at], idle: false };
}

/** The program draws ahead of what has arrived. So a run is dropped only once the playhead has left it, or the next would go back. */
function isWantedOfTape(frames: number[], outlook: Outlook): boolean {
  const { at, playing, has } = outlook;
  if (!playing) return frames.includes(at);
  const isOnItsWay = nearest((frame) => has(frame) || frame === frames[0], at, tapeGap(outlook)) !== null;
  return isOnItsWay && at <= frames[frames.length - 1];
}

/** Reports whether to go on with a run, given its frames that are still to come, or to make way for another. */
export function isStillWanted({ frames, idle }: Run, outlook: Outlook): boolean {
  if (outlook.isTape) return isWantedOfTape(frames, outlook);
  const toCome = new Set(frames);
  const nth = stride(outlook);
  const isNear = (has: Outlook["has"], frame: number): boolean => nearest(has, frame, reachOf(outlook, nth)) !== null;
  if (idle || outlook.velocity === 0) {
    const willHave = (frame: number): boolean => outlook.has(frame) || toCome.has(frame);
    return path(outlook, 0, 2 * outlook.seekMs, nth).every((frame) => isNear(willHave, frame));
  }
  return path(outlook, 0, 3 * budget(outlook).ms, nth).some((frame) => isNear((one) => toCome.has(one), frame));
}

/** Returns the frames to forget, so that the rest fit. */
export function surplus(kept: number[], { at, last, room, playing }: Outlook): number[] {
  const coarse = coarseStep(last, room);
  const distance = (frame: number): number =>
    frame % coarse === 0 ? 0 : playing ? (frame - at + last + 1) % (last + 1) : Math.abs(frame - at);
  return kept.length <= room ? [] : kept.toSorted((a, b) => distance(a) - distance(b)).slice(Math.floor(room));
}
