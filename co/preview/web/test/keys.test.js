import assert from "node:assert/strict";
import { test } from "node:test";
import { copyKeys, pasteKeys } from "../src/commands/clipboard.ts";
import { addKey, deleteKeys } from "../src/commands/keys.ts";
import { nudgeKeys } from "../src/commands/move.ts";
import { scrubTo } from "../src/commands/navigate.ts";
import { reverse, setLength, smooth, stretch } from "../src/commands/retime.ts";
import { filterRows, selectAll, selectClip, selectKey, stepKey, stepTrack } from "../src/commands/select.ts";
import { frameOf, frameShowing, timeAt } from "../src/model/pace.ts";
import { playhead, trackById } from "../src/model/state.ts";
import { valueAt, writeKeys } from "../src/model/track.ts";
import { unsavedNames } from "../src/model/work.ts";
import { play, seeded, tabWithClip } from "./world.js";

const trackOf = (tab, name) => trackById(tab.store.state, `track.c:${name}`);
const keysOf = (tab, name) => writeKeys(trackOf(tab, name).keys);
const numberAt = (tab, ms, name = "x") => Number(valueAt(trackOf(tab, name), ms, tab.store.state.outlines));

function run(tab, ...commands) {
  for (const command of commands) tab.store.run(command);
}

/** Does what the program does for the eases that a command has made. */
function outlineEases(tab, known) {
  const made = trackOf(tab, "x")
    .keys.map(({ ease }) => ease)
    .filter((ease) => ease.startsWith("linear("));
  const stops = (ease) =>
    ease
      .slice("linear(".length, -1)
      .split(",")
      .map((stop) => stop.split(" "))
      .map(([y, x]) => [Number.parseFloat(x) / 100, Number(y)]);
  const sampled = (f) => Array.from({ length: 2001 }, (_, i) => [i / 2000, f(i / 2000)]);
  tab.store.set({
    outlines: new Map([...Object.entries(known).map(([name, f]) => [name, sampled(f)]), ...made.map((ease) => [ease, stops(ease)])]),
  });
}

const EASES = {
  OutBack: (t) => 1 + 2.70158 * (t - 1) ** 3 + 1.70158 * (t - 1) ** 2,
  InOutSine: (t) => (1 - Math.cos(Math.PI * t)) / 2,
  Wobble: (t) => t + Math.sin(6 * Math.PI * t) / 4,
};

test("a key that is added in mid-curve leaves the motion as it was", () => {
  const random = seeded(1);
  const bezier = () => [random(), 3 * random() - 1, random(), 3 * random() - 1].map((v) => v.toFixed(2)).join();
  for (const ease of ["Linear", "0.95,0,0.05,1", ...Object.keys(EASES), ...Array.from({ length: 40 }, bezier)]) {
    const tab = tabWithClip({ x: [`0:-100:Linear|1000:100:${ease}`] });
    outlineEases(tab, EASES);
    const motion = () => Array.from({ length: 61 }, (_, frame) => numberAt(tab, (frame * 1000) / 60));
    const before = motion();
    run(tab, addKey("track.c:x", 1 + Math.floor(random() * 58)));
    outlineEases(tab, EASES);
    assert.equal(trackOf(tab, "x").keys.filter((key) => key.selected).length, 1);
    for (const [i, value] of motion().entries())
      assert.ok(Math.abs(value - before[i]) < 0.3, `${keysOf(tab, "x")} at frame ${i}: ${value}, not ${before[i]}`);
  }
});

test("a key that is added or pasted in a later play goes to the time that the play shows", () => {
  const thrice = { pace: play("0:0 18:300"), others: [play("30:300 48:0"), play("60:0 78:300")] };
  const onlyBackward = { others: [play("3:300 21:0")] };
  const after = (plays, ...commands) => {
    const tab = tabWithClip({ x: ["0:0:Linear|300:3:Linear"] }, plays);
    run(tab, ...commands);
    return trackOf(tab, "x")
      .keys.map(({ at, value }) => `${at}:${value}`)
      .join(" ");
  };
  const addAt = (frame) => [scrubTo(frame), addKey("track.c:x")];
  assert.equal(after(thrice, ...addAt(36)), "0:0 200:2 300:3");
  assert.equal(after(thrice, ...addAt(66)), "0:0 100:1 300:3");
  assert.equal(after(thrice, ...addAt(100)), "0:0 300:3");
  assert.equal(after(thrice, ...addAt(24)), "0:0 300:3 400:3", "just after the first play");
  assert.equal(after(thrice, addKey("track.c:x", 66)), "0:0 100:1 300:3");
  assert.equal(after(thrice, selectKey("track.c:x", 1, "only"), copyKeys, scrubTo(66), pasteKeys), "0:0 100:3 300:3");
  assert.equal(after(onlyBackward, ...addAt(6)), "0:0 250:2.5 300:3");
  assert.equal(after(onlyBackward, addKey("track.c:x", 6)), "0:0 100:1 300:3", "a click on the dashed curve");
});

test("a cubic ease is split into Béziers, and a Hold into Holds", () => {
  const tab = tabWithClip({ x: ["0:0:Linear|1000:100:OutBack"], y: ["0:3:Linear|1000:4:Hold"] });
  tab.store.set({
    outlines: new Map([
      [
        "Hold",
        [
          [0, 0],
          [1 - 1e-9, 0],
          [1, 1],
        ],
      ],
    ]),
  });
  run(tab, addKey("track.c:y", 30));
  assert.equal(keysOf(tab, "y"), "0:3:Linear|500:3:Hold|1000:4:Hold");
  outlineEases(tab, EASES);
  run(tab, addKey("track.c:x", 15));
  assert.match(keysOf(tab, "x"), /^0:0:Linear\|250:81.7\d*:0.33333,[^|]*\|1000:100:0.33333,/);
});

test("a whole clip stretches from 0, with its cues and its length", () => {
  const tab = tabWithClip({ x: ["100:0:Linear|600:1:OutBack"], hit: ["200", "cue"] });
  run(tab, setLength("c", 800), selectClip("c", false), stretch(1.5));
  assert.deepEqual(
    ["x", "hit", "(lasts)"].map((name) => keysOf(tab, name)),
    ["150:0:Linear|900:1:OutBack", "300", "1200"],
  );
  run(tab, setLength("c", 100));
  assert.equal(unsavedNames(tab.work).includes("track.c:(lasts)"), false);
});

test("some keys stretch from either end of them, and never to before 0", () => {
  const stretched = (...how) => {
    const tab = tabWithClip({ hit: ["0|200|300|900", "cue"] });
    run(tab, selectKey("track.c:hit", 1, "only"), selectKey("track.c:hit", 2, "also"), stretch(...how));
    return keysOf(tab, "hit");
  };
  assert.deepEqual(
    [stretched(2), stretched(2, "to"), stretched(9, "to"), stretched(9)],
    ["0|200|400|900", "0|100|300|900", "0|0|300|900", "0|200|900|1100"],
  );
});

test("reversed keys trace the motion backward, and reversing twice changes nothing", () => {
  const keys = "0:0:Linear|200:50:0.1,0.9,0.3,1.2|200:70:Linear|700:10:InQuad|1000:30:Linear";
  const tab = tabWithClip({ x: [keys] });
  outlineEases(tab, { InQuad: (t) => t * t, OutQuad: (t) => t * (2 - t) });
  const times = [10, 150, 333, 690, 950];
  const before = times.map((ms) => numberAt(tab, ms));
  run(tab, selectAll, reverse);
  for (const [i, ms] of times.entries()) assert.ok(Math.abs(numberAt(tab, 1000 - ms) - before[i]) < 0.01, `at ${ms}`);
  run(tab, reverse);
  assert.deepEqual([keysOf(tab, "x"), unsavedNames(tab.work)], [keys, []]);
});

test("smoothed keys are passed through with one speed, and nothing overshoots", () => {
  const tab = tabWithClip({ x: ["0:0:Linear|100:80:Linear|600:100:Linear|700:400:Linear|1000:0:Linear"] });
  run(tab, selectAll, smooth);
  for (const ms of [100, 600]) {
    const [arriving, leaving] = [numberAt(tab, ms) - numberAt(tab, ms - 0.2), numberAt(tab, ms + 0.2) - numberAt(tab, ms)];
    assert.ok(arriving > 0.01 && Math.abs(arriving / leaving - 1) < 0.3, `at ${ms}: ${arriving} and ${leaving}`);
  }
  for (let ms = 0; ms < 700; ms += 5) assert.ok(numberAt(tab, ms + 5) >= numberAt(tab, ms));
});

test("keys are not pasted on a track of another kind, or anywhere else instead", () => {
  const tab = tabWithClip({ x: ["0:1:Linear"], tint: ["0:#ff0000ff:Linear|500:#00ff00ff:Linear", "color"] });
  run(tab, selectKey("track.c:tint", 1, "only"), copyKeys, selectKey("track.c:x", 0, "only"), pasteKeys);
  assert.deepEqual(unsavedNames(tab.work), []);
  assert.match(tab.store.state.message, /color keys, and "x" takes number keys/);
});

test("select all leaves out the rows that the filter hides, and a filter lets go of them", () => {
  for (const commands of [
    [filterRows("alp"), selectAll],
    [selectAll, filterRows("alp")],
  ]) {
    const tab = tabWithClip({ x: ["0:1:Linear"], alpha: ["0:1:Linear"] });
    run(tab, ...commands, deleteKeys);
    assert.deepEqual(unsavedNames(tab.work), ["track.c:alpha"]);
  }
});

test("the keyboard reaches every key, and undo brings the selection back", () => {
  const tab = tabWithClip({ x: ["0:1:Linear"], hit: ["100|100|500", "cue"] });
  run(tab, stepTrack(1), stepTrack(1), stepTrack(-1));
  const visited = [1, 1, 1, 1, -1].map((way) => {
    run(tab, stepKey(way, false));
    return `${tab.store.state.selection["track.c:hit"]}@${playhead(tab.store.state)}`;
  });
  assert.deepEqual(visited, ["0@6", "1@6", "2@30", "2@30", "1@6"]);
  run(tab, deleteKeys);
  tab.store.travel("undo");
  assert.deepEqual([keysOf(tab, "hit"), tab.store.state.selection], ["100|100|500", { "track.c:hit": [1] }]);
});

test("a selected key stays selected when someone else changes its track", () => {
  const tab = tabWithClip({ x: [""] }, { saved: { "track.c:x": "100:1:Linear|200:2:Linear" } });
  run(tab, selectKey("track.c:x", 1, "only"));
  tab.program.values = { "track.c:x": "0:0:Linear|100:5:Linear|200:2:Linear" };
  assert.deepEqual(tab.catchUp().store.state.selection, { "track.c:x": [2] });
});

test("keys stand where they play beside a hit-stop, and can be moved across it", () => {
  const pace = [
    [0, 0],
    [6, 100],
    [10.8, 100],
    [19.8, 250],
  ];
  assert.deepEqual(
    [0, 100, 250, 300].map((ms) => Number(frameOf(pace, ms).toFixed(6))),
    [0, 6, 19.8, 22.8],
  );
  const tab = tabWithClip({ x: ["100:1:Linear"] }, { pace });
  run(tab, selectAll, nudgeKeys(1));
  assert.equal(keysOf(tab, "x"), "103.333:1:Linear");
  run(tab, copyKeys, scrubTo(2), pasteKeys);
  assert.equal(keysOf(tab, "x"), "33.333:1:Linear|103.333:1:Linear");
});

test("a key that is put on a frame is shown in that frame", () => {
  for (const pace of [
    [],
    [
      [0.3, 0],
      [60.3, 1000],
    ],
    [
      [30, -100],
      [90, 400],
    ],
  ]) {
    for (let frame = 43; frame < 4000; frame += 7) assert.equal(frameShowing(pace, timeAt(pace, frame)), frame);
  }
});
