import assert from "node:assert/strict";
import { test } from "node:test";
import { acceptOffers, declineOffers, keepMine, reset, revert, revertAll, setKnob, setValue } from "../src/commands/knobs.ts";
import { isVisitLink, linkTo, queryOf } from "../src/model/link.ts";
import { inScene } from "../src/model/names.ts";
import { listNotices } from "../src/model/notices.ts";
import { holdsOnlyCopy } from "../src/model/state.ts";
import { clashingNames, tunedValue, unsavedNames } from "../src/model/work.ts";
import storage1 from "./storage-1.json";
import storage2 from "./storage-2.json";
import storage2Offers from "./storage-2-offers.json";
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

  a.store.run(acceptOffers(a.work.offers));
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
    [keepMine([X]), "1"],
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
      String(new URLSearchParams(queryOf(again.work, "Menu"))),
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

/** Returns two people, each with a browser of their own, who share a file. */
function twoPeople(values = { [X]: "1" }) {
  const { program, a } = twoTabs(values);
  return { program, a, b: new Tab(program, new FakeStorage()) };
}

test("an edit that the file agreed with is neither saved unasked nor lost when the file changes back", async () => {
  const { program, a, b } = twoPeople();
  a.edit(X, "1.5");
  b.edit(X, "1.5");
  await a.save();
  assert.deepEqual([unsavedNames(b.catchUp().work), said(b)], [[], ""]);
  const again = b.reload();
  a.store.travel("undo");
  await a.save();
  again.catchUp().edit(Y, "2");
  await again.save();
  assert.deepEqual(program.values, { [X]: "1" });
  assert.match(said(again), /Someone else has changed the number x.* 1.5 1$/);
});

test("a refused Save keeps an edit that the file agrees with", async () => {
  const { program, a } = twoPeople();
  a.edit(X, "2");
  a.edit(Y, "2");
  program.values = { [X]: "2" };
  a.catchUp();
  program.values = { [X]: "2", [Y]: "7" };
  await a.save();
  program.values = { [X]: "1" };
  assert.equal(tunedValue(a.catchUp().work, X), "2");
});

test("after Keep mine and Save, Undo brings back the other person's value", async () => {
  const { program, a } = twoTabs();
  a.edit(X, "1");
  program.values[X] = "5";
  a.catchUp().store.run(keepMine([X]));
  await a.save();
  const seen = ["undo", "redo", "undo"].map((way) => a.store.travel(way) && tunedValue(a.work, X));
  assert.deepEqual([seen, said(a)], [["5", "1", "5"], ""]);
  await a.save();
  assert.equal(program.values[X], "5");
});

test("either answer to an offer can be undone, after a reload too", async () => {
  for (const answer of [declineOffers, acceptOffers]) {
    const { a } = twoTabs();
    a.edit(X, "1");
    await a.visit({ [X]: "2" }).saver.takeInVisit();
    const asked = said(a);
    assert.match(asked, /both changed the number x.* 1 2$/);
    a.store.run(answer(a.work.offers));
    const again = a.reload();
    assert.deepEqual([said(again), again.store.travel("undo") && said(again), again.store.travel("redo") && said(again)], ["", asked, ""]);
  }
});

test("a value is kept as the file will spell it, so that equal edits agree and Undo knows its own", () => {
  const { a } = twoTabs();
  for (const [name, typed, want] of [
    ["duration.d", "16.6666666666667", "16.666667"],
    [X, "1e-7", "1e-07"],
    ["track.c:x", "0:1e-7:Linear|16.6666666666667:2:OutBack", "0:1e-07:Linear|16.666667:2:OutBack"],
    ["track.c:hit", "16.6666666666667", "16.666667"],
    ["then.popup/open", "", ""],
    ["then.popup/open", "007", "007"],
  ]) {
    a.edit(name, typed);
    assert.equal(tunedValue(a.work, name), want);
  }
});

test("Undo blames nobody for a value that Save has brought into range", async () => {
  const { program, a } = twoTabs();
  a.edit(X, "999");
  a.store.set({ survey: program.survey([]) });
  await a.save();
  a.store.travel("undo");
  assert.deepEqual([program.values[X], tunedValue(a.work, X), said(a)], ["60", "0", ""]);
});

test("starting an empty file is the viewer's own step, which clashes with nothing", async () => {
  const { program, a } = twoTabs({ [X]: "0", [Y]: "5" });
  a.edit(X, "1");
  await a.save();
  a.edit(Y, "6");
  program.condition = "missing";
  await a.catchUp().saver.remakeFile("nothing");
  const shown = () => `${tunedValue(a.work, X)} ${tunedValue(a.work, Y)}${said(a)}`;
  assert.deepEqual([shown(), ...[1, 2, 3].map(() => a.store.travel("undo") && shown())], ["null 6", "1 6", "1 5", "0 5"]);
});

test("a link with nothing unsaved is a visit, and stays one after a reload", () => {
  const { a, b } = twoPeople();
  b.edit(X, "9");
  b.edit(inScene("Menu", "choice.target"), "bat");
  assert.equal(isVisitLink(linkTo(a.work, "Menu", 0)), true);
  assert.equal(isVisitLink([...new URLSearchParams("scene=Menu&t=1")]), false);
  const visitor = b.visit({}).reload();
  assert.deepEqual([visitor.visitID, visitor.work.edits.size], ["1", 0]);
  visitor.store.endVisit();
  visitor.store.resumeVisit("1");
  assert.deepEqual([visitor.visitID, tunedValue(visitor.work, X)], [null, "9"]);
});

test("a link to a failing scene is taken in with the values that come after the failure", async () => {
  const { program, a } = twoTabs();
  program.failuresOn = () => [{ scene: "Menu", how: "", error: "no" }];
  await a.visit({ "number.read later": "3" }).saver.takeInVisit();
  assert.deepEqual([tunedValue(a.work, "number.read later"), said(a)], ["3", ""]);
});

test("a whole clip's clashes are one question, and one step to undo", () => {
  const { program, a } = twoTabs({});
  for (const name of ["track.c:hit", "track.c:step", "track.d:hit"]) {
    a.edit(name, "100");
    program.values[name] = "200";
  }
  const [clip, track, ...others] = listNotices(a.catchUp().store.state);
  assert.match(`${clip.text} ${track.text}`, /the clip c in the file.*the track d:hit in the file/);
  assert.deepEqual([clip.choices.map(({ shows }) => shows), others], [["hit: 100 ms\nstep: 100 ms", "hit: 200 ms\nstep: 200 ms"], []]);
  a.store.run(keepMine(clip.choices[0].remedy.names));
  assert.deepEqual(clashingNames(a.work), ["track.d:hit"]);
  a.store.travel("undo");
  assert.equal(clashingNames(a.work).length, 3);
});

test("a state that holds differs from one with no then, in a link, a clash and a Save", async () => {
  const THEN = "then.popup/idle";
  const { program, a } = twoTabs({});
  a.edit(THEN, "");
  assert.match(String(new URLSearchParams(linkTo(a.work, "Menu", 0))), /&then.popup%2Fidle=$/);
  program.values[THEN] = "idle";
  assert.match(said(a.reload()), / holds loops$/);
  a.catchUp().store.run(keepMine([THEN]));
  await a.save();
  assert.deepEqual(program.values, { [THEN]: "" });
});

test("Save asks first if the draft makes a scene fail, and not if it failed already", async () => {
  const { program, a } = twoTabs();
  program.failuresOn = (values) =>
    values[X] === "13" ? [{ scene: "Attack", how: "", error: 'preview: scene "Attack": unlucky\nstack' }] : [];
  a.edit(X, "13");
  await a.save();
  assert.match(said(a), /make the scene "Attack" fail\..* unlucky +$/);
  assert.deepEqual([program.values[X], unsavedNames(a.work)], ["0", [X]]);
  a.edit(Y, "1");
  assert.equal(said(a), "");
  await a.save();
  a.saver.saveAnyway();
  await settled();
  a.edit(Y, "2");
  await a.save();
  assert.deepEqual([program.values, said(a)], [{ [X]: "13", [Y]: "2" }, ""]);
});

test("Save does not wait for ever on a scene that does not answer", async (t) => {
  t.mock.timers.enable({ apis: ["setInterval"] });
  const { program, a } = twoTabs();
  a.saver.client.get = (_what, _parameters, signal) => new Promise((done) => signal.addEventListener("abort", () => done(null)));
  a.edit(X, "1");
  await a.save();
  t.mock.timers.tick(3000);
  assert.match(said(a), /still being tried/);
  a.saver.saveAnyway();
  await settled();
  assert.deepEqual([program.values[X], said(a)], ["1", ""]);
});

test("a cancelled gesture leaves the values and the steps as they were", () => {
  const { a } = twoTabs();
  a.edit(X, "1");
  a.edit(X, "2");
  a.store.travel("undo");
  const [before, drag] = [a.work, {}];
  for (const value of ["3", "4"]) a.store.run(setValue(X, value), drag);
  a.store.cancel(drag);
  a.store.cancel(drag);
  assert.deepEqual(a.work, before);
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

test("storage of format 2 with a state that holds, a declined offer and an empty visit opens whole", () => {
  const tab = new Tab(new FakeProgram({}), storageOf(storage2Offers.local), storageOf(storage2Offers.session));
  tab.store.travel("undo");
  assert.match(said(tab), /^The link and your draft have both changed the then popup.open.* holds goes on to idle$/);
  tab.store.resumeVisit("7-9");
  assert.equal(tab.visitID, "7-9");
});

test("storage of format 1 is kept until there is room for its successor", () => {
  const local = Object.assign(storageOf(storage1.local), { isFull: true });
  const tab = new Tab(new FakeProgram({}), local);
  assert.equal(tunedValue(tab.work, "number.menu/nudge"), "50");
  assert.deepEqual(Object.fromEntries(local.items), storage1.local);
});
