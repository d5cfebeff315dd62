// Seeded runs of all that can happen to the drafts of people who share a file.
// Half of the values are new, so that it can be told where they go. The rest are from a small pool, so that edits agree.

import assert from "node:assert/strict";
import { test } from "node:test";
import { acceptOffers, declineOffers, keepMine, moveValues, revert } from "../src/commands/knobs.ts";
import { setPose } from "../src/commands/pose.ts";
import { setNext } from "../src/commands/rigs.ts";
import { clashingNames, isUnsaved, openOffers, savedValue, tunedValue } from "../src/model/work.ts";
import { clipKnobs, FakeProgram, FakeStorage, numberKnob, seeded, showTimeline, Tab } from "./world.js";

const [REST_X, THEN, TRACK_X, TRACK_Y, RENAMED] = [
  "number.popup/icon/x",
  "then.popup/open",
  "track.popup/open:icon/x",
  "track.popup/open:icon/y",
  "number.old",
];
const NAMES = ["number.a", REST_X, THEN, TRACK_X, TRACK_Y];
const ICON = { rig: { name: "popup", parts: [{ name: "icon", parent: "" }], states: ["open"] }, part: { name: "icon", parent: "" } };
const owned = (state) => (knob) => ({ ...knob, owner: { rig: "popup", state, part: "icon" } });
const KNOBS = [
  numberKnob("a"),
  owned("")(numberKnob("popup/icon/x")),
  ...[{ key: THEN, kind: "then", name: "popup/open", default: "" }, ...clipKnobs("popup/open", { "icon/x": [""], "icon/y": [""] })].map(
    owned("open"),
  ),
];

const pair = (name, value) => JSON.stringify([name, value]);

/** Someone with a browser of their own, and what the test knows that they may expect. */
class Person {
  local = new FakeStorage();
  /** The names and values that must stay in their draft. */
  owed = new Set();
  /** The names that they have acted on since the page last showed them as saved. Save may write no others. */
  pending = new Set();
  /** The names and values that they have knowingly gone against. Save may replace no others. */
  known = new Set();
}

class Run {
  program = new FakeProgram({ "number.a": "1", [THEN]: "open", [RENAMED]: "3" }, KNOBS);
  branch = { "number.a": "2" };
  tabs = [];
  count = 10;
  /** For each tab's session, the names and values that it has put in the draft. */
  made = new Map();

  constructor(seed, people) {
    this.random = seeded(seed);
    this.people = Array.from({ length: people }, () => new Person());
    for (const person of this.people) this.open(person);
  }
  pick(list) {
    return list[Math.floor(this.random() * list.length)];
  }
  number() {
    return this.random() < 0.5 ? this.count++ : this.pick([1, 2]);
  }
  valueFor(name) {
    const n = this.number();
    return name === THEN ? (["", "open"][n - 1] ?? `state ${n}`) : name.startsWith("track.") ? `0:${n}:Linear` : String(n);
  }
  personOf(tab) {
    return this.people.find(({ local }) => local === tab.local);
  }
  madeBy(tab) {
    if (!this.made.has(tab.session)) this.made.set(tab.session, new Set());
    return this.made.get(tab.session);
  }
  open(person) {
    this.tabs.push(new Tab(this.program, person.local));
    return this.look(this.tabs.at(-1));
  }
  /** Brings a tab up to date, and notes what it then shows as saved. */
  look(tab) {
    const { work } = tab.catchUp();
    const knobs = KNOBS.map((knob) => ({ ...knob, value: tunedValue(work, knob.key) ?? knob.default }));
    showTimeline(tab, knobs);
    tab.store.set({ solo: { rig: "popup", state: "open", held: 0 } });
    const { pending } = this.personOf(tab);
    if (tab.visitID === null) for (const name of pending) if (!isUnsaved(work, name)) pending.delete(name);
    return tab;
  }
  /** Returns a person's stored draft, without opening a tab on it. */
  draftOf({ local }) {
    const items = (kind) =>
      [...local.items].flatMap(([key, text]) => (key.includes(`" ${kind} `) ? [[key.split(`" ${kind} `)[1], JSON.parse(text)]] : []));
    return { edits: new Map(items("edit")), offers: items("offer").map(([, offer]) => offer) };
  }
  /** Notes that a viewer replaces the values of some names on purpose. */
  replace(tab, names, act) {
    const [before, person] = [tab.work, this.personOf(tab)];
    act();
    for (const name of typeof names === "function" ? names(before) : names) {
      if (!clashingNames(before).includes(name)) person.known.add(pair(name, savedValue(before, name)));
      if (tab.visitID !== null) continue;
      person.owed.delete(pair(name, tunedValue(before, name)));
      this.wants(tab, name, tunedValue(tab.work, name), tab.work.edits.has(name));
    }
  }
  wants(tab, name, value, isOwed) {
    const person = this.personOf(tab);
    person.pending.add(name);
    for (const set of [person.known, this.madeBy(tab), ...(isOwed ? [person.owed] : [])]) set.add(pair(name, value));
  }
  /** Is `replace` for a choice that is made with the file's value in view. */
  overrule(tab, name, command) {
    this.personOf(tab).known.add(pair(name, savedValue(tab.work, name)));
    this.replace(tab, [name], () => tab.store.run(command));
  }
  drag(tab) {
    const [from, gesture] = [tab.store.state, {}];
    const moment = { state: "open", at: this.pick([0, 100]) };
    for (const _move of [1, 2]) tab.store.run(() => setPose(ICON, moment, { x: this.number(), y: this.number() })(from), gesture);
    return gesture;
  }

  /** What one person does in one tab. */
  ownMoves = {
    edit: (tab, name) => this.replace(this.look(tab), [name], () => tab.edit(name, this.valueFor(name))),
    editAgain: (tab, name) => this.ownMoves.edit(tab, name),
    reset: (tab, name) => this.replace(this.look(tab), [name], () => tab.edit(name, null)),
    revert: (tab, name) => this.overrule(this.look(tab), name, revert([name])),
    dragAPart: (tab) => this.replace(this.look(tab), [TRACK_X, TRACK_Y], () => this.drag(tab)),
    dragTheRestPose: (tab) =>
      this.replace(this.look(tab), [REST_X], () => tab.store.run(setPose(ICON, { state: "", at: 0 }, { x: this.number() }))),
    cancelADrag: (tab) => {
      const { edits, offers, undo, redo } = this.look(tab).work;
      tab.store.cancel(this.drag(tab));
      assert.deepEqual([tab.work.edits, new Set(tab.work.offers), tab.work.undo, tab.work.redo], [edits, new Set(offers), undo, redo]);
    },
    chooseWhatFollows: (tab) => this.replace(this.look(tab), [THEN], () => tab.store.run(setNext(this.valueFor(THEN)))),
    moveAnUnusedValue: (tab) => {
      if (tunedValue(this.look(tab).work, RENAMED) === null) return;
      this.replace(tab, [RENAMED, REST_X], () => tab.store.run(moveValues({ to: REST_X, pairs: [[RENAMED, REST_X]] })));
    },
    undo: (tab) => this.travel(tab, "undo"),
    undoAgain: (tab) => this.travel(tab, "undo"),
    redo: (tab) => this.travel(tab, "redo"),
    save: (tab) => this.save(tab),
    saveUpToDate: (tab) => this.save(this.look(tab)),
    reload: (tab) => {
      const before = this.look(tab).work;
      this.tabs[this.tabs.indexOf(tab)] = this.look(tab.reload());
      const again = this.tabs.find(({ session }) => session === tab.session);
      assert.deepEqual([again.visitID, again.work.edits], [tab.visitID, before.edits], "a draft or a visit survives a reload");
    },
    restart: () => this.program.restart(),
    damageFile: () => {
      this.program.condition = this.pick(["broken", "missing", "sound"]);
    },
    mendFile: () => {
      this.program.condition = "sound";
    },
    remakeFile: async (tab) => {
      const { file, edits } = this.look(tab).work;
      if (file.trouble !== "gone" || tab.visitID !== null) return;
      const holding = this.pick(["nothing", "its last values"]);
      await tab.saver.remakeFile(holding);
      for (const name of holding === "nothing" ? [...Object.keys(file.values), ...edits.keys()] : []) this.wants(tab, name, null, false);
      this.look(tab);
    },
  };

  moves = {
    ...this.ownMoves,
    editWithAStaleFile: (tab, name) => {
      tab.store.syncDraft();
      this.replace(tab, [name], () => tab.edit(name, this.valueFor(name)));
    },
    agreeWithSomeone: (tab, name) => {
      const value = this.draftOf(this.pick(this.people)).edits.get(name)?.value;
      if (value !== undefined) this.replace(this.look(tab), [name], () => tab.edit(name, value));
    },
    look: (tab) => this.look(tab),
    keepMine: (tab) => {
      const name = this.pick(clashingNames(this.look(tab).work));
      if (name && tab.visitID === null) this.overrule(tab, name, keepMine([name]));
    },
    answerOffer: (tab) => {
      const offer = this.pick(openOffers(this.look(tab).work));
      if (!offer) return;
      if (tab.visitID === null) this.personOf(tab).owed.delete(pair(offer.name, offer.value));
      if (this.random() < 0.5) this.replace(tab, [offer.name], () => tab.store.run(acceptOffers([offer])));
      else tab.store.run(declineOffers([offer]));
    },
    openBookmark: () => this.open(this.pick(this.people)),
    openLink: (_, name) => {
      const tab = this.open(this.pick(this.people));
      this.personOf(tab).known.add(pair(name, savedValue(tab.work, name)));
      tab.visit(this.random() < 0.2 ? {} : { [name]: this.valueFor(name), "number.typo": "1" });
    },
    takeIn: async (tab) => {
      if (tab.visitID === null) return;
      const edits = [...this.look(tab).work.edits].filter(([name]) => name !== "number.typo");
      const person = this.personOf(tab);
      // The link replaces an edit that shows as saved, as it would the file's value.
      for (const [name] of edits) if (!tab.work.file.trouble) person.owed.delete(pair(name, savedValue(tab.work, name)));
      await tab.saver.takeInVisit();
      for (const [name, { value }] of edits) this.wants(tab, name, value, NAMES.includes(name) && value !== savedValue(tab.work, name));
      this.look(tab);
    },
    close: (tab) => {
      this.tabs = this.tabs.filter((other) => other !== tab);
      if (this.tabs.length === 0) this.moves.openBookmark();
    },
    changeFile: (_, name) => {
      this.program.values = { ...this.program.values, [name]: this.valueFor(name) };
    },
    fileAgreesAndChangesBack: async (tab) => {
      const [name, edit] = this.pick([...this.look(tab).work.edits]) ?? [];
      if (!edit || edit.value === null) return;
      const { values } = this.program;
      this.program.values = { ...values, [name]: edit.value };
      this.look(tab);
      this.program.values = values;
      await this.save(this.look(tab));
    },
    checkOut: () => {
      [this.branch, this.program.values] = [this.program.values, this.branch];
    },
  };

  travel(tab, direction) {
    const step = this.look(tab).work[direction].at(-1);
    const changed = (before) =>
      Object.keys(step?.after.slots ?? {}).filter((name) => tunedValue(before, name) === step.after.slots[name].value);
    const [before, made] = [tab.work, new Set(this.madeBy(tab))];
    this.replace(tab, changed, () => tab.store.travel(direction));
    if (tab.visitID !== null) return;
    for (const { name, value } of step?.after.offers ?? []) this.personOf(tab).owed.delete(pair(name, value));
    for (const name of [...NAMES, RENAMED]) {
      const value = tunedValue(before, name);
      if (value !== tunedValue(tab.work, name))
        assert.ok(made.has(pair(name, value)), `${direction} took back ${name}=${value}, which is someone else's`);
    }
  }

  async save(tab) {
    const person = this.personOf(tab);
    const [{ values, condition }, { edits }] = [this.program, this.draftOf(person)];
    await tab.save();
    const [before, after] = [condition === "missing" ? {} : values, this.program.values];
    if (after === values) return;
    for (const name of Object.keys({ ...before, ...after })) {
      const [old, now] = [before[name] ?? null, after[name] ?? null];
      if (old === now) continue;
      assert.ok(tab.visitID === null && person.pending.has(name), `Save wrote ${name}, which the page had shown as saved`);
      assert.ok(person.known.has(pair(name, old)), `Save replaced ${name}=${old} unasked`);
      assert.equal(now, edits.get(name)?.value, "Save wrote what the draft did not hold");
    }
    for (const name of [...NAMES, RENAMED]) person.owed.delete(pair(name, after[name] ?? null));
    this.look(tab);
  }

  checkNothingIsLost() {
    for (const person of this.people) {
      const { edits, offers } = this.draftOf(person);
      const held = [...[...edits].map(([name, { value }]) => pair(name, value)), ...offers.map(({ name, value }) => pair(name, value))];
      for (const owed of person.owed) assert.ok(held.includes(owed), `${owed} is lost`);
    }
  }
}

async function eachRun(people, movesOf, check) {
  for (let seed = 1; seed <= Number(process.env.SEEDS ?? 60); seed++) {
    const run = new Run(seed, people);
    const [moves, log] = [movesOf(run), []];
    try {
      for (let i = 0; i < 80; i++) {
        const [move, tab, name] = [run.pick(Object.keys(moves)), run.pick(run.tabs), run.pick(NAMES)];
        log.push(`${move} by ${run.people.indexOf(run.personOf(tab))} in tab ${run.tabs.indexOf(tab)} ${name} (next value ${run.count})`);
        await moves[move](tab, name);
        run.checkNothingIsLost();
        check(run);
      }
    } catch (failure) {
      throw new Error(`seed ${seed}: ${failure.message}\n${log.join("\n")}`, { cause: failure });
    }
  }
}

test("no edit is lost without its owner's say, and Save writes only what they changed, over what they have seen", () =>
  eachRun(
    2,
    (run) => run.moves,
    () => {},
  ));

test("one person in one tab is never told that someone else has changed a value", () =>
  eachRun(
    1,
    (run) => run.ownMoves,
    ({ tabs: [{ work }] }) => assert.deepEqual([clashingNames(work), work.offers], [[], []]),
  ));
