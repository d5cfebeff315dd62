import assert from "node:assert/strict";
import { test } from "node:test";
import { moveValues } from "../src/commands/knobs.ts";
import { movesFor, unusedNames } from "../src/model/renames.ts";
import { unsavedNames } from "../src/model/work.ts";
import { clipKnobs, FakeProgram, FakeStorage, numberKnob, Tab } from "./world.js";

function rigKnobs(rig, parts, states) {
  const tracks = Object.fromEntries(parts.flatMap((part) => [`${part}/x`, `${part}/y`]).map((name) => [name, [""]]));
  return [
    ...parts.map((part) => numberKnob(`${rig}/${part}/x`)),
    ...states.flatMap((state) => [...clipKnobs(`${rig}/${state}`, tracks), { key: `then.${rig}/${state}`, kind: "then" }]),
  ];
}

const fileOf = (rig, part, state) => ({
  [`track.${rig}/${state}:${part}/x`]: "0:1:Linear",
  [`track.${rig}/${state}:${part}/y`]: "0:2:Linear",
  [`track.${rig}/open:${part}/y`]: "0:3:Linear",
  [`track.${rig}/open:panel/y`]: "0:4:Linear",
  [`number.${rig}/${part}/x`]: "30",
  [`then.${rig}/open`]: state,
  [`then.${rig}/${state}`]: state,
  "then.hero/land": "idle",
});

function tabOn(values, knobs) {
  const tab = new Tab(new FakeProgram(values, knobs), new FakeStorage());
  tab.store.set({ survey: tab.program.survey([]) });
  return tab;
}

for (const [rig, part, state] of [
  ["dialog", "icon", "idle"],
  ["popup", "badge", "idle"],
  ["popup", "icon", "resting"],
]) {
  test(`one move follows a rename to ${rig}, ${part} and ${state}, and one Undo takes it back`, async () => {
    const knobs = [...rigKnobs(rig, ["panel", part], ["open", state]), ...rigKnobs("hero", ["body"], ["idle", "land"])];
    const tab = tabOn(fileOf("popup", "icon", "idle"), knobs);
    const move = movesFor(tab.store.state, "track.popup/idle:icon/x").find(({ to }) => to === `track.${rig}/${state}:${part}/x`);
    tab.store.run(moveValues(move));
    tab.store.travel("undo");
    assert.deepEqual(unsavedNames(tab.work), []);
    tab.store.travel("redo");
    await tab.save();
    assert.deepEqual([tab.program.values, unusedNames(tab.store.state)], [fileOf(rig, part, state), []]);
  });
}

test("a value moves only to a name that can take it, and the others of a move replace nothing", () => {
  const knobs = [...clipKnobs("new", { x: [""], y: [""], tint: ["", "color"] }), numberKnob("n")];
  const tab = tabOn({ "track.old:x": "0:1:Linear", "track.old:y": "0:2:Linear", "track.new:y": "0:3:Linear" }, knobs);
  assert.deepEqual(
    movesFor(tab.store.state, "track.old:x").map(({ pairs }) => String(pairs)),
    ["track.old:x,track.new:x", "track.old:x,track.new:y"],
  );
});

test("keys of the wrong kind are unused, and nothing is while a scene fails", () => {
  const tab = tabOn({ "track.c:tint": "0:1:Linear" }, clipKnobs("c", { tint: ["", "color"] }));
  assert.deepEqual(unusedNames(tab.store.state), ["track.c:tint"]);
  tab.store.set({ survey: { knobs: [], failures: [{}], complete: false } });
  assert.deepEqual(unusedNames(tab.store.state), []);
});

test("the first move is to a name that the file has never had", () => {
  const saved = { "track.board/sway:sign/x": "0:1:Linear", "number.board/back/x": "3" };
  const tab = tabOn(saved, rigKnobs("board", ["back", "banner"], ["sway"]));
  assert.equal(movesFor(tab.store.state, "track.board/sway:sign/x")[0].to, "track.board/sway:banner/x");
});
