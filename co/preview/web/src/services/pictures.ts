// Fetches the scene's pictures, keeps them, and paints the one nearest to the playhead.

import { FRAME_MS, RATE } from "../model/basics.ts";
import { budget, frameToPlay, isStillWanted, nearest, type Outlook, plan, type Run, reachInPlay, surplus } from "../model/plan.ts";
import { edition, farthestFrame, lastFrame, lastPlayedFrame, playhead, type State, sceneQuery } from "../model/state.ts";
import type { Store } from "../model/store.ts";
import type { Client } from "./client.ts";
import { coalesce, sleep } from "./pacing.ts";
import { type Picture, readStills, type Still } from "./stills.ts";

const CACHE_BYTES = 300e6;
const MOST_PICTURES = 2400;
/** A playhead that has not moved for this long is at rest. */
const REST_MS = 120;
/** How long after an edit the idle fetching waits, since another usually follows. */
const SETTLE_MS = 250;
/** How much each picture counts in the running mean of their cost. */
const COST_WEIGHT = 0.1;

/** A run that is under way. Its frames are those still to come. */
interface Request extends Run {
  /** That of the edition which it was asked for. */
  cache: Map<number, Still>;
  abort: AbortController;
  /** When it was sent, or when its latest picture came. */
  heardAt: number;
  /** When it should be over, which is not known until its first picture has come. */
  dueAt: number | null;
}

export class Pictures {
  private edition = "";
  private changedAt = 0;
  private cache = new Map<number, Still>();
  /** The last picture of an edition that is out of date, which is better than none while the viewer drags. */
  private outdated: Still | null = null;
  private painted: Still | null = null;
  /** The frame of that picture, unless it is of an earlier edition. */
  private paintedFrame: number | null = null;
  private request: Request | null = null;
  private moves: { frame: number; at: number }[] = [];
  private restTimer = 0;
  private costs = { seekMs: 0, pictureMs: 5, bytes: 1e6 };

  private readonly listeners: (() => void)[] = [];
  private readonly fetchSoon = coalesce(() => this.fetchRun());

  constructor(
    private readonly store: Store,
    private readonly client: Client,
    private readonly canvas: HTMLCanvasElement,
  ) {
    store.subscribe((state, before) => this.follow(state, before));
    addEventListener("visibilitychange", this.fetchSoon);
  }

  /** The picture that is on the canvas. */
  get shown(): Picture | null {
    return pictureIn(this.painted);
  }

  /** Returns a frame's picture, if it has come and is up to date. */
  at(frame: number): Picture | null {
    return pictureIn(this.cache.get(frame));
  }

  /** Has a listener called after each picture that comes, and after each change to the page's state. */
  subscribe(listener: () => void): void {
    this.listeners.push(listener);
  }

  /** Reports whether playing has a picture near enough to a frame. */
  covers(frame: number): boolean {
    const outlook = this.outlook();
    return nearest(outlook.has, frame, reachInPlay(outlook, this.store.state.speed)) !== null;
  }

  private follow(state: State, before: State): void {
    if (state.scene !== before.scene) {
      this.canvas.width = 0;
      this.painted = this.outdated = null;
      this.costs.seekMs = 0;
    } else if (state.frames !== before.frames && !state.playing) {
      this.noteMove(playhead(state));
    }
    if (edition(state) !== this.edition) {
      this.edition = edition(state);
      this.changedAt = performance.now();
      this.cache = new Map();
      this.paintedFrame = null;
      if (state.pictureFailure) this.store.set({ pictureFailure: null });
    }
    this.dropUnwantedRequest();
    this.paint();
    this.fetchSoon();
  }

  private dropUnwantedRequest(): void {
    const { request } = this;
    if (!request || request.frames.length === 0) return;
    if (!request.idle && request.dueAt === null) return; // it gets its first picture, or a drag would show none until it rested
    const isLate = !request.idle && !this.outlook().isTape && performance.now() > (request.dueAt ?? Infinity); // its cost was guessed too low
    if (isLate || request.cache !== this.cache || !isStillWanted(request, this.outlook())) request.abort.abort();
  }

  private noteMove(frame: number): void {
    const now = performance.now();
    this.moves = [...this.moves.filter(({ at }) => now - at < 2 * REST_MS), { frame, at: now }];
    clearTimeout(this.restTimer);
    this.restTimer = setTimeout(() => {
      this.moves = [];
      this.dropUnwantedRequest();
      this.paint();
      this.fetchSoon();
    }, REST_MS);
  }

  private velocity(): number {
    const { playing, speed } = this.store.state;
    if (playing) return (speed * RATE) / 1000;
    if (this.moves.length < 3) return 0; // a click or a step
    const [first, last] = [this.moves[0], this.moves[this.moves.length - 1]];
    return (last.frame - first.frame) / Math.max(last.at - first.at, FRAME_MS);
  }

  private outlook(): Outlook {
    const { state } = this.store;
    return {
      ...this.costs,
      at: playhead(state),
      velocity: this.velocity(),
      last: state.playing ? lastPlayedFrame(state) : farthestFrame(state),
      playing: state.playing,
      looping: state.looping,
      isTape: state.timeline?.isTape ?? false,
      has: (frame) => this.cache.has(frame),
      room: Math.min(Math.max(Math.floor(CACHE_BYTES / this.costs.bytes), 8), MOST_PICTURES),
    };
  }

  private async fetchRun(): Promise<void> {
    const { state } = this.store;
    if (!state.program.running || !state.timeline || edition(state) !== this.edition) return;
    const run = plan(this.outlook());
    if (run.frames.length === 0 || (run.idle && document.hidden)) return;
    if (run.idle && performance.now() - this.changedAt < SETTLE_MS) {
      await sleep(FRAME_MS);
      return this.fetchSoon();
    }

    const request: Request = { ...run, cache: this.cache, abort: new AbortController(), heardAt: performance.now(), dueAt: null };
    const signal = AbortSignal.any([request.abort.signal, this.client.whileInScene]);
    this.request = request;
    const answer = await this.client.ask(
      { get: "frames", frames: run.frames.join(), idle: String(run.idle) },
      new URLSearchParams(sceneQuery(state)),
      (response) => readStills(response, (frame, still) => signal.aborted || this.receive(request, frame, still)),
      signal,
    );
    this.request = null;
    if (answer.kind === "refusal") for (const frame of run.frames) this.receive(request, frame, answer.why);
    this.fetchSoon();
  }

  private receive(request: Request, frame: number, still: Still): void {
    this.noteCosts(request, frame, still);
    request.frames = request.frames.filter((other) => other !== frame);
    if (request.cache === this.cache) this.keep(frame, still);
    else this.outdated = still;
    this.dropUnwantedRequest();
    this.paint();
  }

  private noteCosts(request: Request, frame: number, still: Still): void {
    const { costs } = this;
    const now = performance.now();
    const ms = now - request.heardAt;
    request.heardAt = now;
    if (request.dueAt !== null) costs.pictureMs += COST_WEIGHT * (ms - costs.pictureMs);
    else if (frame >= playhead(this.store.state) / 2) costs.seekMs = ms; // a seek to far earlier says little of one to here
    request.dueAt ??= now + budget(this.outlook()).ms;
    if (typeof still !== "string") costs.bytes = still.pixels.data.length;
  }

  private keep(frame: number, still: Still): void {
    const { state } = this.store;
    for (const old of surplus([...this.cache.keys()], this.outlook())) this.cache.delete(old);
    this.cache.set(frame, still);
    if (typeof still === "string" && frame <= lastFrame(state) && frame < (state.pictureFailure?.frame ?? Infinity)) {
      this.store.set({ pictureFailure: { frame, message: still } });
    }
  }

  private frameToPaint(): number | null {
    const { state } = this.store;
    const has = (frame: number): boolean => this.cache.has(frame);
    if (this.cache.size === 0) return null;
    return state.playing ? frameToPlay(has, playhead(state), this.paintedFrame) : nearest(has, playhead(state), farthestFrame(state) + 1);
  }

  private paint(): void {
    const { cache, canvas } = this;
    const { state } = this.store;
    const frame = this.frameToPaint();
    const still = frame === null ? this.outdated : (cache.get(frame) ?? null);
    this.outdated = null;
    if (still !== null && still !== this.painted) {
      draw(canvas, still);
      this.painted = still;
      this.paintedFrame = frame;
      canvas.dataset.frame = String(frame);
    }
    // The style sheet fades a picture that stays out of date.
    const isMoving = this.velocity() !== 0 && cache.size > 0;
    canvas.classList.toggle("stale", !isMoving && cache.get(playhead(state)) !== this.painted);
    for (const listener of this.listeners) listener();
  }
}

const pictureIn = (still: Still | null | undefined): Picture | null => (typeof still === "object" ? still : null);

/** A failure clears the canvas. */
function draw(canvas: HTMLCanvasElement, still: Still): void {
  const pen = canvas.getContext("2d");
  if (typeof still === "string") {
    pen?.clearRect(0, 0, canvas.width, canvas.height);
    return;
  }
  const { width, height } = still.pixels;
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  pen?.putImageData(still.pixels, 0, 0);
}
