// Fetches the scene's pictures, keeps them, and paints the one nearest to the playhead.

import { FRAME_MS, RATE } from "../model/basics.ts";
import { budget, nearest, type Outlook, plan, type Run, stride, surplus } from "../model/plan.ts";
import { edition, farthestFrame, lastFrame, playhead, type State, take } from "../model/state.ts";
import type { Store } from "../model/store.ts";
import type { Client } from "./client.ts";
import { coalesce, sleep } from "./pacing.ts";

const CACHE_BYTES = 300e6;
const MOST_PICTURES = 2400;
/** A playhead that has not moved for this long is at rest. */
const REST_MS = 120;
/** How long after an edit the idle fetching waits, since another usually follows. */
const SETTLE_MS = 250;
const IDLE_RUN_MS = 200;

/** A frame's PNG file, or the text of its failure. */
type Still = Blob | string;

export class Pictures {
  private edition = "";
  private changedAt = 0;
  private cache = new Map<number, Still>();
  /** The last picture of an edition that is out of date, which is better than none while the viewer drags. */
  private latecomer: Still | null = null;
  private shown: Still | null = null;
  private request: { run: Run; abort: AbortController } | null = null;
  private moves: { frame: number; at: number }[] = [];
  private restTimer = 0;
  private costs = { seekMs: 0, pictureMs: 5, bytes: 1e6 };

  private readonly fetchSoon = coalesce(() => this.fetchRun());
  private readonly paintSoon = coalesce(() => this.paint());

  constructor(
    private readonly store: Store,
    private readonly client: Client,
    private readonly canvas: HTMLCanvasElement,
  ) {
    store.subscribe((state, before) => this.follow(state, before));
    addEventListener("visibilitychange", this.fetchSoon);
  }

  /** Reports whether playing has a picture near enough to a frame. */
  covers(frame: number): boolean {
    const outlook = this.outlook();
    return nearest(outlook.has, frame, Math.ceil(stride(outlook) * Math.max(this.store.state.speed, 1)) + 1) !== null;
  }

  private follow(state: State, before: State): void {
    if (state.scene !== before.scene) {
      this.canvas.width = 0;
      this.shown = this.latecomer = null;
      this.costs.seekMs = 0;
    } else if (state.frames !== before.frames && !state.playing) {
      this.noteMove(playhead(state));
    }
    if (edition(state) !== this.edition) {
      this.edition = edition(state);
      this.changedAt = performance.now();
      this.cache = new Map();
      if (state.pictureFailure) this.store.set({ pictureFailure: null });
      // A single picture is never dropped for a newer edit, or a drag would show none until it rested.
      if (this.request && (this.request.run.idle || this.request.run.frames.length > 1)) this.request.abort.abort();
    }
    if (this.request?.run.idle && !this.request.run.frames.includes(playhead(state)) && !this.cache.has(playhead(state)))
      this.request.abort.abort();
    this.markStale();
    this.paintSoon();
    this.fetchSoon();
  }

  private noteMove(frame: number): void {
    const now = performance.now();
    this.moves = [...this.moves.filter(({ at }) => now - at < 2 * REST_MS), { frame, at: now }];
    clearTimeout(this.restTimer);
    this.restTimer = setTimeout(() => {
      this.moves = [];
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
      last: state.playing ? lastFrame(state) : farthestFrame(state),
      playing: state.playing,
      looping: state.looping,
      has: (frame) => this.cache.has(frame),
      room: Math.min(Math.max(Math.floor(CACHE_BYTES / this.costs.bytes), 8), MOST_PICTURES),
    };
  }

  private async fetchRun(): Promise<void> {
    const { state } = this.store;
    if (!state.program.running || !state.timeline || edition(state) !== this.edition) return;
    const outlook = this.outlook();
    const run = plan(outlook);
    if (run.frames.length === 0 || (run.idle && document.hidden)) return;
    if (run.idle && performance.now() - this.changedAt < SETTLE_MS) {
      await sleep(FRAME_MS);
      return this.fetchSoon();
    }

    const { cache } = this;
    const began = performance.now();
    this.request = { run, abort: new AbortController() };
    const signal = AbortSignal.any([this.request.abort.signal, this.client.whileInScene]);
    const within = run.idle ? IDLE_RUN_MS + outlook.seekMs : budget(outlook).ms; // in case the costs were guessed too low
    const answer = await this.client.ask(
      { get: "frames", frames: run.frames.join(), idle: String(run.idle), within: String(Math.ceil(within)) },
      new URLSearchParams(take(state)),
      (response) => response.formData(),
      signal,
    );
    this.request = null;
    if (answer.kind !== "dropped") {
      const stills =
        answer.kind === "reply"
          ? this.readRun(answer.body, performance.now() - began)
          : run.frames.map((frame): [number, Still] => [frame, answer.why]);
      if (cache === this.cache) this.keep(stills);
      else this.latecomer = stills[0][1];
    }
    this.paintSoon();
    this.fetchSoon();
  }

  private readRun(form: FormData, ms: number): [number, Still][] {
    const stills = [...form].filter(([name]) => name !== "seeking").map(([name, still]): [number, Still] => [Number(name), still]);
    const [, picture] = stills[0];
    this.costs.seekMs = Number(form.get("seeking"));
    const weight = stills.length / (stills.length + 4); // a short run says little
    this.costs.pictureMs += weight * ((ms - this.costs.seekMs) / stills.length - this.costs.pictureMs);
    if (typeof picture !== "string") this.costs.bytes = picture.size;
    return stills;
  }

  private keep(stills: [number, Still][]): void {
    for (const [frame, still] of stills) {
      this.cache.set(frame, still);
      if (
        typeof still === "string" &&
        frame <= lastFrame(this.store.state) &&
        frame < (this.store.state.pictureFailure?.frame ?? Infinity)
      ) {
        this.store.set({ pictureFailure: { frame, message: still } });
      }
    }
    const isNew = new Set(stills.map(([frame]) => frame));
    for (const frame of surplus([...this.cache.keys()], this.outlook())) if (!isNew.has(frame)) this.cache.delete(frame);
  }

  private async paint(): Promise<void> {
    const { scene } = this.store.state;
    const { cache, canvas } = this;
    const frame =
      cache.size === 0 ? null : nearest((one) => cache.has(one), playhead(this.store.state), farthestFrame(this.store.state) + 1);
    const still = frame === null ? this.latecomer : (cache.get(frame) ?? null);
    this.latecomer = null;
    if (still !== null && still !== this.shown) {
      const picture = typeof still === "string" ? null : await createImageBitmap(still).catch(() => null);
      if (this.store.state.scene !== scene) return picture?.close();
      draw(canvas, picture);
      this.shown = still;
      canvas.dataset.frame = String(frame);
    }
    this.markStale();
  }

  /** The style sheet fades a picture that stays out of date. */
  private markStale(): void {
    const isMoving = this.velocity() !== 0 && this.cache.size > 0;
    this.canvas.classList.toggle("stale", !isMoving && this.cache.get(playhead(this.store.state)) !== this.shown);
  }
}

/** Clears the canvas if it is given no picture. */
function draw(canvas: HTMLCanvasElement, picture: ImageBitmap | null): void {
  if (picture && (canvas.width !== picture.width || canvas.height !== picture.height)) {
    canvas.width = picture.width;
    canvas.height = picture.height;
  }
  const pen = canvas.getContext("2d");
  pen?.clearRect(0, 0, canvas.width, canvas.height);
  if (picture) pen?.drawImage(picture, 0, 0);
  picture?.close();
}
