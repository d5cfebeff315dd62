import assert from "node:assert/strict";
import { test } from "node:test";
import { frameToPlay, isStillWanted, nearest, plan, reachInPlay, surplus } from "../src/model/plan.ts";

/** Gives the pictures of each run as they are drawn, in virtual time, and returns the frames that were painted. */
function simulate({ ms, at, velocity, cache = new Set(), ...fixed }) {
  const painted = [];
  let pending = null;
  for (let now = 0; now < ms; now += 1000 / 60) {
    const outlook = {
      playing: false,
      looping: true,
      room: 430,
      has: (frame) => cache.has(frame),
      ...fixed,
      at: Math.round(at(now)),
      velocity,
    };
    for (; pending?.frames.length > 0 && now >= pending.due; pending.due += fixed.pictureMs) {
      cache.add(pending.frames.shift());
      for (const frame of surplus([...cache], outlook)) cache.delete(frame);
      pending.hasBegun = true;
    }
    if (pending && (pending.frames.length === 0 || (pending.hasBegun && !isStillWanted(pending, outlook)))) pending = null;
    const { frames, idle } = plan(outlook);
    if (!pending && frames.length > 0) pending = { frames: frames.toSorted((a, b) => a - b), idle, due: now + fixed.seekMs };
    const shown = nearest(outlook.has, outlook.at, 30);
    if (shown !== null && shown !== painted.at(-1)) painted.push(shown);
  }
  return { painted, cache, isIdle: pending === null };
}

const LATE = { last: 3600, seekMs: 120, pictureMs: 6 };

test("a steady drag late in a long scene paints over 30 pictures a second, in either direction", () => {
  for (const [from, velocity] of [
    [3000, 0.2],
    [3600, -0.2],
  ]) {
    const { painted } = simulate({ ...LATE, ms: 3000, at: (now) => from + velocity * now, velocity });
    assert.ok(painted.length > 90, `${painted.length}`);
  }
});

test("a drag over a short scene with dear pictures paints over 35 a second", () => {
  const { painted } = simulate({ last: 180, seekMs: 1, pictureMs: 18, ms: 3000, at: (now) => 0.05 * now, velocity: 0.05 });
  assert.ok(painted.length > 105, `${painted.length}`);
});

test("a held arrow key shows nearly every frame", () => {
  const { painted } = simulate({ ...LATE, ms: 3000, at: (now) => 3000 + 0.03 * now, velocity: 0.03 });
  assert.ok(painted.length > 75, `${painted.length}`);
});

test("later loops fill in the frames that the first dropped", () => {
  const slow = { last: 149, seekMs: 5, pictureMs: 45, playing: true, at: (now) => (0.06 * now) % 149, velocity: 0.06 };
  const { cache } = simulate({ ...slow, ms: 2500 });
  assert.ok(cache.size < 75, `${cache.size}`);
  assert.equal(simulate({ ...slow, ms: 15_000, cache }).cache.size, 150);
});

test("at rest the whole scene gets a picture near every frame, and then fetching stops", () => {
  for (const room of [8, 100, 430]) {
    const { cache, isIdle } = simulate({ ...LATE, room, ms: 20_000, at: () => 3000, velocity: 0 });
    assert.ok(isIdle && cache.size <= room && cache.has(3001), `room for ${room}`);
    if (room === 430)
      for (let frame = 0; frame <= 3600; frame++)
        assert.notEqual(
          nearest((one) => cache.has(one), frame, 34),
          null,
        );
  }
});

test("a run makes way when the playhead has gone where it will not help", () => {
  const outlook = { ...LATE, at: 3000, velocity: 0.2, playing: false, looping: true, room: 430, has: () => false };
  const run = plan(outlook);
  assert.ok(isStillWanted(run, outlook));
  assert.ok(!isStillWanted(run, { ...outlook, at: 2990, velocity: -0.2 }), "turned back");
  assert.ok(!isStillWanted(run, { ...outlook, at: 100 }), "jumped");
  assert.ok(!isStillWanted(run, { ...outlook, at: 2999, velocity: 0 }), "at rest on a frame that it lacks");

  const resting = { ...outlook, velocity: 0, has: (frame) => frame === 3000 };
  const neighbours = plan(resting);
  assert.ok(isStillWanted(neighbours, { ...resting, velocity: 0.03 }), "stepping through them");
  assert.ok(!isStillWanted(neighbours, { ...resting, velocity: 0.5 }), "about to leave them");
});

test("while playing, the picture goes back only with the playhead", () => {
  const among =
    (...frames) =>
    (frame) =>
      frames.includes(frame);
  assert.equal(frameToPlay(among(100, 135), 121, 90), 100, "not the nearer one ahead");
  assert.equal(frameToPlay(among(100, 121, 135), 121, 100), 121);
  assert.equal(frameToPlay(among(216), 239, 238), null, "the shown one has been forgotten");
  assert.equal(frameToPlay(among(0, 238), 2, 238), 0, "a new loop");
  assert.equal(frameToPlay(among(100), 121, null), 100, "a new edition");
});

test("playing a tape never asks for a frame that the program has passed, however the cost of a picture wavers", () => {
  for (const costs of [[2, 30], [1, 8, 3, 60], [5], [90, 4]]) {
    const cache = new Set([14400]);
    let [at, programAt, pending] = [14400, 14400, []];
    for (let turn = 0; turn < 2000; turn++) {
      const pictureMs = costs[Math.floor(turn / 17) % costs.length];
      const has = (frame) => cache.has(frame);
      const outlook = {
        at,
        velocity: 0.06,
        last: 1e5,
        playing: true,
        looping: true,
        isTape: true,
        has,
        room: 2400,
        seekMs: 600,
        pictureMs,
      };
      if (pending.length === 0 || !isStillWanted({ frames: pending, idle: false }, outlook)) {
        pending = plan(outlook).frames;
        assert.ok(pending.length === 0 || pending[0] >= programAt, `with ${costs}: ${pending[0]} after ${programAt}`);
      }
      for (const frame of pending.splice(0, 3)) cache.add(frame);
      programAt = Math.max(programAt, ...pending.slice(0, 5), ...cache); // it draws ahead of what has arrived
      if (nearest(has, at + 1, reachInPlay(outlook, 1)) !== null) at++;
    }
    assert.ok(at > 16300, `with ${costs}: it came only to ${at}`);
  }
});
