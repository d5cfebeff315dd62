// Eases, for drawing their curves. The scene itself only ever uses the program's.
"use strict";

let namedEases = new Map(); // from a name to evenly spaced samples

const isBezier = (text) => text.includes(",") && !text.includes("(");

// easeFunction takes an ease's text, as a link has it.
function easeFunction(text) {
  if (text === "Hold") return (t) => (t < 1 ? 0 : 1);
  if (isBezier(text)) return bezierFunction(text.split(",").map(Number));
  const samples = text.startsWith("linear(") ? text.slice("linear(".length, -1).split(",").map(Number) : namedEases.get(text) ?? [0, 1];
  return (t) => {
    const at = clamp(t, 0, 1) * (samples.length - 1);
    const i = Math.min(Math.floor(at), samples.length - 2);
    return samples[i] + (samples[i + 1] - samples[i]) * (at - i);
  };
}

function bezierFunction([x1, y1, x2, y2]) {
  const cubic = (a, b, s) => 3 * a * s * (1 - s) ** 2 + 3 * b * s ** 2 * (1 - s) + s ** 3;
  return (t) => {
    let [low, high] = [0, 1];
    for (let i = 0; i < 24; i++) {
      const middle = (low + high) / 2;
      if (cubic(x1, x2, middle) < t) low = middle;
      else high = middle;
    }
    return cubic(y1, y2, (low + high) / 2);
  };
}

// bezierNear returns the points of a Bézier that is close to an ease, to begin shaping from.
// With its x at the thirds a Bézier is a cubic in time, which two values of the ease then fix.
function bezierNear(text) {
  const ease = easeFunction(text);
  const [a, b] = [27 * ease(1 / 3) - 1, 27 * ease(2 / 3) - 8];
  return [0.33, (2 * a - b) / 18, 0.67, (2 * b - a) / 18].map((v) => rounded(clamp(v, -1, 2), 2));
}
