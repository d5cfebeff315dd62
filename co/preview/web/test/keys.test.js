import assert from "node:assert/strict";
import { test } from "node:test";
import { copyKeys, pasteKeys } from "../src/commands/clipboard.ts";
import { addKey, changeSelected, deleteKeys } from "../src/commands/keys.ts";
import { placeAction } from "../src/commands/knobs.ts";
import { dragKeys, nudgeKeys, slideClip } from "../src/commands/move.ts";
import { openScene, scrubTo } from "../src/commands/navigate.ts";
import { reverse, setLength, smooth, stretch } from "../src/commands/retime.ts";
import { filterRows, foldRow, selectAll, selectClip, selectKey, stepKey, stepTrack } from "../src/commands/select.ts";
import { frameOf, frameShowing, timeAt } from "../src/model/pace.ts";
import { clipRow, playhead, trackById } from "../src/model/state.ts";
import { valueAt, valuePerPixel, writeKeys } from "../src/model/track.ts";
import { unsavedNames } from "../src/model/work.ts";
import { clipKnobs, play, seeded, showTimeline, tabWithClip } from "./world.js";

const trackOf = (tab, name) => trackById(tab.store.state, name.includes(":") ? `track.${name}` : `track.c:${name}`);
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

test("a cue takes along the hit-stop or the slow motion that it begins", () => {
  for (const pace of [play("0:0 18:300 22.8:300 40.8:600"), play("0:0 18:300 28:340 43.6:600")]) {
    const after = (...commands) => {
      const tab = tabWithClip({ hit: ["300", "cue"], x: ["0:0:Linear|500:1:Linear"] }, { pace });
      run(tab, selectKey("track.c:hit", 0, "only"), ...commands);
      return keysOf(tab, "hit");
    };
    const drag = (name, index, frames) => (state) => {
      const track = trackById(state, `track.c:${name}`);
      return dragKeys(track, track.keys[index], frames)(state);
    };
    assert.equal(after(drag("hit", 0, 4.2)), "366.666");
    assert.equal(after(drag("hit", 0, -3)), "250");
    assert.equal(after(nudgeKeys(1)), "316.666");
    assert.equal(after(nudgeKeys(1), nudgeKeys(1), nudgeKeys(1)), "350", "before the program has answered");
    assert.equal(after(selectAll, nudgeKeys(1)), "316.666");
    assert.equal(after(selectAll, drag("x", 1, 4)), "366.666");
    assert.equal(after(selectClip("c", false), slideClip("c", 7.2)), "416.666");
  }
});

test("a key that is added anywhere in an overshoot keeps it, and a change to that key is not magnified", () => {
  const eases = {
    "OutBack(3)": (t) => 1 + 4 * (t - 1) ** 3 + 3 * (t - 1) ** 2,
    Spring: (t) => 1 - 2 ** (-10 * t) * Math.cos(20 * t) * (1 - t),
  };
  for (const ease of [...Object.keys(eases), "0.5,-1,0.5,2"]) {
    for (let frame = 1; frame < 60; frame += 2) {
      const tab = tabWithClip({ x: [`0:0:Linear|1000:100:${ease}`] });
      const motion = () => {
        outlineEases(tab, eases);
        return Array.from({ length: 61 }, (_, i) => numberAt(tab, (i * 1000) / 60));
      };
      const farthest = (a, b) => Math.max(...a.map((value, i) => Math.abs(value - b[i])));
      const before = motion();
      run(tab, addKey("track.c:x", frame));
      assert.ok(farthest(before, motion()) < 0.4, `${ease} at frame ${frame}: ${keysOf(tab, "x")}`);
      run(
        tab,
        changeSelected(({ value }) => ({ value: String(Number(value) + 17) })),
      );
      assert.ok(farthest(before, motion()) < 35, `${ease} at frame ${frame}, changed: ${keysOf(tab, "x")}`);
    }
  }
});

test("keys that are added in a loop of an empty clip go to the playhead", () => {
  const tab = tabWithClip({ x: [""] }, { pace: play("0:0"), others: Array.from({ length: 60 }, (_, i) => play(`${i + 1}:0`)) });
  run(tab, scrubTo(30), addKey("track.c:x"), addKey("track.c:x", 45));
  assert.equal(keysOf(tab, "x"), "500:0:Linear|750:0:Linear");
});

test("a length that is too short is that of the keys", () => {
  const tab = tabWithClip({ x: ["600:1:Linear"], "(lasts)": ["1000", "cue"] });
  run(tab, setLength("c", 100));
  assert.equal(keysOf(tab, "(lasts)"), "600");
});

test("Delete removes no key that is out of sight, and none after an input was placed", () => {
  const folded = (state) => ({ unfolded: new Map(state.unfolded).set(clipRow("c"), false) });
  for (const between of [foldRow(clipRow("c"), false), folded, placeAction("hover")]) {
    const tab = tabWithClip({ x: ["0:1:Linear"] });
    run(tab, selectAll, between, deleteKeys);
    assert.equal(keysOf(tab, "x"), "0:1:Linear");
  }
});

test("a sprite's jumps stay jumps", () => {
  const after = (...commands) => {
    const tab = tabWithClip({ x: ["100:0:Linear|200:1:Hold|300:2:Hold"] });
    run(tab, ...commands);
    return keysOf(tab, "x");
  };
  const first = selectKey("track.c:x", 0, "only");
  assert.equal(after(selectAll, smooth), "100:0:Linear|200:1:Hold|300:2:Hold");
  assert.equal(after(addKey("track.c:x", 24)), "100:0:Linear|200:1:Hold|300:2:Hold|400:2:Hold");
  assert.equal(after(addKey("track.c:x", 0)), "0:0:Linear|100:0:Hold|200:1:Hold|300:2:Hold");
  assert.equal(after(first, nudgeKeys(18)), "200:1:Hold|300:2:Hold|400:0:Hold");
  assert.equal(after(first, copyKeys, scrubTo(24), pasteKeys), "100:0:Linear|200:1:Hold|300:2:Hold|400:0:Hold");
});

test("a whole clip stretches and moves with the clips that are nested in it", () => {
  const after = (starts, command) => {
    const nested = starts.map((at) => ({ clip: "inner", at }));
    const tab = tabWithClip({ x: ["0:0:Linear|1000:1:Linear"] }, { nested, knobs: clipKnobs("inner", { hit: ["0|100", "cue"] }) });
    run(tab, selectClip("c", false), command);
    return `${keysOf(tab, "inner:hit")} ${tab.store.state.message ?? ""}`;
  };
  assert.equal(after([0], stretch(2)), "0|200 ");
  assert.equal(after([300], stretch(2)), "300|500 ");
  assert.match(after([300], stretch(0.5)), /^0\|50 .*begins where the code puts it/);
  assert.match(after([0, 300], stretch(2)), /^0\|200 .*begins where the code puts it/);
  assert.equal(after([300], slideClip("c", 3)), "50|150 ");
  assert.match(after([0], reverse), /^0\|100 .*still plays forward/);
});

test("Paste goes into the clip that was clicked, by track name, in another scene too", () => {
  const other = clipKnobs("d", { y: [""], x: ["500:9:Linear"] });
  const copy = () => {
    const tab = tabWithClip({ x: ["0:1:Linear"], y: ["100:2:OutBack"], z: ["0:3:Linear"] }, { knobs: other });
    run(tab, selectClip("c", false), copyKeys);
    return tab;
  };
  const pasted = (tab) => [keysOf(tab, "d:x"), keysOf(tab, "d:y"), unsavedNames(tab.work).length, tab.store.state.message];
  const want = ["0:1:Linear|500:9:Linear", "100:2:OutBack", 2, 'Some keys were not pasted. "d" has no track "z".'];
  for (const click of [selectClip("d", false), selectKey("track.d:x", 0, "only")]) {
    const tab = copy();
    run(tab, click, pasteKeys);
    assert.deepEqual(pasted(tab), want);
  }
  const tab = copy();
  run(tab, openScene("Other"));
  showTimeline(tab, other);
  run(tab, pasteKeys);
  assert.match(tab.store.state.message, /First click the clip/);
  run(tab, selectClip("d", false), pasteKeys);
  assert.deepEqual(pasted(tab), want);
});

test("the scale of a value's drag goes by the code, and by no edit", () => {
  const tab = tabWithClip({
    x: ["0:-320:Linear|600:0:Linear"],
    y: [""],
    alpha: ["", "number", { low: 0, high: 1 }],
    size: ["", "number", { rest: 1 }],
  });
  const scales = () => ["x", "y", "alpha", "size"].map((name) => valuePerPixel(trackOf(tab, name)));
  assert.deepEqual(scales(), [1, 1, 0.01, 0.01]);
  tab.edit("track.c:x", "0:0:Linear|600:90000:Linear");
  tab.edit("track.c:y", "0:0:Linear|600:0.1:Linear");
  assert.deepEqual(scales(), [1, 1, 0.01, 0.01]);
});
