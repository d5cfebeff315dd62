// Seeded runs of all that can happen to a draft. Each edit has a value of its own, so it can be told where it has gone.

import assert from "node:assert/strict";
import { test } from "node:test";
import { acceptOffer, declineOffer, keepMine, revert } from "../src/commands/knobs.ts";
import { clashingNames, openOffers, tunedValue } from "../src/model/work.ts";
import { FakeProgram, FakeStorage, numberKnob, seeded, Tab } from "./world.js";

const NAMES = ["number.a", "number.b", "number.c"];

class Run {
  local = new FakeStorage();
  program = new FakeProgram(
    { "number.a": "1", "number.b": "2", "number.unused": "3" },
    ["a", "b", "c"].map((name) => numberKnob(name)),
  );
  tabs = [new Tab(this.program, this.local)];
  count = 10;
  /** The values that must not be lost, and the name that each is for. */
  owed = new Map();
  /** The names that anyone has edited in the draft. */
  touched = new Set();
  /** For each tab's session, the values that it has put in the draft. */
  made = new Map();

  constructor(seed) {
    this.random = seeded(seed);
  }
  pick(list) {
    return list[Math.floor(this.random() * list.length)];
  }
  fresh() {
    return String(this.count++);
  }
  madeBy(tab) {
    if (!this.made.has(tab.session)) this.made.set(tab.session, new Set());
    return this.made.get(tab.session);
  }
  /** Notes that a viewer, who sees the draft as it is, replaces the value of a name on purpose. */
  replace(tab, name, act) {
    tab.catchUp();
    if (tab.visitID !== null) return act();
    this.owed.delete(tunedValue(tab.work, name));
    act();
    this.wants(tab, name, tunedValue(tab.work, name));
  }
  wants(tab, name, value) {
    this.touched.add(name);
    this.madeBy(tab).add(value);
    if (value !== null && tab.work.edits.has(name)) this.owed.set(value, name);
  }

  moves = {
    edit: (tab, name) => this.replace(tab, name, () => tab.edit(name, this.fresh())),
    editAgain: (tab, name) => this.moves.edit(tab, name),
    reset: (tab, name) => this.replace(tab, name, () => tab.edit(name, null)),
    revert: (tab, name) => this.replace(tab, name, () => tab.store.run(revert([name]))),
    editWithAStaleFile: (tab, name) => {
      tab.store.syncDraft();
      if (tab.visitID !== null) return;
      this.owed.delete(tunedValue(tab.work, name));
      tab.edit(name, this.fresh());
      this.wants(tab, name, tunedValue(tab.work, name));
    },
    undo: (tab) => this.travel(tab, "undo"),
    undoAgain: (tab) => this.travel(tab, "undo"),
    redo: (tab) => this.travel(tab, "redo"),
    save: (tab) => this.save(tab),
    saveUpToDate: (tab) => this.save(tab.catchUp()),
    keepMine: (tab) => {
      const name = this.pick(clashingNames(tab.catchUp().work));
      if (!name || tab.visitID !== null) return;
      this.owed.delete(this.program.values[name]);
      this.replace(tab, name, () => tab.store.run(keepMine(name)));
    },
    answerOffer: (tab) => {
      const offer = this.pick(openOffers(tab.catchUp().work));
      if (!offer) return;
      if (this.random() < 0.5) return this.replace(tab, offer.name, () => tab.store.run(acceptOffer(offer)));
      tab.store.run(declineOffer(offer));
      this.owed.delete(offer.value);
    },
    openBookmark: () => this.tabs.push(new Tab(this.program, this.local)),
    openLink: (_, name) => this.tabs.push(new Tab(this.program, this.local).visit({ [name]: this.fresh(), "number.typo": "1" })),
    takeIn: async (tab) => {
      if (tab.visitID === null) return;
      const edits = [...tab.catchUp().work.edits].filter(([name]) => NAMES.includes(name));
      for (const [name] of edits)
        if (!new Tab(this.program, this.local).work.edits.has(name)) this.owed.delete(tab.work.edits.get(name).base);
      await tab.saver.takeInVisit();
      for (const [name, { value }] of edits) this.wants(tab, name, value);
    },
    reload: (tab) => {
      const again = tab.reload();
      if (tab.visitID !== null) assert.deepEqual(again.work.edits, tab.work.edits, "a visit survives a reload");
      this.tabs[this.tabs.indexOf(tab)] = again;
    },
    close: (tab) => {
      this.tabs = this.tabs.filter((other) => other !== tab);
      if (this.tabs.length === 0) this.moves.openBookmark();
    },
    restart: () => this.program.restart(),
    changeFile: (_, name) => {
      this.owed.delete(this.program.values[name]);
      this.program.values = { ...this.program.values, [name]: this.fresh() };
      this.owed.set(this.program.values[name], name);
    },
    damageFile: () => {
      this.program.condition = this.pick(["broken", "missing", "sound"]);
    },
    mendFile: () => {
      this.program.condition = "sound";
    },
  };

  travel(tab, direction) {
    const before = NAMES.map((name) => tunedValue(tab.catchUp().work, name));
    const step = tab.work[direction].at(-1);
    tab.store.travel(direction);
    if (tab.visitID !== null) return;
    NAMES.forEach((name, i) => {
      const now = tunedValue(tab.work, name);
      if (now === before[i]) return;
      assert.ok(
        this.madeBy(tab).has(before[i]) && name in step.after.slots,
        `${direction} took back ${before[i]}, which is someone else's`,
      );
      this.owed.delete(before[i]);
      this.wants(tab, name, now);
    });
  }

  async save(tab) {
    const [before, draft] = [this.program.values, new Tab(this.program, this.local).work.edits];
    await tab.save();
    for (const name of Object.keys({ ...before, ...this.program.values })) {
      const now = this.program.values[name] ?? null;
      if (now === (before[name] ?? null)) continue;
      assert.ok(tab.visitID === null && this.touched.has(name), `Save wrote ${name}, which nobody has changed`);
      assert.equal(now, draft.get(name)?.value, "Save wrote what the draft did not hold");
    }
  }

  check() {
    const { edits, offers } = this.tabs[0].visitID === null ? this.refreshed(this.tabs[0]) : new Tab(this.program, this.local).work;
    for (const [value, name] of this.owed) {
      const isThere =
        this.program.values[name] === value || edits.get(name)?.value === value || offers.some((offer) => offer.value === value);
      assert.ok(isThere, `${name}=${value} is lost`);
    }
  }
  refreshed(tab) {
    tab.store.syncDraft();
    return tab.work;
  }
}

test("no edit is lost without its owner's say, and Save writes only what they changed", async () => {
  for (let seed = 1; seed <= Number(process.env.SEEDS ?? 300); seed++) {
    const run = new Run(seed);
    const log = [];
    try {
      for (let i = 0; i < 80; i++) {
        const [move, tab, name] = [run.pick(Object.keys(run.moves)), run.pick(run.tabs), run.pick(NAMES)];
        log.push(`${move} in tab ${run.tabs.indexOf(tab)} ${name} (next value ${run.count})`);
        await run.moves[move](tab, name);
        run.check();
      }
    } catch (failure) {
      throw new Error(`seed ${seed}: ${failure.message}\n${log.join("\n")}`, { cause: failure });
    }
  }
});
