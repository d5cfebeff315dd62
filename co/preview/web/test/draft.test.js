import assert from "node:assert/strict";
import { test } from "node:test";
import { acceptOffer, keepMine, reset, revert, revertAll, setKnob } from "../src/commands/knobs.ts";
import { linkTo, takeOf } from "../src/model/link.ts";
import { inScene } from "../src/model/names.ts";
import { listNotices } from "../src/model/notices.ts";
import { holdsOnlyCopy } from "../src/model/state.ts";
import { clashingNames, tunedValue, unsavedNames } from "../src/model/work.ts";
import storage1 from "./storage-1.json";
import storage2 from "./storage-2.json";
import { FakeProgram, FakeStorage, numberKnob, settled, Tab } from "./world.js";

const [X, Y] = ["number.x", "number.y"];

function twoTabs(values = { [X]: "0" }) {
  const [program, local] = [new FakeProgram(values, [numberKnob("x", 0, 60), numberKnob("y")]), new FakeStorage()];
  return { program, local, a: new Tab(program, local), b: new Tab(program, local) };
}

const said = (tab) =>
  listNotices(tab.store.state)
    .map(({ text, choices = [] }) => [text, ...choices.map(({ shows }) => shows ?? "")].join(" "))
    .join("\n");

test("every tab shows and edits one draft, which outlives them", () => {
  const { program, local, a, b } = twoTabs();
  a.edit(X, "1");
  b.edit(Y, "2");
  assert.deepEqual(unsavedNames(new Tab(program, local).work), [X, Y]);
});

test("what one tab has discarded, another does not save", async () => {
  const { program, a, b } = twoTabs();
  a.edit(X, "1");
  b.catchUp();
  a.store.run(revertAll);
  await b.save();
  assert.deepEqual(program.values, { [X]: "0" });
});

test("undoing a saved change that someone has built on is a clash, which shows both values", async () => {
  const { program, a, b } = twoTabs();
  a.edit(X, "1");
  await a.save();
  b.catchUp().edit(X, "2");
  await b.save();
  a.catchUp().store.travel("undo");
  await a.save();
  assert.deepEqual(program.values, { [X]: "2" });
  assert.match(said(a), /Undo has left the number x alone.* 2 0$/);

  a.store.run(acceptOffer(a.work.offers[0]));
  await a.save();
  assert.deepEqual([program.values, said(a)], [{ [X]: "0" }, ""]);
});

test("a new value answers the question that Undo has asked", () => {
  const { a, b } = twoTabs();
  a.edit(X, "1");
  b.edit(X, "2");
  a.store.travel("undo");
  assert.match(said(a), /Undo has left/);
  a.edit(X, "3");
  assert.equal(said(a.reload()), "");
});

test("a clash over a track shows the keys that differ", () => {
  const { program, a } = twoTabs({ "track.c:hit": "100|200" });
  a.edit("track.c:hit", "100|250");
  program.values["track.c:hit"] = "100|200|300";
  assert.match(said(a.catchUp()), / 250 ms · 1 key that both have 200 ms · 300 ms · 1 key that both have$/);
});

test("undo and redo go back through a save", async () => {
  const { program, a } = twoTabs();
  a.edit(X, "1");
  a.edit(X, "2");
  await a.save();
  const seen = ["undo", "undo", "redo", "redo", "undo"].map((way) => a.store.travel(way) && tunedValue(a.work, X));
  assert.deepEqual(seen, ["1", "0", "1", "2", "1"]);
  await a.save();
  assert.deepEqual(program.values, { [X]: "1" });
});

test("undoing an edit that clashes leaves the other's value", () => {
  const { program, a } = twoTabs();
  a.edit(X, "1");
  program.values[X] = "5";
  a.catchUp().store.travel("undo");
  assert.deepEqual([tunedValue(a.work, X), unsavedNames(a.work)], ["5", []]);
  a.store.travel("redo");
  assert.match(said(a), /Someone else has changed the number x.* 1 5$/);
});

test("a clash is settled either way, and a refusal goes with its cause", async () => {
  for (const [command, want] of [
    [keepMine(X), "1"],
    [revert([X]), "5"],
  ]) {
    const { program, a } = twoTabs();
    a.edit(X, "1");
    program.values[X] = "5";
    await a.catchUp().save();
    assert.match(said(a), /Not saved/);
    a.store.run(command);
    assert.equal(said(a), "");
    await a.save();
    assert.equal(program.values[X], want);
  }
});

test("a refusal does not come back with an undo", () => {
  const { a } = twoTabs();
  a.store.set({ say: "No." });
  assert.match(said(a), /No\./);
  a.edit(X, "1");
  a.store.travel("undo");
  assert.equal(said(a), "");
});

test("an undo while a save is on its way is not lost", async () => {
  const { program, a } = twoTabs();
  a.edit(X, "1");
  a.saver.save();
  a.store.travel("undo");
  await settled();
  assert.deepEqual([program.values[X], tunedValue(a.work, X), clashingNames(a.work)], ["1", "0", []]);
});

for (const condition of ["broken", "missing"]) {
  test(`a restart while the file is ${condition} shows no clash, and keeps a Reset and the file's values`, async () => {
    const { program, a } = twoTabs({ [X]: "1", [Y]: "2", "number.z": "3" });
    a.store.run(reset([X]));
    a.edit(Y, "9");
    program.condition = condition;
    program.restart();
    const again = a.reload();
    assert.deepEqual([clashingNames(again.work), unsavedNames(again.work)], [[], [X, Y]]);
    assert.match(said(again), /cannot be read|has gone/);
    assert.equal(
      String(new URLSearchParams(takeOf(again.work, "Menu"))),
      "scene=Menu&v=4&file=ignore&number.z=3&unset=number.x&number.y=9",
    );

    program.condition = "sound";
    await again.catchUp().save();
    assert.deepEqual(program.values, { [Y]: "9", "number.z": "3" });
  });
}

test("only Reset takes a value out of the file", async () => {
  const { program, a } = twoTabs({ [X]: "7" });
  a.store.run(setKnob(numberKnob("x"), "0"));
  a.store.run(setKnob(numberKnob("y"), "1"));
  a.store.run(setKnob(numberKnob("y"), "0"));
  await a.save();
  assert.deepEqual(program.values, { [X]: "0" });
});

test("a visit touches the draft only when it is taken in, and then only with what was shown", async () => {
  const { program, a, b } = twoTabs();
  a.edit(Y, "1");
  b.visit({ [X]: "999", [Y]: "2", "number.typo": "1" });
  assert.equal(holdsOnlyCopy(b.store.state), false);
  b.edit(Y, "3");
  const visitor = b.reload();
  await visitor.save();
  assert.deepEqual([tunedValue(visitor.work, Y), holdsOnlyCopy(visitor.store.state)], ["3", true]);
  assert.deepEqual([unsavedNames(a.catchUp().work), program.values], [[Y], { [X]: "0" }]);

  await visitor.saver.takeInVisit();
  assert.match(said(visitor), /number typo.*left out.*both changed the number y.* 1 3$/s);
  await visitor.save();
  assert.deepEqual(program.values, { [X]: "60", [Y]: "1" });
});

test("a scene's own settings go into a link, and never into the file", async () => {
  const { program, a } = twoTabs();
  a.edit(inScene("Menu", "choice.target"), "bat");
  a.edit(inScene("Other", "choice.target"), "slime");
  a.edit(X, "1");
  assert.equal(String(new URLSearchParams(linkTo(a.work, "Menu", 30))), "scene=Menu&t=0.5&v=4&choice.target=bat&number.x=1");
  await a.save();
  assert.deepEqual(program.values, { [X]: "1" });
});

test("with storage full the page says so, and the edits are stored when there is room", () => {
  const { local, a, b } = twoTabs();
  local.isFull = true;
  a.edit(X, "1");
  a.edit(Y, "1");
  assert.match(said(a.catchUp()), /storage is full/);
  assert.equal(holdsOnlyCopy(a.store.state), true);
  local.isFull = false;
  b.edit(Y, "2");
  assert.match(said(a.catchUp()), /^Another tab had its own change to the number y.* 2 1$/);
  assert.equal(tunedValue(b.catchUp().work, X), "1");
});

function storageOf(items) {
  return Object.assign(new FakeStorage(), { items: new Map(Object.entries(items)) });
}

// Browsers hold these, so each must always open.
for (const [format, sample] of [
  [1, storage1],
  [2, storage2],
]) {
  test(`storage of format ${format} opens whole`, () => {
    const program = new FakeProgram({ "number.menu/nudge": "22", "duration.menu/gap": "90" });
    const [local, session] = [storageOf(sample.local), storageOf(sample.session)];
    const tab = new Tab(program, local, session).reload();
    const values = Object.fromEntries([...tab.work.edits].map(([name, { value }]) => [name, value]));
    assert.deepEqual(values, {
      '["Menu","actions"]': '[{"frame":66,"action":"hover"}]',
      "color.menu/accent": "00ff00ff",
      "duration.menu/gap": null,
      "number.menu/nudge": "34",
    });
    assert.match(said(tab), /^Another tab had its own change to the number menu.nudge.* 34 50$/);
    assert.deepEqual(tab.store.storedPlace().frames, [["Menu", 66]]);
    assert.deepEqual(
      [...local.items.keys(), ...session.items.keys()].filter((key) => key.startsWith("coframe 1")),
      [],
    );

    while (tab.store.travel("undo"));
    assert.deepEqual([...tab.work.edits.keys()], ["color.menu/accent"]);
  });
}

test("storage of format 1 is kept until there is room for its successor", () => {
  const local = Object.assign(storageOf(storage1.local), { isFull: true });
  const tab = new Tab(new FakeProgram({}), local);
  assert.equal(tunedValue(tab.work, "number.menu/nudge"), "50");
  assert.deepEqual(Object.fromEntries(local.items), storage1.local);
});
