// Drags parts under random parents, and checks where they end up.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setPose } from "../src/commands/pose.ts";
import { follower } from "../src/model/handles.ts";
import { apply, applyToVector, distance, inverse, minus, plus, product, rotation, scaling, translation } from "../src/model/matrix.ts";
import { parentMatrix, partMatrix, poseAt } from "../src/model/pose.ts";
import { listRows } from "../src/model/rows.ts";
import { REST } from "../src/model/solo.ts";
import { unsavedNames } from "../src/model/work.ts";
import { clipKnobs, FakeProgram, FakeStorage, numberKnob, seeded, showTimeline, Tab } from "./world.js";

const NEUTRAL = { x: 0, y: 0, rotation: 0, scale: 1, "scale x": 1, "scale y": 1, alpha: 1 };

/** Returns a tab that shows the state "s" of a rig "r" alone. Each of its parts is the parent of the next. */
function tabWithRig(names, saved) {
  const rig = { name: "r", parts: names.map((name, i) => ({ name, parent: names[i - 1] ?? "" })), states: ["s"] };
  const knobs = names.flatMap((part) => {
    const tracks = Object.entries(NEUTRAL).map(([property, rest]) => [`${part}/${property}`, ["", "number", { rest }]]);
    const rests = Object.entries({ ...NEUTRAL, "pivot x": 0, "pivot y": 0 });
    return [
      ...rests.map(([property, rest]) => ({
        ...numberKnob(`r/${part}/${property}`, -1e9),
        default: String(rest),
        owner: { rig: "r", state: REST, part },
      })),
      ...clipKnobs("r/s", Object.fromEntries(tracks))
        .slice(1)
        .map((knob) => ({ ...knob, owner: { rig: "r", state: "s", part } })),
    ];
  });
  const ofState = [...clipKnobs("r/s", {}), { key: "then.r/s", kind: "then", name: "r/s", default: "" }];
  knobs.push(...ofState.map((knob) => ({ ...knob, owner: { rig: "r", state: "s", part: "" } })));
  const tab = new Tab(new FakeProgram(saved), new FakeStorage());
  showTimeline(
    tab,
    knobs.map((knob) => ({ ...knob, value: saved[knob.key] ?? knob.default })),
  );
  tab.store.run(({ timeline }) => ({ timeline: { ...timeline, rigs: [rig] }, solo: { rig: "r", state: "s", held: 0 } }));
  return { tab, of: { rig, part: rig.parts.at(-1) } };
}

/** Calls `check` for hands whose arm and body are turned, stretched and flipped, under a camera that may be a mirror. */
function eachRandomHand(states, check) {
  for (let seed = 1; seed <= 60; seed++) {
    const random = seeded(seed);
    const between = (low, high) => Number((low + (high - low) * random()).toFixed(2));
    const sign = () => (random() < 0.3 ? -1 : 1);
    const randomValue = (property) =>
      property.startsWith("scale") ? between(0.75, 1.3) * (property === "scale" ? 1 : sign()) : between(-90, 90);
    const parts = ["body", "arm", "hand"];
    const saved = {};
    for (const part of parts) {
      for (const property of ["pivot x", "pivot y"]) saved[`number.r/${part}/${property}`] = String(between(-15, 15));
      for (const property of Object.keys(NEUTRAL).slice(0, -1)) {
        saved[`number.r/${part}/${property}`] = String(randomValue(property));
        if (random() < 0.5)
          saved[`track.r/s:${part}/${property}`] = `0:${randomValue(property)}:Linear|500:${randomValue(property)}:Linear`;
      }
    }
    const { tab, of } = tabWithRig(parts, saved);
    const zoom = between(0.5, 3);
    const root = product(translation([400, 300]), rotation(between(-30, 30)), scaling([sign() * zoom, zoom]));
    const moment = { state: states[seed % states.length], at: seed % 3 === 0 ? 500 : 0 };
    const place = (point) => apply(partMatrix(tab.store.state, of, moment, root), point);
    const drag = (handle, from, to, isConstrained = false) => {
      const follow = follower({ page: tab.store.state, of, moment, root, from }, handle);
      tab.store.run(setPose(of, moment, follow(to, isConstrained)));
    };
    const pose = () => poseAt(tab.store.state, of, moment);
    const parent = parentMatrix(tab.store.state, of, moment, root);
    const near = (a, b, pixels) => assert.ok(distance(a, b) <= pixels, `seed ${seed}: ${a} is not within ${pixels} of ${b}`);
    check({ place, drag, pose, parent, near, step: [between(-80, 80), between(-80, 80)] });
  }
}

test("a part that is moved stays under the pointer, or with Shift on its line", () => {
  eachRandomHand(["s", REST], ({ place, drag, near, step }) => {
    const from = place([7, -3]);
    drag({ kind: "move" }, from, plus(from, step));
    near(place([7, -3]), plus(from, step), 1.5);
    const again = place([7, -3]);
    drag({ kind: "move" }, again, plus(again, [50, 20]), true);
    near(place([7, -3]), plus(again, [50, 0]), 1.5);
  });
});

test("a handle that is turned points at the pointer, and with Shift at a whole step", () => {
  eachRandomHand(["s", REST], ({ place, drag, pose, near, step }) => {
    const [grabbed, center] = [[0, -60], place(pose().pivot)];
    const direction = (point) => minus(point, center).map((v) => (100 * v) / distance(point, center));
    const pointer = plus(center, direction(plus(center, step)));
    drag({ kind: "turn" }, place(grabbed), pointer);
    near(place(pose().pivot), center, 1e-6);
    near(direction(place(grabbed)), direction(pointer), 4);
  });
  const { tab, of } = tabWithRig(["hand"], {});
  const follow = follower(
    { page: tab.store.state, of, moment: { state: "s", at: 0 }, root: scaling([1, 1]), from: [50, 0] },
    { kind: "turn" },
  );
  assert.deepEqual(follow([50, 45], true), { rotation: 45 });
  for (const pointer of [
    [-50, 50],
    [-50, -50],
    [50, -50],
  ])
    follow(pointer, false);
  assert.deepEqual(follow([0, 50], false), { rotation: 450 }, "whole turns add up");
});

test("a side follows the pointer along its axis, and a corner along its line", () => {
  eachRandomHand(["s", REST], ({ place, drag, pose, parent, near, step }) => {
    for (const [kind, axis, side] of [
      ["scale x", 0, [40, 0]],
      ["scale y", 1, [0, 40]],
    ]) {
      const pointer = plus(place(side), step);
      drag({ kind, place: side }, place(side), pointer);
      const axes = product(parent, rotation(pose().degrees));
      const miss = applyToVector(inverse(axes), minus(place(side), pointer)).with(1 - axis, 0);
      near(applyToVector(axes, miss), [0, 0], 4.5); // a scale near 1 snaps to it
    }
    const [corner, center] = [place([40, 40]), place(pose().pivot)];
    const pointer = plus(
      corner,
      minus(corner, center).map((v) => v / 2),
    );
    drag({ kind: "scale", place: [40, 40] }, corner, pointer);
    near(place([40, 40]), pointer, 4.5);
  });
});

test("a pivot follows the pointer, and leaves its part where it is", () => {
  eachRandomHand([REST], ({ place, drag, pose, near, step }) => {
    const [corner, pointer] = [place([40, 40]), plus(place(pose().pivot), step)];
    drag({ kind: "pivot" }, place(pose().pivot), pointer);
    near(place(pose().pivot), pointer, 1.5);
    near(place([40, 40]), corner, 0.1);
  });
});

test("nothing follows the pointer under a parent that is scaled to 0", () => {
  const { tab, of } = tabWithRig(["arm", "hand"], { "number.r/arm/scale x": "0" });
  assert.equal(
    follower({ page: tab.store.state, of, moment: { state: "s", at: 0 }, root: scaling([1, 1]), from: [0, 0] }, { kind: "move" }),
    null,
  );
});

test("a track's first key leaves the state's start at rest, and in a loop its end", () => {
  for (const [next, end] of [
    ["", ""],
    ["s", "|1000:1:Linear"],
  ]) {
    const { tab, of } = tabWithRig(["hand"], { "then.r/s": next, "track.r/s:(lasts)": "1000" });
    tab.store.run(setPose(of, { state: "s", at: 400 }, { scale: 2 }));
    assert.deepEqual(
      unsavedNames(tab.work).map((name) => tab.work.edits.get(name).value),
      [`0:1:Linear|400:2:Linear${end}`],
    );
  }
});

test("of 350 tracks, only the keyed ones have rows, under their parts", () => {
  const parts = Array.from({ length: 50 }, (_, i) => `p${i}`);
  const rows = (keyed) => {
    const { tab } = tabWithRig(parts, Object.fromEntries(keyed.map((name) => [`track.r/s:${name}`, "0:1:Linear"])));
    return listRows(tab.store.state).map(({ name }) => name);
  };
  assert.deepEqual(rows(["p7/x", "p7/y", "p30/alpha"]), ["r/s", "p7", "x", "y", "p30", "alpha", "not keyed"]);
  assert.deepEqual(rows(parts.flatMap((part) => Object.keys(NEUTRAL).map((property) => `${part}/${property}`))), ["r/s", ...parts]);
});
