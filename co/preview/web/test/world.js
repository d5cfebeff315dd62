// A browser and a program with nothing real in them, in which the page's own store, commands and saving run.

import { Store } from "../src/model/store.ts";
import { Saver } from "../src/services/saving.ts";

export class FakeStorage {
  items = new Map();
  isFull = false;
  get length() {
    return this.items.size;
  }
  key(i) {
    return [...this.items.keys()][i] ?? null;
  }
  getItem(key) {
    return this.items.get(key) ?? null;
  }
  setItem(key, text) {
    if (this.isFull) throw new Error("QuotaExceededError");
    this.items.set(key, text);
  }
  removeItem(key) {
    this.items.delete(key);
  }
}

/** Keeps and saves a file by the rules of sheetfile.go. */
export class FakeProgram {
  condition = "sound";
  failuresOn = () => [];
  constructor(values, knobs = [], path = "/game/sheet.json") {
    Object.assign(this, { values, knobs, path, lastRead: null });
  }
  sheet() {
    if (this.condition === "sound") this.lastRead = { ...this.values };
    const version = `${this.condition} ${JSON.stringify(this.values)}`;
    return {
      path: this.path,
      version,
      values: this.lastRead,
      missing: this.condition === "missing",
      error: this.condition === "broken" ? "line 1" : "",
    };
  }
  restart() {
    this.lastRead = null;
  }
  survey(parameters) {
    const failures = this.failuresOn({ ...this.values, ...Object.fromEntries(parameters) });
    return { knobs: this.knobs, failures, complete: failures.length === 0 };
  }
  save(edits, expect) {
    if (this.condition === "missing" && expect === "none") Object.assign(this, { condition: "sound", values: {} });
    const clashes = Object.entries(edits).some(([name, { value, base }]) => ![value, base].includes(this.values[name] ?? null));
    if (this.condition !== "sound" || clashes) return { kind: "refusal", why: "refused" };
    const merged = { ...this.values, ...Object.fromEntries(Object.entries(edits).map(([name, { value }]) => [name, value])) };
    this.values = Object.fromEntries(Object.entries(merged).filter(([, value]) => value !== null));
    return { kind: "reply", body: this.sheet() };
  }
}

export const settled = () => new Promise((done) => setImmediate(done));

export class Tab {
  store = new Store();
  constructor(program, local, session = new FakeStorage(), page = "/") {
    Object.assign(this, { program, local, session });
    this.store.open(local, session, program.sheet(), page);
    this.store.set({ scene: "Menu", program: { run: "1", scenes: ["Menu"], running: true, stuck: "" } });
    this.saver = new Saver(this.store, {
      ask: async ({ expect }, body) => program.save(JSON.parse(body), expect),
      get: async (_what, parameters) => program.survey(parameters),
    });
  }
  get work() {
    return this.store.state.work;
  }
  get visitID() {
    return this.store.state.visit;
  }
  edit(name, value) {
    this.store.set({ values: new Map([[name, value]]) });
  }
  /** Does what the poll does. */
  catchUp() {
    this.store.takeFile(this.program.sheet());
    return this;
  }
  async save() {
    this.saver.save();
    await settled();
  }
  visit(values, id = "1") {
    this.store.beginVisit(id, new Map(Object.entries(values)));
    return this;
  }
  reload() {
    const tab = new Tab(this.program, this.local, this.session);
    if (this.visitID !== null) tab.store.resumeVisit(this.visitID);
    return tab;
  }
}

export const numberKnob = (name, low = 0, high = 1e9) => ({
  key: `number.${name}`,
  kind: "number",
  name,
  default: "0",
  value: "0",
  low,
  high,
});

/** Reads pairs of a frame and the clip's milliseconds then. */
export const play = (text) => text.split(" ").map((pair) => pair.split(":").map(Number));

/** Returns the knobs of a clip. A track is [its keys in the code, what it holds, its limits]. */
export function clipKnobs(clip, tracks, saved = {}) {
  return Object.entries({ "(lasts)": ["", "cue"], ...tracks }).map(([name, [keys, holds = "number", limits]]) => {
    const key = `track.${clip}:${name}`;
    return { key, kind: "track", name: clip, default: keys, value: saved[key] ?? keys, track: { name, holds, rest: 0, ...limits } };
  });
}

export function showTimeline(tab, knobs, plays = []) {
  tab.store.set({ timeline: { run: "1", last: 120, knobs, plays, activity: {}, work: tab.work } });
}

/** Returns a tab whose scene has the clip "c", and any other knobs that are given. */
export function tabWithClip(tracks, { pace = [], others = [], nested = null, saved = {}, knobs = [] } = {}) {
  const tab = new Tab(new FakeProgram(saved), new FakeStorage());
  showTimeline(tab, [...clipKnobs("c", tracks, saved), ...knobs], [{ clip: "c", first: pace, others, nested }]);
  return tab;
}

/** Returns numbers from 0 to under 1 that a seed fixes. */
export function seeded(seed) {
  let state = seed * 7919 + 1;
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
}
