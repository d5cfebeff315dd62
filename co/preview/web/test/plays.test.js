import assert from "node:assert/strict";
import { test } from "node:test";
import { framesPassing, lastFrameOfCurve, playedPartOfCurve, timeShown } from "../src/model/plays.ts";
import { tracks } from "../src/model/state.ts";
import { readKeys } from "../src/model/track.ts";
import { play, tabWithClip } from "./world.js";

const trackIn = (pace, ...others) =>
  tracks(tabWithClip({ x: ["0:0|300:3"] }, { pace: pace ? play(pace) : [], others: others.map(play) }).store.state).find(
    ({ name }) => name === "x",
  );
const passes = (text, keys) => readKeys(keys).map((key) => framesPassing([play(text)], key).map(Math.round)[0] ?? null);

test("a key is passed wherever a play comes to it, in either direction", () => {
  const keys = "0:1|100:2|300:3";
  assert.deepEqual(passes("60:0 78:300", keys), [60, 66, 78]);
  assert.deepEqual(passes("60:300 66:200 96:200 108:0", keys), [108, 102, 60]);
  assert.deepEqual(passes("60:0 69:150", keys), [60, 66, null], "cut short");
  assert.deepEqual(passes("0:-500 48:300", keys), [30, 36, 48], "nested");
});

test("a cue is passed only where it is called", () => {
  const cues = "0|100|300";
  assert.deepEqual(passes("60:0 78:300", cues), [60, 66, 78]);
  assert.deepEqual(passes("60:100 72:300", cues), [null, null, 72], "a section from it");
  assert.deepEqual(passes("60:300 78:0", cues), [null, null, null], "backward");
  assert.deepEqual(framesPassing([[]], readKeys(cues)[0]), [], "never played");
});

test("a row reads the value of the play that is under way", () => {
  const track = trackIn("0:0 18:300", "6:0 24:300", "60:300 78:0");
  assert.deepEqual(
    [12, 21, 40, 66, 100].map((frame) => Math.round(timeShown(track, frame))),
    [200, 250, 300, 200, 0],
  );
});

test("the first play's curve runs on until another begins", () => {
  const curveEnd = (...plays) => Math.round(lastFrameOfCurve(trackIn(...plays)));
  assert.equal(curveEnd("0:0 18:300"), Infinity);
  assert.equal(curveEnd("0:0 18:300", "0:-100 18:200", "60:0 78:300"), 60);
  assert.equal(curveEnd("0:0 6:100", "6:0 24:300"), 18, "to its last key, though it is cut short");
});

test("a row reads no time that is not played", () => {
  const times = (track) => [0, 9, 21, 100].map((frame) => Math.round(timeShown(track, frame)));
  assert.deepEqual(times(trackIn("", "12:300 30:0")), [300, 300, 150, 0], "only backward");
  assert.deepEqual(times(trackIn("60:0 78:300", "3:300 21:0")), [300, 200, 0, 300], "backward first");
  assert.deepEqual(times(trackIn("0:0 6:100")), [0, 100, 100, 100], "cut short");
});

test("the first play's curve is true only where it is played", () => {
  assert.deepEqual(playedPartOfCurve(trackIn("6:0 24:300")), [-Infinity, Infinity]);
  assert.deepEqual(playedPartOfCurve(trackIn("6:0 12:100")), [-Infinity, 12], "cut short");
  assert.deepEqual(playedPartOfCurve(trackIn("6:100 18:300")), [6, Infinity], "a section");
  assert.deepEqual(playedPartOfCurve(trackIn("", "12:300 30:0")), [0, 0], "only backward");
});
