import assert from "node:assert/strict";
import { test } from "node:test";
import { evaluate, readColor, readPastedEase, readQuantity } from "../src/model/typed.ts";

test("a box reads numbers and sums", () => {
  const sums = {
    "600*1.5": 900,
    " -3 ": -3,
    "−.5": -0.5,
    "1e3": 1000,
    "2+3*4": 14,
    "(2+3)*4": 20,
    "10-2-3": 5,
    "8/2/2": 2,
    "0.1*3": 0.3,
    "2*-3": -6,
  };
  for (const [text, want] of Object.entries(sums)) assert.equal(evaluate(text), want, text);
});

test("a box refuses what it could only guess at", () => {
  for (const text of ["", "1,5", "1 000", "1.2.3", "2*", "(1", "1)", "1/0", "fast", "0x10", "2(3)"])
    assert.equal(evaluate(text), null, text);
});

test("a time may have its unit, or be in seconds", () => {
  assert.deepEqual(
    ["250", "250 ms", "0.35s", "s", "2 m"].map((text) => readQuantity(text, "ms")),
    [250, 250, 350, null, null],
  );
});

test("a colour has three, four, six or eight digits", () => {
  assert.deepEqual(["#f00", "F008", " #22CC88", "22cc8880", "#12345", "red"].map(readColor), [
    "ff0000ff",
    "ff000088",
    "22cc88ff",
    "22cc8880",
    null,
    null,
  ]);
});

test("an ease is found in a pasted CSS declaration", () => {
  for (const [text, want] of [
    ["OutBack(3)", "OutBack(3)"],
    ["ease-in;", "ease-in"],
    ["  transition-timing-function: cubic-bezier(0.3, 1.3, 0.5, 1);\n", "cubic-bezier(0.3, 1.3, 0.5, 1)"],
    ["--spring : linear(\n 0, 0.25 75%, 1\n) !important; /* nice */", "linear(\n 0, 0.25 75%, 1\n)"],
    ["transition: transform 0.6s cubic-bezier(0.34, 1.56, 0.64, 1);", "cubic-bezier(0.34, 1.56, 0.64, 1)"],
    ["animation: ease-away 1s ease-in-out infinite", "ease-in-out"],
    ["transition: opacity 1s", "ease"],
  ])
    assert.equal(readPastedEase(text), want);
});
