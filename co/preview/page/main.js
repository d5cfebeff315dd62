// Code generated from ../web/src by go generate. DO NOT EDIT.

// src/model/basics.ts
var RATE = 60;
var FRAME_MS = 1e3 / RATE;
var LAST_POSSIBLE_FRAME = 10 * 60 * RATE;
var clamp = (value, low, high) => Math.min(Math.max(value, low), high);
var rounded = (value, digits = 3) => Number(value.toFixed(digits));
var counted = (n, noun) => `${n} ${noun}${n === 1 ? "" : "s"}`;
var toSeconds = (frame) => String(rounded(frame / RATE));
var least = (values) => values.reduce((a, b) => Math.min(a, b), Infinity);
var most = (values) => values.reduce((a, b) => Math.max(a, b), -Infinity);
function countWhile(list, passes) {
  let [low, high] = [0, list.length];
  while (low < high) {
    const middle = low + high >> 1;
    if (passes(list[middle])) low = middle + 1;
    else high = middle;
  }
  return low;
}
function groupBy(list, keyOf) {
  const groups = /* @__PURE__ */ new Map();
  for (const item of list) {
    const group = groups.get(keyOf(item)) ?? [];
    group.push(item);
    groups.set(keyOf(item), group);
  }
  return groups;
}
function memo(compute) {
  let last;
  return (...args) => {
    if (!last || last.args.some((arg, i) => arg !== args[i])) last = { args, result: compute(...args) };
    return last.result;
  };
}

// src/model/solo.ts
var REST = "";
var clipOf = ({ rig, state }) => `${rig}/${state}`;
var soloParameters = (solo) => solo ? Object.entries({ rig: solo.rig, state: solo.state, held: toSeconds(solo.held) }) : [];
function soloInLink(parameters) {
  const { rig, state = REST, held } = Object.fromEntries(parameters);
  return rig ? { rig, state, held: Math.max(Math.round(Number(held) * RATE) || 0, 0) } : null;
}

// src/model/file.ts
var NO_FILE = { path: "", version: "", values: {}, trouble: null, exists: false, error: "" };
function readFile(reply, remembered) {
  const values = reply.values ?? remembered;
  const isGone = reply.missing && Object.keys(values).length > 0;
  return {
    path: reply.path,
    version: reply.version,
    values,
    trouble: reply.error ? "broken" : isGone ? "gone" : null,
    exists: !reply.missing,
    error: reply.error
  };
}
var fileName = (file) => file.path.replace(/^.*[/\\]/, "");

// src/model/names.ts
var ACTIONS = "actions";
var CHOICE = "choice.";
var inScene = (scene, key) => JSON.stringify([scene, key]);
var isInSheet = (name) => !name.startsWith("[");
function splitName(name) {
  if (isInSheet(name)) return { scene: null, key: name };
  const [scene, key] = JSON.parse(name);
  return { scene, key };
}
function renamed(name, from, to) {
  const { scene, key } = splitName(name);
  return scene === from ? inScene(to, key) : name;
}
var knobName = (path2, scene, key) => path2 ? key : inScene(scene, key);
var isKnob = (name) => /^(number|duration|ease|color|track|then)\./.test(splitName(name).key);
var readActions = (text) => JSON.parse(text ?? "[]");
var writeActions = (actions) => actions.length === 0 ? null : JSON.stringify(actions.map(({ frame, action }) => ({ frame, action })));
function titleOf(name) {
  const { scene, key } = splitName(name);
  const title = key === ACTIONS ? "inputs" : key.replace(".", " ");
  return scene === null ? title : `${title} of ${scene}`;
}

// src/model/link.ts
var VERSION = ["v", "4"];
var isVisitLink = (parameters) => parameters.some(([name]) => name === "v" || name === "at" || name === "unset" || name.includes("."));
function parametersOf(key, value) {
  if (key === ACTIONS) return readActions(value).map(({ frame, action }) => ["at", `${toSeconds(frame)}:${action}`]);
  return [value === null ? ["unset", key] : [key, value]];
}
function editsIn(work, scene) {
  return [...work.edits.keys()].sort().flatMap((name) => {
    const { scene: owner, key } = splitName(name);
    return owner === null || owner === scene ? parametersOf(key, work.edits.get(name)?.value ?? null) : [];
  });
}
function linkTo(work, scene, frame) {
  return [["scene", scene], ["t", toSeconds(frame)], VERSION, ...editsIn(work, scene)];
}
function queryOf(work, scene) {
  const remembered = Object.entries(work.file.values).filter(([name]) => !work.edits.has(name));
  const file = work.file.trouble ? [["file", "ignore"], ...remembered] : [];
  return [["scene", scene], VERSION, ...file, ...editsIn(work, scene)];
}
function valuesOfLink(link2, path2, scene) {
  const values = /* @__PURE__ */ new Map();
  for (const [key, value] of Object.entries(link2.values)) values.set(knobName(path2, scene, key), value);
  for (const [name, option] of Object.entries(link2.choices)) values.set(inScene(scene, CHOICE + name), option);
  if (link2.actions.length > 0) values.set(inScene(scene, ACTIONS), writeActions(link2.actions));
  return values;
}

// src/model/pace.ts
var TOLERANCE_MS = 1e-4;
var speedOf = ([frameA, msA], [frameB, msB]) => (msB - msA) / (frameB - frameA);
function speedBeyond(pace, end) {
  const speeds = pace.slice(1).map((point, i) => speedOf(pace[i], point));
  return speeds.filter((speed) => speed > 1e-3 && Number.isFinite(speed)).at(end === "first" ? 0 : -1) ?? FRAME_MS;
}
function withoutSlowdownAt(pace, ms) {
  const i = pace.findIndex(([, time]) => Math.abs(time - ms) < 10 * TOLERANCE_MS);
  if (i < 0 || i === pace.length - 1) return pace;
  const usual = i === 0 ? speedBeyond(pace, "first") : speedOf(pace[i - 1], pace[i]);
  const lost = pace[i + 1][0] - pace[i][0] - (pace[i + 1][1] - pace[i][1]) / usual;
  if (!(lost > 1e-3)) return pace;
  const later = pace.slice(i + 1).map(([frame, time]) => [frame - lost, time]);
  return [...pace.slice(0, i + 1), ...later.filter(([, time]) => time > pace[i][1] + TOLERANCE_MS)];
}
function frameOf(pace, ms) {
  if (pace.length === 0) return ms / FRAME_MS;
  const passed = countWhile(pace, (point) => point[1] < ms - TOLERANCE_MS);
  const [frame, from] = pace[Math.max(passed - 1, 0)];
  if (passed === 0) return frame + (ms - from) / speedBeyond(pace, "first");
  return frame + (ms - from) / (passed === pace.length ? speedBeyond(pace, "last") : speedOf(pace[passed - 1], pace[passed]));
}
function exactTimeAt(pace, frame) {
  if (pace.length === 0) return frame * FRAME_MS;
  const passed = countWhile(pace, (point) => point[0] <= frame);
  const [from, ms] = pace[Math.max(passed - 1, 0)];
  if (passed === 0) return ms + (frame - from) * speedBeyond(pace, "first");
  return ms + (frame - from) * (passed === pace.length ? speedBeyond(pace, "last") : speedOf(pace[passed - 1], pace[passed]));
}
var timeAt = (pace, frame) => Math.max(Math.floor(exactTimeAt(pace, frame) * 1e3 + 0.05) / 1e3, 0);
function tidy(pace, ms) {
  const onFrame = timeAt(pace, Math.round(frameOf(pace, ms)));
  return Math.abs(onFrame - ms) < 0.02 ? onFrame : Math.max(Math.round(ms * 1e3) / 1e3, 0);
}
var wholeFrame = (frame) => Math.ceil(frame - 1e-3) || 0;
var frameShowing = (pace, ms) => wholeFrame(frameOf(pace, ms));

// src/model/eases.ts
var STRAIGHT = [
  [0, 0],
  [1, 1]
];
function bezierOf(ease) {
  const numbers = ease.split(",").map(Number);
  return numbers.length === 4 && numbers.every(Number.isFinite) ? [numbers[0], numbers[1], numbers[2], numbers[3]] : null;
}
var bezierText = (points) => points.map((v) => rounded(v, 5)).join();
var spelled = (ease) => (bezierOf(ease) ? `cubic-bezier(${ease})` : ease).replaceAll(",", ", ");
var cubic = (a, b, u) => 3 * a * u * (1 - u) ** 2 + 3 * b * u ** 2 * (1 - u) + u ** 3;
function parameterAt([x1, , x2], x) {
  let [low, high] = [0, 1];
  for (let i = 0; i < 32; i++) {
    const middle = (low + high) / 2;
    if (cubic(x1, x2, middle) < x) low = middle;
    else high = middle;
  }
  return (low + high) / 2;
}
function outlineOf(ease, outlines) {
  const points = bezierOf(ease);
  if (!points) return outlines.get(ease) ?? STRAIGHT;
  return Array.from({ length: 129 }, (_, i) => [cubic(points[0], points[2], i / 128), cubic(points[1], points[3], i / 128)]);
}
function easeFunction(ease, outlines) {
  const points = bezierOf(ease);
  if (points) return (t) => cubic(points[1], points[3], parameterAt(points, t));
  const outline = outlineOf(ease, outlines);
  return (t) => {
    const next = clamp(
      countWhile(outline, ([x]) => x <= t),
      1,
      outline.length - 1
    );
    const [[xa, ya], [xb, yb]] = [outline[next - 1], outline[next]];
    return ya + (yb - ya) * clamp((t - xa) / (xb - xa), 0, 1);
  };
}
function bezierThrough(ease) {
  const [a, b] = [27 * ease(1 / 3) - 1, 27 * ease(2 / 3) - 8];
  return [1 / 3, (2 * a - b) / 18, 2 / 3, (2 * b - a) / 18];
}
function bezierNear(ease, outlines) {
  const [, y1, , y2] = bezierThrough(easeFunction(ease, outlines));
  return bezierOf(ease) ?? [0.33, rounded(clamp(y1, -1, 2), 2), 0.67, rounded(clamp(y2, -1, 2), 2)];
}

// src/model/track.ts
var LASTS = "(lasts)";
function readKeys(text, selected = []) {
  const chosen = new Set(selected);
  const words = text.split("|").filter(Boolean);
  return words.map((word, i) => {
    const [at, value = "", ease = "Linear"] = word.split(":");
    return { at: Number(at) || 0, value, ease, selected: chosen.has(i) };
  });
}
var writeKeys = (keys) => keys.map(({ at, value, ease }) => value === "" ? at : `${at}:${value}:${ease}`).join("|");
var isSameTime = (a, b) => Math.abs(a - b) < 0.01;
var isSameKey = (a, b) => a.at === b.at && a.value === b.value;
var isJump = (ease) => ease === "Hold" || ease.startsWith("step");
var isPlayed = ({ pace, otherPlays }) => pace.length > 0 || otherPlays.length > 0;
var holdsOf = ({ value }) => value === "" ? "cue" : value.startsWith("#") ? "color" : "number";
function valueAt({ holds, keys, knob }, at, outlines) {
  if (holds === "cue") return "";
  const rest = knob.track?.rest ?? 0;
  if (keys.length === 0) return holds === "color" ? `#${rest.toString(16).padStart(8, "0")}` : String(rest);
  const next = countWhile(keys, (key) => key.at <= at);
  const [from, to] = [keys[Math.max(next - 1, 0)], keys[next]];
  if (next === 0 || next === keys.length || from.at === at) return from.value;
  const progress = easeFunction(to.ease, outlines)((at - from.at) / (to.at - from.at));
  if (holds === "color") return mixColors(from.value, to.value, progress);
  const [a, b] = [Number(from.value), Number(to.value)];
  const digits = clamp(5 - Math.floor(Math.log10(Math.abs(b - a))), 0, 20);
  return a === b ? from.value : String(Number((a + (b - a) * progress).toFixed(digits)));
}
function valuePerPixel({ knob }) {
  const { whole, rest, low = -Infinity, high = Infinity } = knob.track ?? {};
  const values = readKeys(knob.default).map(({ value }) => Number(value));
  const ranges = [high - low, most(values) - least(values), Math.abs(values.at(0) ?? rest ?? 0)];
  const range = ranges.find((one) => one > 0 && Number.isFinite(one)) ?? 100;
  return whole ? 0.1 : 10 ** Math.floor(Math.log10(range / 50));
}
function mixColors(from, to, progress) {
  const [a, b] = [from, to].map((color) => [1, 3, 5, 7].map((i) => Number.parseInt(color.slice(i, i + 2), 16)));
  const mix = (x, y) => x + (y - x) * progress;
  const alpha = mix(a[3], b[3]);
  const channels = [...[0, 1, 2].map((i) => mix(a[i] * a[3], b[i] * b[3]) / (alpha || 1)), alpha];
  return `#${channels.map((v) => clamp(Math.round(v), 0, 255).toString(16).padStart(2, "0")).join("")}`;
}

// src/model/work.ts
var emptyWork = (file) => ({ file, edits: /* @__PURE__ */ new Map(), offers: [], undo: [], redo: [], sending: null });
var savedValue = (work, name) => work.file.values[name] ?? null;
function slotOf(work, name) {
  const [edit, saved] = [work.edits.get(name), savedValue(work, name)];
  return edit ? { ...edit, edited: true } : { value: saved, base: saved, edited: false };
}
var tunedValue = (work, name) => slotOf(work, name).value;
function isUnsaved(work, name) {
  const edit = work.edits.get(name);
  return edit !== void 0 && (edit.value !== savedValue(work, name) || work.file.trouble !== null);
}
var unsavedNames = (work) => [...work.edits.keys()].filter((name) => isInSheet(name) && isUnsaved(work, name));
function clashingNames(work) {
  if (work.file.trouble) return [];
  return unsavedNames(work).filter((name) => slotOf(work, name).base !== savedValue(work, name) && !work.sending?.has(name));
}
function slotWith(work, name, value) {
  const [now, saved] = [slotOf(work, name), savedValue(work, name)];
  const isAsSaved = value === saved && (!work.file.trouble || value === now.base);
  return { value, base: now.value === saved && !work.file.trouble ? saved : now.base, edited: !isAsSaved };
}
function rebased(work, name, edit) {
  const agrees = edit.value === savedValue(work, name) && !work.file.trouble && !work.sending?.has(name);
  return agrees && edit.base !== edit.value ? { value: edit.value, base: edit.value } : edit;
}
function withAgreedRebased(work) {
  const edits = new Map([...work.edits].map(([name, edit]) => [name, rebased(work, name, edit)]));
  return [...edits].every(([name, edit]) => edit === work.edits.get(name)) ? work : { ...work, edits };
}
function withSlots(work, slots) {
  const edits = new Map(work.edits);
  for (const [name, { value, base, edited }] of slots) {
    if (edited || work.sending?.has(name)) edits.set(name, rebased(work, name, { value, base }));
    else edits.delete(name);
  }
  return { ...work, edits };
}
var isSameOffer = (a, b) => a.name === b.name && a.value === b.value;
var isQuestion = ({ from }) => from === "undo" || from === "redo";
function withOffer(work, offer) {
  const same = work.offers.find((other) => isSameOffer(offer, other));
  if (same && (isQuestion(offer) || !isQuestion(same))) return work;
  return { ...work, offers: [...work.offers.filter((other) => other !== same), offer] };
}
var withoutOffer = (work, offer) => ({
  ...work,
  offers: work.offers.filter((other) => !isSameOffer(offer, other))
});
function withoutStaleOffers(work, values) {
  return { ...work, offers: work.offers.filter((offer) => !values.has(offer.name) || !isQuestion(offer)) };
}
var openOffers = (work) => work.offers.filter(({ name, value }) => value !== tunedValue(work, name));
function merge(work, edits, from) {
  let merged = work;
  const slots = [];
  for (const [name, edit] of edits) {
    if (edit.value === tunedValue(work, name) && (work.edits.has(name) || !work.file.trouble)) continue;
    if (isUnsaved(work, name)) merged = withOffer(merged, { name, value: edit.value, from });
    else slots.push([name, { ...edit, edited: true }]);
  }
  return withSlots(merged, slots);
}
function renameScene(work, from, to) {
  const move = (name) => renamed(name, from, to);
  const moveOffer = (offer) => ({ ...offer, name: move(offer.name) });
  const moveSide = (side) => ({
    ...side,
    slots: Object.fromEntries(Object.entries(side.slots).map(([name, slot]) => [move(name), slot])),
    offers: side.offers?.map(moveOffer)
  });
  const moveStep = (step) => ({
    scene: step.scene === from ? to : step.scene,
    before: moveSide(step.before),
    after: moveSide(step.after)
  });
  const rest = {
    ...work,
    edits: new Map([...work.edits].filter(([name]) => move(name) === name)),
    offers: work.offers.map(moveOffer),
    undo: work.undo.map(moveStep),
    redo: work.redo.map(moveStep)
  };
  const moved = [...work.edits].filter(([name]) => move(name) !== name);
  return merge(
    rest,
    moved.map(([name, edit]) => [move(name), edit]),
    "earlier"
  );
}

// src/model/state.ts
var INITIAL = {
  program: { run: "", scenes: [], running: false, stuck: "" },
  work: emptyWork(NO_FILE),
  visit: null,
  storageIsFull: false,
  scene: "",
  lostScene: null,
  solo: null,
  frames: /* @__PURE__ */ new Map(),
  playing: false,
  looping: true,
  speed: 1,
  muted: false,
  timeline: null,
  survey: null,
  easeNames: [],
  outlines: /* @__PURE__ */ new Map(),
  waveforms: /* @__PURE__ */ new Map(),
  pictureFailure: null,
  isUnsteady: false,
  recording: null,
  message: null,
  saveDoubt: null,
  selection: {},
  activeTrack: null,
  part: null,
  isPosing: false,
  showsSkins: false,
  copied: [],
  filter: "",
  unfolded: /* @__PURE__ */ new Map(),
  zoom: null
};
var queryFor = memo((work, scene, solo) => [...queryOf(work, scene), ...soloParameters(solo)]);
var sceneQuery = (state) => queryFor(state.work, state.scene, state.solo);
var editionFor = memo((run, version, parameters) => JSON.stringify([run, version, parameters]));
var edition = (state) => editionFor(state.program.run, state.work.file.version, sceneQuery(state));
function circumstances({ program, work, visit, scene }) {
  return JSON.stringify([program.run, program.running, work.file.version, visit, scene, [...work.edits].sort()]);
}
var NO_KNOBS = [];
var knobs = (state) => state.timeline?.knobs ?? NO_KNOBS;
var nameOf = (state, knob) => knobName(state.work.file.path, state.scene, knob.key);
var placements = (state) => readActions(tunedValue(state.work, inScene(state.scene, ACTIONS)));
var shownValue = (state, knob) => valueIn(state.work, state.timeline, state.scene, knob);
function valueIn(work, timeline2, scene, knob) {
  const name = knobName(work.file.path, scene, knob.key);
  const tuned = tunedValue(work, name);
  return timeline2 && tuned === tunedValue(timeline2.work, name) ? knob.value : tuned ?? knob.default;
}
var tracksFor = memo(
  (work, timeline2, scene, selection) => (timeline2?.knobs ?? []).flatMap((knob) => {
    if (!knob.track) return [];
    const { name, holds, jumps } = knob.track;
    const plays = timeline2?.plays?.find(({ clip }) => clip === knob.name);
    const written = readKeys(valueIn(work, timeline2, scene, knob), selection[knob.key]);
    const keys = jumps ? written.map((key) => ({ ...key, ease: "Hold" })) : written;
    return [{ knob, id: knob.key, clip: knob.name, name, holds, pace: plays?.first ?? [], otherPlays: plays?.others ?? [], keys }];
  })
);
var tracks = (state) => tracksFor(state.work, state.timeline, state.scene, state.selection);
var trackById = (state, id) => tracks(state).find((track) => track.id === id);
var selectedTracks = (state) => tracks(state).filter(({ keys }) => keys.some((key) => key.selected));
var clipRow = (clip) => `clip ${clip}`;
var keyedOf = memo((list) => list.filter(({ keys }) => keys.length > 0));
var playsAny = memo((list) => list.some(isPlayed));
var isFeatured = (state, track) => state.solo ? track.clip === clipOf(state.solo) : isPlayed(track) || !track.knob.owner && !playsAny(tracks(state));
var lastFrame = (state) => state.timeline?.last ?? 0;
var SOLO_PAUSE = 24;
function lastPlayedFrame(state) {
  const { solo } = state;
  const then = solo && knobs(state).find(({ kind, name }) => kind === "then" && name === clipOf(solo));
  return lastFrame(state) + (then && state.looping && then.value !== solo.state ? SOLO_PAUSE : 0);
}
function farthestFrame(state) {
  const last = lastFrame(state);
  if (tracks(state).length === 0 || state.timeline?.isTape) return last;
  const isUnfolded = ({ clip }) => !state.solo && state.unfolded.get(clipRow(clip)) === true;
  const inView = keyedOf(tracks(state)).filter((track) => isFeatured(state, track) || isUnfolded(track));
  const keyFrames = inView.flatMap(({ keys, pace }) => keys.slice(-1).map((key) => frameShowing(pace, key.at)));
  const room = last < RATE && !state.solo ? RATE : RATE / 2;
  return clamp(most([last, ...keyFrames]) + room, RATE, LAST_POSSIBLE_FRAME);
}
function playhead(state) {
  return Math.min(state.frames.get(state.scene) ?? 0, state.timeline ? farthestFrame(state) : Infinity);
}
var canMove = ({ program, timeline: timeline2 }) => program.running && timeline2?.run === program.run && !timeline2.broken;
function failure({ timeline: timeline2, pictureFailure }) {
  const reported = timeline2?.error ? { frame: timeline2.failedAt, message: timeline2.error } : null;
  return pictureFailure && pictureFailure.frame < (reported?.frame ?? Infinity) ? pictureFailure : reported;
}
var holdsOnlyCopy = (state) => state.storageIsFull || state.visit !== null && state.work.undo.length > 0;

// src/model/canonical.ts
function splitTrackKey(key) {
  const colon = key.indexOf(":");
  return { clip: key.slice("track.".length, colon).replace(/%(25|3A)/g, decodeURIComponent), name: key.slice(colon + 1) };
}
var spellNumber = (value) => String(value).replace(/e-(\d)$/, "e-0$1");
var spellTime = (ms) => spellNumber(Math.round(ms * 1e6) / 1e6);
function canonical(name, value) {
  const [kind] = splitName(name).key.split(".", 1);
  if (value === null) return null;
  if (kind === "number") return spellNumber(Number(value));
  if (kind === "duration") return spellTime(Number(value));
  if (kind !== "track") return value;
  const words = readKeys(value).map((key) => {
    if (holdsOf(key) === "cue") return spellTime(key.at);
    return `${spellTime(key.at)}:${holdsOf(key) === "number" ? spellNumber(Number(key.value)) : key.value}:${key.ease}`;
  });
  return words.join("|");
}

// src/model/history.ts
var MAX_STEPS = 500;
var isSameSlot = (a, b) => a.value === b.value && a.base === b.base && a.edited === b.edited;
var offersOnlyIn = (some = [], others = []) => some.filter((offer) => !others.some((other) => isSameOffer(offer, other)));
function sideOf(work, other, names, selection) {
  const slots = Object.fromEntries(names.map((name) => [name, slotOf(work, name)]));
  return { slots, offers: offersOnlyIn(work.offers, other.offers), selection };
}
var isEmpty = ({ before, after }) => Object.keys(before.slots).length === 0 && !before.offers?.length && !after.offers?.length;
function record(before, after, context) {
  const touched = /* @__PURE__ */ new Set([...before.edits.keys(), ...after.edits.keys()]);
  const names = [...touched].filter((name) => !isSameSlot(slotOf(before, name), slotOf(after, name)));
  const step = {
    scene: context.scene,
    before: sideOf(before, after, names, context.selectedBefore),
    after: sideOf(after, before, names, context.selectedAfter)
  };
  if (isEmpty(step)) return after;
  const last = before.undo.at(-1);
  const isUntouched = (one) => Object.entries(one.after.slots).every(([name, slot]) => isSameSlot(slot, slotOf(before, name)));
  if (context.continues && last && isUntouched(last))
    return { ...after, undo: [...before.undo.slice(0, -1), joined(last, step)], redo: [] };
  return { ...after, undo: [...before.undo.slice(1 - MAX_STEPS), step], redo: [] };
}
function joined(first, second) {
  const offers = (side) => [...first[side].offers ?? [], ...second[side].offers ?? []];
  return {
    scene: first.scene,
    before: { ...first.before, slots: { ...second.before.slots, ...first.before.slots }, offers: offers("before") },
    after: { ...second.after, slots: { ...first.after.slots, ...second.after.slots }, offers: offers("after") }
  };
}
function slotBefore(work, name, { before, after }, direction) {
  const [wanted, left] = [before.slots[name], after.slots[name]];
  if (slotOf(work, name).base === left.base) return wanted;
  const wasKeepMine = direction === "undo" && wanted.value === left.value && left.edited;
  return slotWith(work, name, wasKeepMine ? left.base : wanted.value);
}
function travel(work, direction) {
  const step = work[direction].at(-1);
  if (!step) return work;
  const names = Object.keys(step.before.slots);
  const standing = new Set(names.filter((name) => tunedValue(work, name) === step.after.slots[name].value));
  const offered = (step.before.offers ?? []).reduce(withOffer, { ...work, offers: offersOnlyIn(work.offers, step.after.offers) });
  const result = withSlots(
    offered,
    [...standing].map((name) => [name, slotBefore(work, name, step, direction)])
  );
  const inverse2 = {
    scene: step.scene,
    before: sideOf(work, result, [...standing], step.after.selection),
    after: sideOf(result, work, [...standing], step.before.selection)
  };
  const questions = names.map((name) => ({ name, value: step.before.slots[name].value, from: direction })).filter(({ name, value }) => !standing.has(name) && value !== tunedValue(work, name));
  const opposite = direction === "undo" ? "redo" : "undo";
  return {
    ...questions.reduce(withOffer, result),
    [direction]: work[direction].slice(0, -1),
    [opposite]: isEmpty(inverse2) ? work[opposite] : [...work[opposite], inverse2]
  };
}

// src/model/save.ts
function beginSave(work) {
  return { ...work, sending: new Map(unsavedNames(work).map((name) => [name, slotOf(work, name)])) };
}
function abandonSave(work) {
  const edits = [...work.edits].filter(([name, { value, base }]) => !work.sending?.has(name) || value !== base || isUnsaved(work, name));
  return { ...work, edits: new Map(edits), sending: null };
}
function finishSave(work) {
  const edits = new Map(work.edits);
  for (const [name, sent] of work.sending ?? []) {
    const now = edits.get(name);
    if (now?.value === sent.value) edits.delete(name);
    else if (now?.base === sent.base) edits.set(name, { value: now.value, base: savedValue(work, name) });
  }
  const saved = { ...work, edits };
  return {
    ...work,
    edits: new Map([...edits].filter(([name]) => isUnsaved(saved, name))),
    offers: work.offers.filter(({ name, value }) => value !== savedValue(work, name) || value !== tunedValue(saved, name)),
    undo: work.undo.map((step) => asSaved(work, step)),
    redo: work.redo.map((step) => asSaved(work, step)),
    sending: null
  };
}
function asSaved(work, step) {
  const respell = (name, value) => value === work.sending?.get(name)?.value ? savedValue(work, name) : value;
  const side = (old) => ({
    ...old,
    slots: Object.fromEntries(Object.entries(old.slots).map(([name, slot]) => [name, { ...slot, value: respell(name, slot.value) }]))
  });
  return { ...step, before: side(step.before), after: side(step.after) };
}
function afterEmptying(work, lastValues, scene) {
  const isEmptied = (name) => isInSheet(name) && savedValue(work, name) === null;
  const edits = [...work.edits].map(([name, edit]) => [name, isEmptied(name) ? { ...edit, base: null } : edit]);
  const after = { ...work, edits: new Map(edits) };
  const lost = Object.entries(lastValues).filter(([name]) => isEmptied(name) && !work.edits.has(name));
  const before = withSlots(
    after,
    lost.map(([name, value]) => [name, { value, base: null, edited: true }])
  );
  return record(before, after, { scene, selectedBefore: {}, selectedAfter: {}, continues: false });
}

// src/model/storage.ts
var keysIn = (storage2) => Array.from({ length: storage2.length }, (_, i) => storage2.key(i) ?? "");
function parseStored(text) {
  try {
    return JSON.parse(text ?? "null");
  } catch {
    return null;
  }
}
var PrefixedStorage = class {
  constructor(storage2, prefix) {
    this.storage = storage2;
    this.prefix = prefix;
  }
  storage;
  prefix;
  /** The items in memory. `over` is what the storage had then, which tells whether another tab has written since. */
  held = /* @__PURE__ */ new Map();
  get isFull() {
    return this.held.size > 0;
  }
  names() {
    const stored = keysIn(this.storage).filter((key) => key.startsWith(this.prefix));
    return [.../* @__PURE__ */ new Set([...stored.map((key) => key.slice(this.prefix.length)), ...this.held.keys()])].sort();
  }
  get(name) {
    return this.held.get(name)?.text ?? this.stored(name);
  }
  set(name, text) {
    this.held.delete(name);
    if (text === null) this.storage.removeItem(this.prefix + name);
    else if (!this.tryToSet(name, text)) this.held.set(name, { text, over: this.stored(name) });
  }
  /** Stores an item that the page can do without. It reports whether there was room, and holds nothing in memory. */
  tryToSet(name, text) {
    try {
      this.storage.setItem(this.prefix + name, text);
      return true;
    } catch {
      return false;
    }
  }
  /** Tries again to store the items that are held in memory. It gives up and returns those that another tab has written meanwhile. */
  retry() {
    const overtaken = [];
    for (const [name, { text, over }] of [...this.held]) {
      const stored = this.stored(name);
      if (stored === over || stored === null) {
        this.set(name, text);
      } else {
        this.held.delete(name);
        overtaken.push([name, text]);
      }
    }
    return overtaken;
  }
  stored(name) {
    return this.storage.getItem(this.prefix + name);
  }
};

// src/model/draft.ts
var EDIT = "edit ";
var OFFER = "offer ";
var HISTORY = "history";
var HISTORY_SIZE = 1e6;
var isEditKey = (key) => key.includes(`" ${EDIT}`);
var offerItem = ({ name, value }) => OFFER + JSON.stringify([name, value]);
var describeOffers = (offers) => String(offers.map((offer) => offerItem(offer) + offer.from).sort());
var isSameEdit = (a, b) => a.value === b?.value && a.base === b.base;
var Draft = class {
  constructor(shared, own) {
    this.shared = shared;
    this.own = own;
  }
  shared;
  own;
  get isFull() {
    return this.shared.isFull;
  }
  /** Returns the work with the edits and offers that are stored now. It returns `work` itself if nothing has changed. */
  refresh(work) {
    for (const [item, text] of this.shared.retry()) {
      const edit = item.startsWith(EDIT) && parseStored(text);
      if (edit) this.storeOffer({ name: item.slice(EDIT.length), value: edit.value, from: "earlier" });
    }
    const edits = /* @__PURE__ */ new Map();
    const offers = [];
    for (const item of this.shared.names()) {
      const edit = item.startsWith(EDIT) && parseStored(this.shared.get(item));
      const offer = item.startsWith(OFFER) && parseStored(this.shared.get(item));
      if (edit) edits.set(item.slice(EDIT.length), edit);
      if (offer) offers.push(offer);
    }
    const hasSameEdits = edits.size === work.edits.size && [...edits].every(([name, edit]) => isSameEdit(edit, work.edits.get(name)));
    const hasSameOffers = describeOffers(offers) === describeOffers(work.offers);
    return hasSameEdits && hasSameOffers ? work : { ...work, edits: hasSameEdits ? work.edits : edits, offers };
  }
  /** Returns the work with the stored edits and offers, and with this tab's stored history. */
  open(work) {
    const history2 = parseStored(this.own.get(HISTORY));
    return this.refresh({ ...work, undo: history2?.undo ?? [], redo: history2?.redo ?? [] });
  }
  /** Writes only the items that differ between the two. */
  store(before, after) {
    for (const name of before.edits.keys()) if (!after.edits.has(name)) this.shared.set(EDIT + name, null);
    for (const offer of before.offers) if (!after.offers.includes(offer)) this.shared.set(offerItem(offer), null);
    for (const offer of after.offers) if (!before.offers.includes(offer)) this.storeOffer(offer);
    for (const [name, edit] of after.edits) {
      if (!isSameEdit(edit, before.edits.get(name))) this.shared.set(EDIT + name, JSON.stringify({ value: edit.value, base: edit.base }));
    }
    if (before.undo !== after.undo || before.redo !== after.redo) this.storeHistory(after);
  }
  clear() {
    for (const storage2 of [this.shared, this.own]) for (const name of storage2.names()) storage2.set(name, null);
  }
  storeOffer(offer) {
    this.shared.set(offerItem(offer), JSON.stringify(offer));
  }
  storeHistory({ undo, redo }) {
    if (!this.own.tryToSet(HISTORY, `{"undo":${latestOf(undo)},"redo":${latestOf(redo)}}`)) this.own.set(HISTORY, null);
  }
};
function latestOf(steps) {
  const texts = [];
  let size = 0;
  for (const step of steps.toReversed()) {
    const text = JSON.stringify(step);
    size += text.length;
    if (size > HISTORY_SIZE) break;
    texts.push(text);
  }
  return `[${texts.reverse().join()}]`;
}

// src/model/storage1.ts
function findStorage1(local, session, path2, page2) {
  const isOurs = (key) => path2 ? key.startsWith("coframe 1 ") && key.endsWith(` ${path2}`) : key === `coframe 1 ${page2} `;
  const [ownKeys, sharedKeys] = [keysIn(session).filter(isOurs), keysIn(local).filter(isOurs)];
  const read = (storage2, keys) => keys.flatMap((key) => parseStored(storage2.getItem(key)) ?? []);
  const own = read(session, ownKeys);
  return {
    works: [...own, ...read(local, sharedKeys)],
    own: own.at(0),
    history: parseStored(session.getItem(`${ownKeys[0]} undo`)),
    remove() {
      for (const key of sharedKeys) local.removeItem(key);
      for (const key of ownKeys.flatMap((one) => [one, `${one} undo`])) session.removeItem(key);
    }
  };
}
function withStorage1(work, { works, history: history2 }) {
  const merged = works.reduce((sum, old) => merge(sum, editsOf(old), "earlier"), work);
  if (!history2) return merged;
  const stepOf = (scene, before, after) => ({
    scene,
    before: sideOf2(work, scene, before),
    after: sideOf2(work, scene, after)
  });
  return {
    ...merged,
    undo: history2.undo.map(({ scene, before, after }) => stepOf(scene, before, after)),
    redo: history2.redo.map(({ scene, before, after }) => stepOf(scene, after, before))
  };
}
function editsOf(old) {
  const edits = Object.entries(old.changes);
  for (const { name, actions, changes } of old.scenes) {
    for (const [key, edit] of Object.entries(changes)) edits.push([inScene(name, key), edit]);
    if (actions.length > 0) edits.push([inScene(name, ACTIONS), { value: writeActions(actions), base: null }]);
  }
  return edits;
}
function sideOf2(work, scene, { values, actions }) {
  const named = Object.entries(values).map(([key, value]) => [knobName(work.file.path, scene, key), value]);
  if (actions) named.push([inScene(scene, ACTIONS), writeActions(actions)]);
  const slots = named.map(([name, value]) => [name, { value, base: savedValue(work, name), edited: value !== savedValue(work, name) }]);
  return { slots: Object.fromEntries(slots), selection: {} };
}

// src/model/workspace.ts
var BEGUN = "begun";
var REMEMBERED_SIZE = 5e5;
var Workspace = class {
  /** `page` is the path in the page's address, which tells Handlers apart. */
  constructor(local, session, sheet, page2) {
    this.session = session;
    this.id = JSON.stringify(sheet.path || page2.replace(/\/*$/, "/"));
    this.shared = new PrefixedStorage(local, `coframe 2 ${this.id} `);
    this.own = new PrefixedStorage(session, `coframe 2 ${this.id} `);
    this.draft = this.home = new Draft(this.shared, this.own);
    this.work = this.draft.open(emptyWork(NO_FILE));
    this.takeFile(sheet);
    const old = findStorage1(local, session, sheet.path, page2);
    this.formerAddress = old.own?.address ?? null;
    this.change((work) => withAgreedRebased(withStorage1(work, old)));
    if (old.works.length > 0) this.keepPlace(placeOf(old.works[0]));
    if (!this.isFull) old.remove();
  }
  session;
  work;
  /** The id of the visit, or null while the tab shows the draft. */
  visit = null;
  /** The address at which the page of storage format 1 left this tab. Its values are the tab's own, and no visit. */
  formerAddress;
  id;
  shared;
  own;
  home;
  draft;
  /** Reports whether some edits are only in this tab's memory. */
  get isFull() {
    return this.draft.isFull || this.home.isFull;
  }
  /** Takes up what other tabs have stored, applies `apply`, and stores the result. */
  change(apply3) {
    const before = this.draft.refresh(this.work);
    this.work = apply3(before);
    this.draft.store(before, this.work);
  }
  /** Takes up the file. It stores the values too, for when the file is broken and the program has been restarted. */
  takeFile(sheet) {
    const isFirst = this.work.file === NO_FILE;
    const file = readFile(sheet, isFirst ? parseStored(this.shared.get("file")) ?? {} : this.work.file.values);
    this.work = { ...this.work, file };
    const text = JSON.stringify(file.values);
    if (file.path && !file.trouble && (text.length > REMEMBERED_SIZE || !this.shared.tryToSet("file", text))) this.shared.set("file", null);
  }
  /** Opens the visit with the given id: as it was left, or else with the values of its link. */
  beginVisit(id, values = /* @__PURE__ */ new Map()) {
    const storage2 = this.storageOfVisit(id);
    storage2.tryToSet(BEGUN, "true");
    this.show(id, new Draft(storage2, storage2));
    this.change((work) => ({
      ...work,
      edits: new Map([...work.edits, ...[...values].map(([name, value]) => [name, { value, base: savedValue(work, name) }])])
    }));
  }
  /** Reports whether a visit has been begun in this tab, and not ended. */
  hasVisit(id) {
    return this.storageOfVisit(id).names().length > 0;
  }
  /** Drops the visit, and shows the draft. */
  endVisit() {
    if (this.visit === null) return;
    this.draft.clear();
    this.show(null, this.home);
  }
  /** Returns where this tab was, or for a new tab, where any was last. */
  place() {
    return parseStored(this.own.get("place") ?? this.shared.get("place"));
  }
  keepPlace(place2) {
    for (const storage2 of [this.own, this.shared]) storage2.tryToSet("place", JSON.stringify(place2));
  }
  storageOfVisit(id) {
    return new PrefixedStorage(this.session, `coframe 2 visit ${id} ${this.id} `);
  }
  show(visit, draft) {
    this.visit = visit;
    this.draft = draft;
    this.work = draft.open(emptyWork(this.work.file));
  }
};
function placeOf(old) {
  return { scene: old.scene ?? "", frames: old.scenes.map(({ name, frame }) => [name, frame]), scenes: old.sceneNames };
}

// src/model/store.ts
var Store = class {
  current = INITIAL;
  workspace = null;
  listeners = [];
  /** The gesture that made the last step to undo, and what could be redone before it. */
  lastGesture = null;
  /** The state that the listeners were last told of. */
  told = INITIAL;
  get state() {
    return this.current;
  }
  /** Has a listener called after the state has changed: once for all the commands that one event runs. */
  subscribe(listener) {
    this.listeners.push(listener);
  }
  /** Commands with the same gesture, such as the moves of one drag, are undone together. */
  run(command, gesture = null) {
    const change = command(this.current);
    const { values, rework, say, ...rest } = change;
    if (values || rework) this.edit(change, gesture);
    this.replace(rest);
    if (say) this.replace({ message: say });
  }
  /** Runs a command that does not depend on the state. */
  set(change) {
    this.run(() => change);
  }
  /** Undoes or redoes a step, and returns the scene in which it was made. */
  travel(direction) {
    const step = this.current.work[direction].at(-1);
    if (!step) return null;
    this.lastGesture = null;
    this.changeWork((work) => travel(work, direction));
    const isRestored = Object.entries(step.before.slots).every(([name, { value }]) => tunedValue(this.current.work, name) === value);
    if (isRestored) this.replace({ selection: step.before.selection });
    return step.scene;
  }
  /** Takes back the edits of a gesture that is under way, as if it had never begun. */
  cancel(gesture) {
    if (gesture !== this.lastGesture?.gesture) return;
    const { redo } = this.lastGesture;
    this.travel("undo");
    this.changeWork((work) => ({ ...work, redo }));
  }
  /** Opens the stored draft of the sheet's file. `page` is the path in the page's address, which tells Handlers apart. */
  open(local, session, sheet, page2) {
    this.workspace = new Workspace(local, session, sheet, page2);
    this.readWorkspace();
  }
  /** The address at which the page of storage format 1 left this tab, or null. */
  get formerAddress() {
    return this.workspace?.formerAddress ?? null;
  }
  /** Returns where this tab was, or for a new tab, where any tab was last. */
  storedPlace() {
    return this.workspace?.place() ?? null;
  }
  /** Stores the open scene and the playheads, for the next time that the page is opened. */
  storePlace() {
    const { scene, frames, program } = this.current;
    this.workspace?.keepPlace({ scene, frames: [...frames], scenes: [...program.scenes] });
  }
  /** Takes up the edits that other tabs have stored. */
  syncDraft() {
    this.changeWork((work) => work);
  }
  /** Takes up the file as the program has just read it. */
  takeFile(sheet) {
    this.workspace?.takeFile(sheet);
    this.confirmFile();
  }
  /** Does what `syncDraft` does, and rebases the edits that the file agrees with. Call it only while the file is up to date. */
  confirmFile() {
    this.changeWork(withAgreedRebased);
  }
  /** Takes up the empty file that the viewer has started in place of one that had gone. That is a step to undo. */
  takeEmptiedFile(sheet, lastValues) {
    this.workspace?.takeFile(sheet);
    this.changeWork((work) => afterEmptying(work, lastValues, this.current.scene));
  }
  /** Marks the unsaved edits as being sent, in `work.sending`. */
  beginSave() {
    this.changeWork(beginSave);
  }
  /** `saved` is the file that the Save made, or null if it made none. */
  finishSave(saved) {
    if (saved) this.workspace?.takeFile(saved);
    this.changeWork(saved ? finishSave : abandonSave);
  }
  /** Shows a link's values in place of the draft. */
  beginVisit(id, values) {
    this.workspace?.beginVisit(id, values);
    this.readWorkspace();
  }
  /** Opens a visit again after a reload. The draft stays in view if that visit has ended. */
  resumeVisit(id) {
    if (this.workspace?.hasVisit(id)) this.beginVisit(id, /* @__PURE__ */ new Map());
  }
  /** Drops the visit, and shows the draft. */
  endVisit() {
    this.workspace?.endVisit();
    this.readWorkspace();
  }
  /** Ends the visit, and adds the given edits of it to the draft, as one step to undo. */
  takeInVisit(edits) {
    const context = { scene: this.current.scene, selectedBefore: {}, selectedAfter: {}, continues: false };
    this.workspace?.endVisit();
    this.changeWork((draft) => record(draft, merge(draft, edits, "link"), context));
  }
  /** Gives a scene's inputs, settings and playhead to its new name. */
  renameScene(from, to) {
    this.changeWork((work) => renameScene(work, from, to));
    const { scene, frames } = this.current;
    this.replace({ scene: scene === from ? to : scene, frames: new Map(frames).set(to, frames.get(from) ?? 0) });
  }
  changeWork(apply3) {
    this.workspace?.change(apply3);
    this.readWorkspace();
  }
  /** Brings the state up to date with the workspace. */
  readWorkspace() {
    if (!this.workspace) return;
    const before = this.current;
    const { work, visit, isFull } = this.workspace;
    if (work === before.work && isFull === before.storageIsFull) return;
    this.replace({ work, visit, storageIsFull: isFull, selection: selectionAfter(before, work) });
  }
  edit({ values, rework, selection }, gesture) {
    const { scene, selection: selectedBefore } = this.current;
    const context = {
      scene,
      selectedBefore,
      selectedAfter: selection ?? selectedBefore,
      continues: gesture !== null && gesture === this.lastGesture?.gesture
    };
    this.changeWork((before) => {
      const reworked = withoutStaleOffers(rework?.(before) ?? before, values ?? /* @__PURE__ */ new Map());
      const slots = [...values ?? []].map(([name, value]) => [name, slotWith(reworked, name, canonical(name, value))]);
      const after = record(before, withSlots(reworked, slots), context);
      if (after.undo !== before.undo && !context.continues) this.lastGesture = { gesture, redo: before.redo };
      return after;
    });
  }
  replace(part) {
    const isDue = this.told !== this.current;
    const next = { ...this.current, ...part };
    const isOutdated = (next.message ?? next.saveDoubt) !== null && circumstances(next) !== circumstances(this.current);
    this.current = isOutdated ? { ...next, message: null, saveDoubt: null } : next;
    if (!isDue) Promise.resolve().then(() => this.tell());
  }
  tell() {
    const [before, state] = [this.told, this.current];
    this.told = state;
    for (const listener of this.listeners) listener(state, before);
  }
};
function selectionAfter(before, work) {
  const selection = { ...before.selection };
  for (const { id, knob, keys } of selectedTracks(before)) {
    const text = tunedValue(work, nameOf(before, knob));
    if (text === tunedValue(before.work, nameOf(before, knob))) continue;
    const chosen = new Map(keys.filter((key) => key.selected).map((key) => [key.at, key]));
    selection[id] = readKeys(text ?? knob.default).flatMap((key, i) => chosen.get(key.at)?.value === key.value ? [i] : []);
  }
  return selection;
}

// src/model/axis.ts
var MARGIN = 10;
var xOf = (axis, frame) => MARGIN + (frame - axis.from) / axis.span * axis.width;
var frameAtX = (axis, x) => axis.from + (x - MARGIN) / axis.width * axis.span;
var laneWidth = (axis) => axis.width + 2 * MARGIN;
function wholeSpan(state) {
  return Math.min(
    most([1, farthestFrame(state), ...placements(state).map(({ frame }) => frame)]),
    Math.max(LAST_POSSIBLE_FRAME, lastFrame(state))
  );
}
function framesInView(state) {
  const whole = wholeSpan(state);
  const span = Math.min(state.zoom?.span ?? whole, whole);
  return { from: clamp(state.zoom?.from ?? 0, 0, whole - span), span };
}

// src/commands/navigate.ts
var FEWEST_FRAMES = 10;
var moveTo = (wanted) => (state) => {
  if (!canMove(state)) return {};
  const frame = clamp(wanted, 0, farthestFrame(state));
  const frames = new Map(state.frames).set(state.scene, frame);
  const { from, span } = framesInView(state);
  if (frame >= from && frame <= from + span) return { frames };
  return { frames, zoom: { from: state.playing || frame < from ? frame : frame - span, span } };
};
var scrubTo = (frame) => (state) => ({ ...moveTo(frame)({ ...state, playing: false }), playing: false });
var stepBy = (frames) => (state) => scrubTo(playhead(state) + frames)(state);
var togglePlay = (state) => ({ playing: !state.playing && canMove(state) });
var zoomBy = (factor, around) => (state) => {
  const [view, whole, pivot] = [framesInView(state), wholeSpan(state), around ?? playhead(state)];
  const span = Math.max(view.span / factor, FEWEST_FRAMES);
  return { zoom: span >= whole ? null : { from: pivot - (pivot - view.from) * span / view.span, span } };
};
var panTo = (from) => (state) => ({ zoom: state.zoom && { ...state.zoom, from } });
var unfoldRow = (id, isOpen) => ({ unfolded }) => ({ unfolded: new Map(unfolded).set(id, isOpen) });
var openScene = (scene) => (state) => {
  if (scene === state.scene) return {};
  return {
    scene,
    lostScene: null,
    solo: null,
    frames: state.solo ? new Map(state.frames).set(state.scene, state.solo.held) : state.frames,
    part: null,
    playing: false,
    timeline: null,
    pictureFailure: null,
    isUnsteady: false,
    selection: {},
    activeTrack: null,
    zoom: null
  };
};
var adoptLostScene = ({ lostScene, scene, work, frames }) => {
  if (lostScene === null) return {};
  const settings = [...work.edits].filter(([name]) => splitName(name).scene === lostScene);
  return {
    lostScene: null,
    frames: new Map(frames).set(scene, frames.get(lostScene) ?? 0),
    values: new Map(settings.map(([name, { value }]) => [renamed(name, lostScene, scene), value]))
  };
};
function renamings(before, now) {
  const [gone, come] = [before.filter((name) => !now.includes(name)), now.filter((name) => !before.includes(name))];
  return gone.length === come.length ? gone.map((name, i) => [name, come[i]]) : [];
}

// src/services/pacing.ts
var sleep = (ms) => new Promise((done) => setTimeout(done, ms));
function coalesce(work) {
  let running = false;
  let asked = false;
  async function drain() {
    running = true;
    try {
      while (asked) {
        asked = false;
        await work();
      }
    } finally {
      running = false;
    }
  }
  return () => {
    asked = true;
    if (!running) void drain();
  };
}

// src/services/address.ts
var linkInAddress = () => [...new URLSearchParams(location.search)];
var queryIn = () => new URLSearchParams(location.search);
function openAddress(store2, link2) {
  const entry = history.state;
  if (entry || location.search === store2.formerAddress) {
    if (entry?.visit) store2.resumeVisit(entry.visit);
    return;
  }
  const { program, frames } = store2.state;
  const scene = queryIn().get("scene") ?? (program.scenes.includes(store2.state.scene) && location.search === "" ? store2.state.scene : program.scenes[0]) ?? "";
  const isVisit = isVisitLink(linkInAddress());
  if (isVisit)
    store2.beginVisit(crypto.getRandomValues(new Uint32Array(2)).join("-"), valuesOfLink(link2, store2.state.work.file.path, scene));
  store2.set({
    scene,
    frames: isVisit || queryIn().has("t") ? new Map(frames).set(scene, link2.frame) : frames,
    say: link2.notices?.join(" ")
  });
}
function keepAddress(store2) {
  function write(method) {
    const { scene, frames, visit, solo } = store2.state;
    const entry = { visit };
    const place2 = [["scene", scene], ["t", toSeconds(frames.get(scene) ?? 0)], ...soloParameters(solo)];
    history[method](entry, "", `?${new URLSearchParams(place2)}`);
    store2.storePlace();
  }
  const writeSoon = coalesce(async () => {
    write("replaceState");
    await sleep(350);
  });
  const isChosen = (state, before) => state.program === before.program && queryIn().get("scene") !== state.scene;
  store2.subscribe((state, before) => {
    if (state.program.run === "") return;
    if (state.scene !== before.scene || state.visit !== before.visit) write(isChosen(state, before) ? "pushState" : "replaceState");
    else if (state.frames !== before.frames || state.solo !== before.solo || state.program.scenes !== before.program.scenes) writeSoon();
  });
  addEventListener("pagehide", () => store2.storePlace());
  addEventListener("popstate", () => {
    const scene = queryIn().get("scene") ?? "";
    if (store2.state.program.scenes.includes(scene)) store2.run(openScene(scene));
    writeSoon();
  });
}

// src/services/client.ts
var Client = class {
  constructor(store2) {
    this.store = store2;
    store2.subscribe((state, before) => {
      if (state.scene === before.scene) return;
      this.sceneRequests.abort();
      this.sceneRequests = new AbortController();
    });
  }
  store;
  sceneRequests = new AbortController();
  /** Is aborted when the viewer leaves the open scene. */
  get whileInScene() {
    return this.sceneRequests.signal;
  }
  /** Returns null unless there is a reply. */
  async get(what, parameters = [], signal) {
    const answer = await this.ask({ get: what }, new URLSearchParams(parameters), (response) => response.json(), signal);
    return answer.kind === "reply" ? answer.body : null;
  }
  /** The parameters go in the body, since a draft may be too large for an address. */
  async ask(query, body, read, signal) {
    try {
      const response = await fetch(`?${new URLSearchParams(query)}`, String(body) === "" ? { signal } : { method: "POST", body, signal });
      const { run } = this.store.state.program;
      if ((response.headers.get("Coframe-Run") ?? run) !== run) throw new Error("restarted since the last poll");
      const answer = response.ok ? { kind: "reply", body: await read(response) } : { kind: "refusal", why: (await response.text()).trim() };
      return signal?.aborted ? { kind: "dropped" } : answer;
    } catch {
      if (!signal?.aborted && this.store.state.program.running)
        this.store.run(({ program }) => ({ program: { ...program, running: false } }));
      return { kind: "dropped" };
    }
  }
};

// src/services/connection.ts
var POLL_MS = 400;
var POLL_LIMIT_MS = 1e4;
var NO_STORAGE = {
  length: 0,
  key: () => null,
  getItem: () => null,
  removeItem() {
  },
  setItem() {
    throw new Error("the browser forbids storage");
  }
};
function storage(name) {
  try {
    return window[name] ?? NO_STORAGE;
  } catch {
    return NO_STORAGE;
  }
}
function stayConnected(store2, client2) {
  async function poll() {
    const status = await client2.get("scenes", [], AbortSignal.timeout(POLL_LIMIT_MS));
    const { program, work } = store2.state;
    if (!status) {
      if (program.running) store2.set({ program: { ...program, running: false } });
    } else if (!program.running || status.run !== program.run) {
      await connect(store2, client2, status);
    } else if (status.sheet !== work.file.version) {
      const sheet = await client2.get("sheet");
      if (sheet && store2.state.work.file === work.file) store2.takeFile(sheet);
    } else if (status.stuck !== program.stuck) {
      store2.set({ program: { ...program, stuck: status.stuck } });
    }
    if (status?.sheet === store2.state.work.file.version) store2.confirmFile();
    else store2.syncDraft();
  }
  const pollSoon = coalesce(poll);
  setInterval(pollSoon, POLL_MS);
  addEventListener("visibilitychange", pollSoon);
  addEventListener("storage", ({ key, newValue }) => newValue !== null && isEditKey(key ?? "") ? store2.syncDraft() : pollSoon());
  pollSoon();
}
async function connect(store2, client2, status) {
  const [eases, sheet, link2] = await Promise.all([client2.get("eases"), client2.get("sheet"), client2.get("link", linkInAddress())]);
  if (!eases || !sheet || !link2) return;
  const before = store2.state;
  const scenes = status.scenes ?? [];
  store2.set({
    program: { run: status.run, scenes, running: true, stuck: status.stuck },
    easeNames: eases.map(({ text }) => text),
    outlines: new Map([...before.outlines, ...eases.map(({ text, outline }) => [text, outline])])
  });
  if (before.program.run === "" || sheet.path !== before.work.file.path) {
    openDraft(store2, sheet, link2);
  } else {
    store2.takeFile(sheet);
    followRenames(store2, before.program.scenes);
  }
  const { scene } = store2.state;
  if (scenes.length === 0 || scenes.includes(scene)) return;
  store2.run((state) => ({ ...openScene(scenes[0])(state), lostScene: scene || null }));
}
function openDraft(store2, sheet, link2) {
  store2.open(storage("localStorage"), storage("sessionStorage"), sheet, location.pathname);
  const place2 = store2.storedPlace();
  store2.set({ scene: place2?.scene ?? "", frames: new Map(place2?.frames), timeline: null });
  followRenames(store2, place2?.scenes ?? []);
  openAddress(store2, link2);
}
function followRenames(store2, known) {
  for (const [from, to] of renamings(known, store2.state.program.scenes)) store2.renameScene(from, to);
}

// src/services/gif.ts
var DOT = ".".charCodeAt(0);
async function readFilm(response, progress) {
  const reader = response.body?.getReader();
  const rest = [];
  let percent = 0;
  for (let read = await reader?.read(); read?.value; read = await reader?.read()) {
    let dots = 0;
    while (rest.length === 0 && read.value[dots] === DOT) dots++;
    if (dots < read.value.length) rest.push(read.value.subarray(dots));
    percent += dots;
    progress(percent);
  }
  return new Blob(rest, { type: "image/gif" });
}
function download(file, name) {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 6e4);
}
var GIFRecorder = class {
  constructor(store2, client2) {
    this.store = store2;
    this.client = client2;
  }
  store;
  client;
  recording = null;
  /** Begins a recording, or cancels the one that is under way. */
  async toggle() {
    if (this.recording) return this.recording.abort();
    const { store: store2 } = this;
    const { scene } = store2.state;
    const progress = (percent) => store2.set({ recording: { scene, percent } });
    this.recording = new AbortController();
    const { signal } = this.recording;
    progress(0);
    const answer = await this.client.ask(
      { get: "film" },
      new URLSearchParams(sceneQuery(store2.state)),
      (response) => readFilm(response, progress),
      signal
    );
    this.recording = null;
    store2.set({ recording: null });
    if (signal.aborted) return;
    if (answer.kind === "reply" && await answer.body.slice(0, 3).text() === "GIF") return download(answer.body, `${scene}.gif`);
    const why = answer.kind === "reply" ? await answer.body.text() : answer.kind === "refusal" ? answer.why : "the program has stopped";
    store2.set({ say: `The GIF of "${scene}" was not recorded: ${why.split("\n")[0]}` });
  }
};

// src/model/rigs.ts
var rigs = (state) => state.timeline?.rigs ?? [];
var rigNamed = (state, name) => rigs(state).find((rig) => rig.name === name);
function selectedPart(state) {
  const rig = rigNamed(state, state.part?.rig);
  const part = rig?.parts.find(({ name }) => name === state.part?.name);
  return rig && part ? { rig, part } : null;
}
var knobsByKey = memo((list) => new Map(list.map((knob) => [knob.key, knob])));
var tracksByClip = memo((list) => groupBy(list, ({ clip }) => clip));
var knobAt = (state, key) => knobsByKey(knobs(state)).get(key);
var restKnob = (state, { rig, part }, property) => knobAt(state, `${property === "tint" ? "color" : "number"}.${rig.name}/${part.name}/${property}`);
var thenKnob = (state, clip) => knobAt(state, `then.${clip}`);
var blendKnob = (state, clip) => knobAt(state, `duration.${clip}/blend`);
function nextState(state, rig, name) {
  const knob = thenKnob(state, clipOf({ rig, state: name }));
  return knob ? shownValue(state, knob) : "";
}
var tracksOfClip = (state, clip) => tracksByClip(tracks(state)).get(clip) ?? [];
var partTrack = (state, { rig, part }, stateName, property) => tracksOfClip(state, clipOf({ rig: rig.name, state: stateName })).find(({ name }) => name === `${part.name}/${property}`);
var PART_PROPERTIES = ["x", "y", "rotation", "scale", "scale x", "scale y", "pivot x", "pivot y", "alpha", "cell", "tint"];

// src/model/renames.ts
var MOST_MOVES = 1e3;
var knobsByKey2 = memo(
  (survey, ofScene2) => new Map([...survey?.knobs ?? [], ...ofScene2].map((knob) => [knob.key, knob]))
);
var allKnobs = (state) => knobsByKey2(state.survey, knobs(state));
var takes = ({ track }, value) => !track || readKeys(value ?? "").every((key) => holdsOf(key) === track.holds);
function unusedNames(state) {
  if (!state.survey?.complete) return [];
  const { work } = state;
  const used = allKnobs(state);
  const isUsed = (name) => {
    const knob = used.get(name);
    return knob !== void 0 && takes(knob, tunedValue(work, name));
  };
  const edited = [...work.edits].filter(([, { value }]) => value !== null).map(([name]) => name);
  return [.../* @__PURE__ */ new Set([...Object.keys(work.file.values), ...edited])].filter((name) => isInSheet(name) && !isUsed(name));
}
var kindOf = (name) => name.slice(0, name.indexOf("."));
var wordsOf = (name) => name.slice(name.indexOf(".") + 1).split(/([/:])/);
function renameBetween(oldName, newName) {
  const [from, to] = [wordsOf(oldName), wordsOf(newName)];
  let shared = 0;
  const canTrim = () => from.length > 1 && to.length > 1;
  for (; canTrim() && from[0] === to[0] && from[1] === to[1]; shared++) for (const words of [from, to]) words.splice(0, 2);
  for (; canTrim() && from.at(-1) === to.at(-1) && from.at(-2) === to.at(-2); shared++) for (const words of [from, to]) words.splice(-2);
  return { from, to, shared };
}
function renamedNames(name, { from, to }) {
  const words = wordsOf(name);
  return words.flatMap(
    (_, i) => from.every((word, j) => words[i + j] === word) ? `${kindOf(name)}.${words.toSpliced(i, from.length, ...to).join("")}` : []
  );
}
function movesFor(state, name) {
  const { work } = state;
  const used = allKnobs(state);
  const others = unusedNames(state).filter((other) => other !== name && tunedValue(work, other) !== null);
  const fits = (from, to) => {
    const knob = used.get(to);
    return knob?.kind === kindOf(from) && takes(knob, tunedValue(work, from));
  };
  const isFree = (to) => tunedValue(work, to) === null;
  const savedWords = new Set(Object.keys(work.file.values).flatMap(wordsOf));
  const isNew = ({ to }) => to.some((word) => !savedWords.has(word));
  const ranked = [...used.keys()].filter((to) => fits(name, to)).map((to) => ({ to, rename: renameBetween(name, to) })).sort(
    (a, b) => Number(isFree(b.to)) - Number(isFree(a.to)) || b.rename.shared - a.rename.shared || Number(isNew(b.rename)) - Number(isNew(a.rename))
  ).slice(0, MOST_MOVES).map(({ to, rename }) => {
    const sources = /* @__PURE__ */ new Map([[to, name]]);
    for (const other of others) {
      const target = renamedNames(other, rename).find((one) => fits(other, one) && isFree(one) && !sources.has(one));
      if (target) sources.set(target, other);
    }
    return { to, pairs: [...sources].map(([target, source]) => [source, target]) };
  }).sort((a, b) => Number(isFree(b.to)) - Number(isFree(a.to)) || b.pairs.length - a.pairs.length);
  return ranked.flatMap(
    ({ to, pairs }) => pairs.length > 1 ? [
      { to, pairs },
      { to, pairs: [pairs[0]] }
    ] : [{ to, pairs }]
  );
}
function valuesAfter(work, { pairs }) {
  const values = /* @__PURE__ */ new Map();
  for (const [from, to] of pairs) values.set(from, null).set(to, tunedValue(work, from));
  const rename = renameBetween(...pairs[0]);
  const isOfState = (from, rig) => [`track.${rig}/${rename.from[0]}:`, `then.${rig}/${rename.from[0]}`].some((start) => from.startsWith(start));
  for (const name of /* @__PURE__ */ new Set([...Object.keys(work.file.values), ...work.edits.keys(), ...values.keys()])) {
    const value = values.has(name) ? values.get(name) : tunedValue(work, name);
    if (kindOf(name) !== "then" || value !== rename.from.join("")) continue;
    if (pairs.some(([from]) => isOfState(from, name.slice("then.".length, name.lastIndexOf("/"))))) values.set(name, rename.to.join(""));
  }
  return values;
}

// src/commands/knobs.ts
function valueToShow(state, knob, text) {
  const name = nameOf(state, knob);
  if (text === shownValue(state, knob) && !knob.ambiguous) return tunedValue(state.work, name);
  return text === knob.default && savedValue(state.work, name) === null && !knob.ambiguous ? null : text;
}
var setValue = (name, value) => () => ({ values: /* @__PURE__ */ new Map([[name, value]]) });
var setKnob = (knob, text) => (state) => setValue(nameOf(state, knob), valueToShow(state, knob, text))(state);
var reset = (names) => () => ({ values: new Map(names.map((name) => [name, null])) });
function onTheFile(work, name, value, edited) {
  return [name, { value, base: savedValue(work, name), edited }];
}
var revert = (names) => () => ({
  rework: (work) => withSlots(
    work,
    names.map((name) => onTheFile(work, name, savedValue(work, name), false))
  )
});
function editedKnobs({ work, scene }) {
  return [...work.edits.keys()].filter((name) => isKnob(name) && (splitName(name).scene ?? scene) === scene);
}
var revertAll = (state) => revert(editedKnobs(state))(state);
var keepMine = (names) => () => ({
  rework: (work) => withSlots(
    work,
    names.map((name) => onTheFile(work, name, tunedValue(work, name), true))
  )
});
var declineOffers = (offers) => () => ({ rework: (work) => offers.reduce(withoutOffer, work) });
var acceptOffers = (offers) => (state) => ({ ...declineOffers(offers)(state), values: new Map(offers.map(({ name, value }) => [name, value])) });
var moveValues = (move) => ({ work }) => ({
  values: valuesAfter(work, move),
  say: `Moved to the ${titleOf(move.to)}${move.pairs.length > 1 ? `, with ${counted(move.pairs.length - 1, "other value")}` : ""}.`
});
var choose = (name, option) => (state) => setValue(inScene(state.scene, CHOICE + name), option)(state);
function changeActions(change) {
  return (state) => ({
    ...setValue(inScene(state.scene, ACTIONS), writeActions(change(placements(state), state)))(state),
    selection: {}
    // or else Delete would seem to be for the input, and remove keys
  });
}
var placeAction = (action) => changeActions((placed, state) => [...placed, { frame: playhead(state), action }]);
var removeAction = (index) => changeActions((placed) => placed.toSpliced(index, 1));
var moveAction = (index, frame) => changeActions((placed) => placed.map((one, i) => i === index ? { ...one, frame } : one));

// src/model/nested.ts
function nestedIn(state, outer) {
  const nested = state.timeline?.plays?.find(({ clip }) => clip === outer)?.nested ?? [];
  return [...groupBy(nested, ({ clip }) => clip)].map(([name, places]) => ({
    name,
    starts: places.map(({ at }) => at),
    tracks: tracks(state).filter(({ clip, keys }) => clip === name && keys.length > 0)
  })).filter((clip) => clip.name !== outer && clip.tracks.length > 0);
}

// src/model/reshape.ts
var TOLERANCE = 1e-3;
var WIDEST_RANGE = 2;
function splitEase(ease, x, outlines) {
  if (ease === "Linear" || ease === "Hold") return [x, 1].map((end) => ({ end, ease }));
  const middle = [x, easeFunction(ease, outlines)(x)];
  const outline = outlineOf(ease, outlines);
  const bezier = bezierOf(ease);
  const halves = [
    [[0, 0], ...outline.filter(([at]) => at < x), middle],
    [middle, ...outline.filter(([at]) => at > x), [1, 1]]
  ];
  return halves.flatMap(cutAtPeaks).map((points) => {
    const [[start], [end]] = [points[0], points[points.length - 1]];
    return { end, ease: easeAlong(points, bezier && handlesBetween(bezier, start, end)) };
  });
}
function cutAtPeaks(points) {
  const [[start, from], [end, to]] = [points[0], points[points.length - 1]];
  const heights = points.map(([, y]) => y);
  if (most(heights) - least(heights) <= WIDEST_RANGE * Math.abs(to - from) + TOLERANCE) return [points];
  const beyondEnds = points.map(([x, y]) => x > start && x < end ? Math.max(y - Math.max(from, to), Math.min(from, to) - y) : 0);
  const peak = beyondEnds.indexOf(most(beyondEnds));
  return peak === 0 ? [points] : [...cutAtPeaks(points.slice(0, peak + 1)), ...cutAtPeaks(points.slice(peak))];
}
function handlesBetween(bezier, start, end) {
  const [u, v] = [start, end].map((x) => x === 0 || x === 1 ? x : parameterAt(bezier, x));
  const controls = [
    [0, 0],
    [bezier[0], bezier[1]],
    [bezier[2], bezier[3]],
    [1, 1]
  ];
  const reduce = (points, t) => points.slice(1).map(([x, y], i) => [points[i][0] + (x - points[i][0]) * t, points[i][1] + (y - points[i][1]) * t]);
  return [
    [u, u, v],
    [u, v, v]
  ].map((parameters) => parameters.reduce(reduce, controls)[0]);
}
function easeAlong(points, handles) {
  const [[left, from], [right, to]] = [points[0], points[points.length - 1]];
  if (points.every(([, y]) => Math.abs(y - from) <= TOLERANCE) || to === from) return "Linear";
  const scale = ([x, y]) => [(x - left) / (right - left), (y - from) / (to - from)];
  const [curve, tolerance] = [points.map(scale), TOLERANCE / Math.abs(to - from)];
  const [one, two] = handles?.map(scale) ?? [];
  const isAllowed = ([x]) => x >= 0 && x <= 1;
  if (handles && isAllowed(one) && isAllowed(two)) return bezierText([...one, ...two]);
  const fitted2 = bezierText(bezierThrough(easeFunction("", /* @__PURE__ */ new Map([["", curve]]))));
  const follow = easeFunction(fitted2, /* @__PURE__ */ new Map());
  return curve.every(([x, y]) => Math.abs(follow(x) - y) < tolerance) ? fitted2 : linearText(simplified(curve, tolerance));
}
function simplified(points, tolerance) {
  const [first, last] = [points[0], points[points.length - 1]];
  const strays = points.map(([x, y]) => Math.abs(first[1] + (last[1] - first[1]) * (x - first[0]) / (last[0] - first[0] || 1) - y));
  const worst = strays.reduce((best, stray, i) => i < points.length - 1 && stray > strays[best] ? i : best, 0);
  if (strays[worst] <= tolerance) return [first, last];
  return [...simplified(points.slice(0, worst + 1), tolerance).slice(0, -1), ...simplified(points.slice(worst), tolerance)];
}
function linearText(points) {
  return `linear(${points.map(([x, y]) => `${rounded(y, 5)} ${Math.floor(x * 1e6 + 2e-3) / 1e4}%`).join()})`;
}
var OPPOSITES = {
  Hold: "step-start",
  "step-start": "Hold",
  "step-end": "step-start",
  "ease-in": "ease-out",
  "ease-out": "ease-in"
};
function reverseEase(ease, outlines) {
  const bezier = bezierOf(ease);
  if (bezier) return bezierText([1 - bezier[2], 1 - bezier[3], 1 - bezier[0], 1 - bezier[1]]);
  if (/^(Linear$|InOut|ease-in-out$)/.test(ease)) return ease;
  if (/^(In|Out)[A-Z]/.test(ease)) return ease.replace(/^(In|Out)/, (way) => way === "In" ? "Out" : "In");
  const mirrored = outlineOf(ease, outlines).map(([x, y]) => [1 - x, 1 - y]);
  return OPPOSITES[ease] ?? linearText(simplified(mirrored.reverse(), TOLERANCE));
}

// src/model/plays.ts
var endsOf = (play) => [play[0], play[play.length - 1]];
function framePassing(play, { at, value }) {
  if (play.length === 0) return null;
  const [[, from], [, to]] = endsOf(play);
  if (at < Math.min(from, to) - TOLERANCE_MS || at > Math.max(from, to) + TOLERANCE_MS) return null;
  if (value === "" && (to < from || from > 0 && at < from + TOLERANCE_MS)) return null;
  if (from <= to) return frameOf(play, at);
  const mirrored = play.map(([frame, ms]) => [frame, -ms]);
  return frameOf(mirrored, -at);
}
var framesPassing = (plays, key) => plays.flatMap((play) => framePassing(play, key) ?? []);
function spanOf(play) {
  const [[from], [to]] = endsOf(play);
  return [from, to];
}
var startOf = (play) => spanOf(play)[0];
function lastFrameOfCurve({ pace, otherPlays, keys }) {
  const [from, to] = pace.length > 0 ? spanOf(pace) : [-1, 0];
  const next = least(otherPlays.map(startOf).filter((start) => start > from));
  return Math.max(next, to, frameOf(pace, keys.at(-1)?.at ?? 0));
}
function playedPartOfCurve({ pace, keys }) {
  if (pace.length === 0) return [0, 0];
  const [[from, begins], [to, ends]] = endsOf(pace);
  const missesStart = keys.some(({ at }) => at < begins - TOLERANCE_MS);
  const missesEnd = keys.some(({ at }) => at > ends + TOLERANCE_MS);
  return [missesStart ? from : -Infinity, missesEnd ? to : Infinity];
}
function playShown({ pace, otherPlays }, frame) {
  if (pace.length > 0 && frame >= startOf(pace) && frame <= spanOf(pace)[1]) return pace;
  const others = otherPlays.filter((play) => play[0][1] !== play[play.length - 1][1]);
  const plays = pace.length > 0 ? [pace, ...others] : others;
  const starts = plays.map(startOf);
  return plays[starts.indexOf(Math.max(most(starts.filter((start) => start <= frame)), least(starts)))] ?? pace;
}
function timeShown(track, frame) {
  const play = playShown(track, frame);
  return exactTimeAt(play, play.length > 0 ? clamp(frame, ...spanOf(play)) : frame);
}
function timeToKey(track, frame) {
  return playShown(track, frame) === track.pace ? timeAt(track.pace, frame) : tidy(track.pace, timeShown(track, frame));
}
function timeClicked(track, frame) {
  const at = timeAt(track.pace, frame);
  const isBetweenKeys = track.keys.some((key) => key.at < at) && track.keys.some((key) => key.at > at);
  return isBetweenKeys ? at : timeToKey(track, frame);
}

// src/model/bars.ts
var SHORT_LIVED = 1 / 5;
var isInWindow = ({ from, to }, frame) => frame >= from && (to < 0 || frame < to);
function groupBars({ activity, last }) {
  const length = (activity.to < 0 ? last : activity.to) - activity.from;
  const all = activity.bars ?? [];
  const byParent = groupBy(all, ({ parent }) => String(parent));
  const childrenOf = new Map(all.map((bar, i) => [bar, byParent.get(String(i)) ?? []]));
  function pack(bars, path2) {
    const groups = [];
    const byKind = /* @__PURE__ */ new Map();
    for (const bar of bars) {
      const name = bar.parent < 0 && bar.to - bar.from < SHORT_LIVED * length ? "" : `:${bar.name}`;
      const kind = (bar.groups?.join("/") ?? "") + name;
      const sameKind = byKind.get(kind) ?? [];
      let group = sameKind.find((other) => isBefore(other.bars[other.bars.length - 1], bar));
      if (!group) {
        group = { id: `${path2}/${kind}#${sameKind.length}`, bars: [], waits: activity.waits ?? [], children: [] };
        sameKind.push(group);
        byKind.set(kind, sameKind);
        groups.push(group);
      }
      group.bars.push(bar);
    }
    for (const group of groups)
      group.children = pack(
        group.bars.flatMap((bar) => childrenOf.get(bar) ?? []),
        group.id
      );
    return groups;
  }
  return pack(byParent.get("-1") ?? [], "task");
}
var isBefore = (a, b) => a.to <= b.from && a.from < b.from;
var waitOf = (group, span) => group.waits[span[2]];
var barAt = (group, frame) => group.bars.findLast((bar) => bar.from <= frame);
function doingAt(group, frame) {
  const bar = barAt(group, frame);
  if (!bar) return "";
  if (frame >= bar.to) return bar.end;
  const span = bar.spans?.find(([from, to]) => from <= frame && frame < to);
  return span ? waitOf(group, span) : "running";
}
var wordsOf2 = (group) => group.bars.flatMap((bar) => [bar.name, ...(bar.spans ?? []).map((span) => waitOf(group, span))]);

// src/model/rows.ts
var MOST_UNFOLDED_CLIPS = 3;
var MOST_UNFOLDED_TASKS = 12;
var MOST_UNFOLDED_TRACKS = 5;
function taskNode(group, startsOpen) {
  return {
    id: group.id,
    name: group.bars[0].name,
    content: { kind: "task", group },
    startsOpen,
    children: group.children.map((child) => taskNode(child, false))
  };
}
var hasFailed = ({ bars }) => bars.some(({ end }) => end === "failed");
function nestInGroups(rows, depth, path2) {
  const byName = groupBy(rows, ({ bars }) => bars[0].groups?.[depth] ?? "");
  return [...byName].flatMap(([name, members]) => {
    if (name === "") return members.map((row) => taskNode(row, depth === 0 && rows.length <= 3));
    const id = `${path2}/${name}`;
    return [
      {
        id,
        name,
        content: { kind: "group" },
        children: nestInGroups(members, depth + 1, id),
        startsOpen: members.length <= MOST_UNFOLDED_TASKS || members.some(hasFailed)
      }
    ];
  });
}
var taskNodes = memo((timeline2) => {
  const rows = timeline2 ? groupBars(timeline2) : [];
  return nestInGroups(timeline2?.isTape ? rows.toSorted((a, b) => Number(hasFailed(b)) - Number(hasFailed(a))) : rows, 0, "group");
});
var eventNodes = memo(
  (timeline2) => ["failures", "inputs"].flatMap((kind) => {
    const all = (kind === "failures" ? timeline2?.failures : timeline2?.activity.inputs) ?? [];
    return [...groupBy(all, ({ name }) => name)].map(
      ([name, events]) => ({ id: `${kind} ${name}`, name, content: { kind, events } })
    );
  })
);
var trackNode = (track, name = track.name) => ({ id: track.id, name, content: { kind: "track", track } });
function nodesByPart(members, id, startsOpen) {
  return [...groupBy(members, ({ knob }) => knob.owner?.part ?? "")].sort(([a], [b]) => Number(a !== "") - Number(b !== "")).flatMap(([part, tracks2]) => {
    if (part === "") return tracks2.map((track) => trackNode(track));
    const children = tracks2.map((track) => trackNode(track, track.name.slice(part.length + 1)));
    const content = { kind: "part", rig: tracks2[0].knob.owner?.rig ?? "", part, tracks: tracks2 };
    return [{ id: `${id} part ${part}`, name: part, content, children, startsOpen: startsOpen(part) }];
  });
}
function stateNodes({ part: selected, solo }, clip, members) {
  const [keyed, unkeyed] = [true, false].map((hasKeys) => members.filter(({ keys }) => keys.length > 0 === hasKeys));
  const id = `unkeyed ${clip}`;
  const rest = { id, name: "not keyed", content: { kind: "unkeyed" }, children: nodesByPart(unkeyed, id, () => false) };
  const startsOpen = (part) => solo !== null && keyed.length <= MOST_UNFOLDED_TRACKS || part === selected?.name;
  return [...nodesByPart(keyed, clipRow(clip), startsOpen), ...unkeyed.length > 0 ? [rest] : []];
}
function clipNode(state, name, members, startsOpen) {
  const listed = members.filter((track) => track.name !== LASTS).sort((a, b) => Number(b.holds === "cue") - Number(a.holds === "cue"));
  const children = members[0].knob.owner ? stateNodes(state, name, listed) : listed.map((track) => trackNode(track));
  return { id: clipRow(name), name, content: { kind: "clip", tracks: members }, startsOpen, children };
}
function clipNodes(state) {
  const clips = [...groupBy(tracks(state), ({ clip }) => clip)];
  const featured = clips.filter(([, members]) => isFeatured(state, members[0]));
  return [
    ...featured.map(([name, members]) => clipNode(state, name, members, featured.length <= MOST_UNFOLDED_CLIPS)),
    ...clips.filter((clip) => !state.solo && !featured.includes(clip)).map(([name, members]) => clipNode(state, name, members, false))
  ];
}
function tree(state) {
  const { timeline: timeline2 } = state;
  if (state.solo) return clipNodes(state);
  const actions = /* @__PURE__ */ new Set([...timeline2?.actions ?? [], ...placements(state).map(({ action }) => action)]);
  return [
    ...[...actions].map((name) => ({ id: `action ${name}`, name, content: { kind: "actions" } })),
    ...eventNodes(timeline2),
    ...clipNodes(state),
    ...(timeline2?.curves ?? []).map((curve) => ({ id: `curve ${curve.name}`, name: curve.name, content: { kind: "curve", curve } })),
    ...taskNodes(timeline2)
  ];
}
function wordsOfNode({ content, name }) {
  if (content.kind === "task") return wordsOf2(content.group);
  return content.kind === "unkeyed" ? [] : [content.kind === "track" ? content.track.name : name];
}
function flatten(nodes, filter, unfolded, depth) {
  return nodes.flatMap((node) => {
    const { content, children = [] } = node;
    const matches = filter === "" || wordsOfNode(node).some((word) => word.toLowerCase().includes(filter));
    const isOpen = unfolded.get(node.id) ?? (node.startsOpen || filter !== "" && content.kind === "clip");
    const showsAll = matches && isOpen && (filter === "" || content.kind === "clip");
    let under = filter === "" || showsAll ? [] : flatten(children, filter, unfolded, depth + 1);
    if (matches && isOpen && under.length === 0) under = flatten(children, "", unfolded, depth + 1);
    return matches || under.length > 0 ? [{ ...node, depth, open: under.length > 0 }, ...under] : [];
  });
}
var listRows = (state) => flatten(tree(state), state.filter.trim().toLowerCase(), state.unfolded, 0);
function soundRows({ timeline: timeline2 }) {
  const played = (timeline2?.sounds ?? []).filter(({ frames }) => frames.length > 0);
  return played.map((sound) => ({ id: `sound ${sound.name}`, name: sound.name, content: { kind: "sound", sound }, depth: 0, open: false }));
}
var listedTracks = (state) => listRows(state).flatMap(({ content, open }) => {
  if (content.kind === "part" && !open) return content.tracks.filter(({ keys }) => keys.length > 0);
  return content.kind === "track" ? [content.track] : [];
});

// src/commands/select.ts
function chosenKeys(state) {
  const chosen = selectedTracks(state).flatMap(
    (track) => track.keys.filter((key) => key.selected).map((key) => ({ track, key, frame: frameOf(track.pace, key.at) }))
  );
  return chosen.sort((a, b) => a.frame - b.frame);
}
function selectionOf(list, isChosen) {
  return Object.fromEntries(list.map((track) => [track.id, track.keys.flatMap((key, i) => isChosen(key, track) ? [i] : [])]));
}
var selectionInSight = (state) => selectionOf(listedTracks(state), (key) => key.selected);
var selectNone = () => ({ selection: {} });
var selectAll = (state) => ({ selection: selectionOf(listedTracks(state), () => true) });
var activateClip = (clip) => (state) => ({ activeTrack: tracks(state).find((track) => track.clip === clip && track.name === LASTS)?.id ?? null });
var selectClip = (clip, adds) => (state) => {
  const members = tracks(state).filter((track) => track.clip === clip && track.name !== LASTS);
  return {
    ...unfoldRow(clipRow(clip), true)(state),
    ...activateClip(clip)(state),
    selection: { ...adds ? state.selection : {}, ...selectionOf(members, () => true) }
  };
};
var selectKey = (id, index, how) => ({ selection }) => {
  const others = (selection[id] ?? []).filter((i) => i !== index);
  return {
    activeTrack: id,
    selection: how === "only" ? { [id]: [index] } : { ...selection, [id]: how === "also" ? [...others, index] : others }
  };
};
var filterRows = (filter) => (state) => ({ filter, selection: selectionInSight({ ...state, filter }) });
var foldRow = (id, isOpen) => (state) => {
  const { unfolded = state.unfolded } = unfoldRow(id, isOpen)(state);
  return isOpen ? { unfolded } : { unfolded, selection: selectionInSight({ ...state, unfolded }) };
};
var stepTrack = (step) => (state) => {
  const listed = listedTracks(state);
  const index = listed.findIndex(({ id }) => id === state.activeTrack);
  const firstOfClip = listed.find(({ clip }) => clip === trackById(state, state.activeTrack)?.clip);
  return { activeTrack: (index < 0 ? firstOfClip ?? listed[0] : listed[index + step] ?? listed[index])?.id ?? null };
};
var stepKey = (step, adds) => (state) => {
  const [listed, active] = [listedTracks(state), trackById(state, state.activeTrack)];
  const track = active && active.name !== LASTS ? active : listed.find(({ clip, keys }) => keys.length > 0 && clip === (active?.clip ?? clip));
  if (!track) return {};
  const frames = track.keys.map((key) => frameShowing(track.pace, key.at));
  const at = playhead(state);
  const current = state.selection[track.id]?.findLast((i) => frames[i] === at);
  const nearest2 = step > 0 ? frames.findIndex((frame) => frame >= at) : frames.findLastIndex((frame) => frame <= at);
  const index = current === void 0 ? nearest2 : current + step;
  if (index < 0 || index >= frames.length) return {};
  return { ...selectKey(track.id, index, adds ? "also" : "only")(state), ...scrubTo(frames[index])(state) };
};

// src/commands/keys.ts
function withKeys(state, changed) {
  const sorted = changed.map((track) => ({ ...track, keys: inOrder(track.keys).map((key) => fitted(track, key)) }));
  return {
    values: new Map(sorted.map(({ knob, keys }) => [nameOf(state, knob), valueToShow(state, knob, writeKeys(keys))])),
    selection: selectionOf(sorted, (key) => key.selected)
  };
}
function inOrder(keys) {
  const onlyJumps = keys.length > 1 && keys.slice(1).every(({ ease }) => isJump(ease));
  return keys.toSorted((a, b) => a.at - b.at).map((key, i) => onlyJumps && i > 0 && !isJump(key.ease) ? { ...key, ease: "Hold" } : key);
}
function fitted({ holds, knob }, key) {
  if (holds !== "number") return key;
  const { jumps, whole, low = -Infinity, high = Infinity } = knob.track ?? {};
  const value = clamp(whole ? Math.round(Number(key.value)) : Number(key.value), low, high);
  return { ...key, value: value === Number(key.value) ? key.value : String(value), ease: jumps ? "Hold" : key.ease };
}
var changeSelected = (change) => (state) => withKeys(
  state,
  selectedTracks(state).map((track) => ({
    ...track,
    keys: track.keys.map((key) => key.selected ? { ...key, ...change(key, track) } : key)
  }))
);
function keyedAt(track, at, outlines) {
  const keys = track.keys.map((key) => ({ ...key, selected: isSameTime(key.at, at) }));
  if (keys.some((key) => key.selected)) return keys;
  const keyAt2 = (time, ease) => ({ at: time, value: valueAt(track, time, outlines), ease, selected: time === at });
  const next = keys.findIndex((key) => key.at > at);
  const endsInJump = keys.length > (track.knob.owner ? 1 : 0) && isJump(keys[keys.length - 1].ease);
  if (next < 0) return [...keys, keyAt2(at, endsInJump ? "Hold" : "Linear")];
  if (next === 0) {
    const [first, ...rest] = keys;
    return [
      keyAt2(at, first.ease === "Hold" ? "Hold" : "Linear"),
      { ...first, ease: (rest.length > 0 ? isJump(rest[0].ease) : endsInJump) ? "Hold" : "Linear" },
      ...rest
    ];
  }
  const [from, to] = [keys[next - 1], keys[next]];
  if (from.value === to.value) return keys.toSpliced(next, 0, keyAt2(at, to.ease));
  const x = (at - from.at) / (to.at - from.at);
  const parts = splitEase(to.ease, x, outlines).map(
    ({ end, ease }) => end === 1 ? { ...to, ease } : keyAt2(end === x ? at : rounded(from.at + end * (to.at - from.at), 6), ease)
  );
  return keys.toSpliced(next, 1, ...parts);
}
var addKey = (id, clicked) => (state) => {
  const track = trackById(state, id);
  if (!track || track.name === LASTS) return { say: "To add a key, first click the row of a track, or choose one with ↑ and ↓." };
  const at = clicked === void 0 ? timeToKey(track, playhead(state)) : timeClicked(track, clicked);
  return { ...withKeys(state, [{ ...track, keys: keyedAt(track, at, state.outlines) }]), activeTrack: track.id };
};
var deleteKeys = (state) => {
  const inSight = { ...state, selection: selectionInSight(state) };
  const hidden = chosenKeys(state).length - chosenKeys(inSight).length;
  const emptied = selectedTracks(inSight).map((track) => ({ ...track, keys: track.keys.filter((key) => !key.selected) }));
  return {
    ...withKeys(state, emptied),
    say: hidden > 0 ? `Keys in folded or filtered rows are not deleted, which leaves ${counted(hidden, "key")}.` : void 0
  };
};

// src/commands/retime.ts
var timesOf = (list) => list.flatMap(({ keys }) => keys.map((key) => key.at));
var lengthOf = (clip) => most([0, ...timesOf(clip)]);
var lastKeyOf = (clip) => lengthOf(clip.filter(({ name }) => name !== LASTS));
function rangeOf(clip) {
  const keyed = clip.filter(({ name }) => name !== LASTS);
  const chosen = keyed.flatMap(({ keys }) => keys.filter((key) => key.selected).map((key) => key.at));
  if (chosen.length === 0) return null;
  if (chosen.length === timesOf(keyed).length)
    return { from: 0, to: lengthOf(clip), isWhole: true, tracks: clip.filter(({ keys }) => keys.length > 0) };
  return { from: least(chosen), to: most(chosen), isWhole: false, tracks: keyed.filter(({ keys }) => keys.some((key) => key.selected)) };
}
var selectedRanges = (state) => [...groupBy(tracks(state), ({ clip }) => clip).values()].flatMap((clip) => rangeOf(clip) ?? []);
var nestedInRange = (state, range) => range.isWhole ? nestedIn(state, range.tracks[0].clip) : [];
var retimed = (track, time) => ({
  ...track,
  keys: track.keys.map((key) => time(key) === key.at ? key : { ...key, at: tidy(track.pace, time(key)) })
});
function stretchedInPlace({ starts, tracks: members }, stretched) {
  const time = (ms) => stretched(starts[0] + ms) - starts[0];
  return starts.length > 1 || time(least(timesOf(members))) < -0.01 ? null : members.map((track) => retimed(track, ({ at }) => time(at)));
}
var stretch = (factor, fixed = "from") => (state) => {
  const [own, nested, unmoved] = [[], [], []];
  for (const range of selectedRanges(state)) {
    const pivot = range[fixed];
    const allowed = fixed === "to" ? Math.min(factor, range.to / (range.to - range.from) || 1) : factor;
    const stretched = (ms) => allowed === 1 ? ms : pivot + (ms - pivot) * allowed;
    own.push(...range.tracks.map((track) => retimed(track, (key) => key.selected || range.isWhole ? stretched(key.at) : key.at)));
    for (const clip of nestedInRange(state, range)) {
      const inPlace = stretchedInPlace(clip, stretched);
      if (!inPlace && allowed !== 1) unmoved.push(`"${clip.name}"`);
      nested.push(...inPlace ?? clip.tracks.map((track) => retimed(track, ({ at }) => at * allowed)));
    }
  }
  return {
    ...withKeys(state, [...own, ...nested]),
    // a nested clip that is selected too goes by the outer one
    say: unmoved.length > 0 ? `The nested clip ${unmoved.join(", ")} is stretched too, but begins where the code puts it.` : void 0
  };
};
var reverse = (state) => {
  const ranges = selectedRanges(state);
  const reversed = ranges.flatMap(
    (range) => range.tracks.filter(({ name }) => name !== LASTS).map((track) => ({ ...track, keys: reversedKeys(track, range, state.outlines) }))
  );
  const forward = ranges.flatMap((range) => nestedInRange(state, range)).filter(({ name }) => !reversed.some(({ clip }) => clip === name));
  const names = forward.map(({ name }) => `"${name}"`).join(", ");
  return {
    ...withKeys(state, reversed),
    say: names ? `The nested clip ${names} still plays forward. Select it to reverse it too.` : void 0
  };
};
function reversedKeys({ keys, pace }, range, outlines) {
  const chosen = keys.filter((key) => key.selected).reverse();
  const mirrored = chosen.map((key, i) => ({
    ...key,
    at: tidy(pace, range.from + range.to - key.at),
    ease: i === 0 ? chosen[chosen.length - 1].ease : reverseEase(chosen[i - 1].ease, outlines)
  }));
  const first = keys.findIndex((key) => key.selected);
  return [...keys.slice(0, first), ...mirrored, ...keys.slice(first).filter((key) => !key.selected)];
}
var smooth = (state) => {
  const numbers = selectedTracks(state).filter(({ holds }) => holds === "number");
  const change = withKeys(
    state,
    numbers.map((track) => ({ ...track, keys: track.keys.map((_, i) => smoothedKey(track.keys, i, state.outlines)) }))
  );
  return { ...change, selection: state.selection };
};
var slopeBetween = (a, b) => a && b && !isJump(b.ease) ? (Number(b.value) - Number(a.value)) / (b.at - a.at) : NaN;
function slopeAt(keys, i) {
  const [before, after] = [slopeBetween(keys[i - 1], keys[i]), slopeBetween(keys[i], keys[i + 1])];
  return before * after > 0 && Number.isFinite(before * after) ? 2 * before * after / (before + after) : 0;
}
function smoothedKey(keys, i, outlines) {
  const [from, to] = [keys[i - 1], keys[i]];
  const slope = slopeBetween(from, to);
  if (!slope || !Number.isFinite(slope) || !(from.selected || to.selected)) return to;
  const [x1, y1, x2, y2] = bezierNear(to.ease, outlines);
  const leaving = from.selected ? [1 / 3, slopeAt(keys, i - 1) / slope / 3] : [x1, y1];
  const arriving = to.selected ? [2 / 3, 1 - slopeAt(keys, i) / slope / 3] : [x2, y2];
  const points = [...leaving, ...arriving];
  return { ...to, ease: bezierText(points) };
}
var setLength = (clip, ms) => (state) => {
  const members = tracks(state).filter((track) => track.clip === clip);
  const lasts = members.find(({ name }) => name === LASTS);
  if (!lasts) return {};
  const shortest = lastKeyOf(members);
  const isNeeded = ms > shortest + 0.01 || lasts.knob.default !== "";
  const keys = [{ at: Math.max(ms, shortest), value: "", ease: "Linear", selected: false }];
  return {
    values: isNeeded ? withKeys(state, [{ ...lasts, keys }]).values : /* @__PURE__ */ new Map([[nameOf(state, lasts.knob), null]]),
    say: ms < shortest - FRAME_MS ? "A clip lasts at least until its last key. To make it shorter, stretch it." : void 0
  };
};

// src/commands/rigs.ts
var openSolo = (rig, { state: name, at }) => (state) => {
  const solo = { rig, state: name, held: state.solo?.held ?? playhead(state) };
  return {
    solo,
    frames: new Map(state.frames).set(state.scene, Math.round(at / FRAME_MS)),
    playing: false,
    part: state.part?.rig === rig ? state.part : null,
    selection: {},
    ...activateClip(clipOf(solo))(state),
    zoom: null
  };
};
var playSolo = (rig, name) => (state) => ({
  ...openSolo(rig, { state: name, at: 0 })(state),
  playing: lengthOf(tracksOfClip(state, clipOf({ rig, state: name }))) > 0
});
var holdSceneAt = (seconds) => ({ solo }) => ({ solo: solo && { ...solo, held: Math.round(seconds * RATE) } });
var closeSolo = ({ solo, frames, scene }) => solo ? { solo: null, frames: new Map(frames).set(scene, solo.held), playing: false, selection: {}, activeTrack: null, zoom: null } : {};
var closeLostSolo = (state) => {
  const { solo, timeline: timeline2 } = state;
  const rig = rigNamed(state, solo?.rig);
  if (!solo || timeline2?.error || rig && (solo.state === REST || rig.states.includes(solo.state))) return {};
  return { ...closeSolo(state), say: `This scene has no ${rig ? `state "${clipOf(solo)}"` : `rig "${solo.rig}"`}, so all of it is shown.` };
};
var revealValues = (names) => (state) => {
  const owners = names.flatMap((name) => knobAt(state, splitName(name).key)?.owner ?? []);
  const { solo, selection } = state;
  if (!solo || owners.length === 0 || owners.some((owner) => clipOf(owner) === clipOf(solo))) return {};
  return { ...openSolo(owners[0].rig, { state: owners[0].state, at: 0 })(state), selection };
};
var selectPart = (part) => () => ({ part });
var placeState = (rig, name, how) => (state) => {
  const closed = closeSolo(state);
  return { ...closed, ...placeAction(`${how} ${clipOf({ rig, state: name })}`)({ ...state, ...closed, timeline: null }) };
};
var setNext = (next) => (state) => {
  const knob = state.solo && thenKnob(state, clipOf(state.solo));
  return knob ? setKnob(knob, next)(state) : {};
};
function refuseStateName(state, name) {
  return rigNamed(state, state.solo?.rig)?.states.includes(name) ? "the rig has that state already, so choose it from the list" : null;
}
var goOnToNewState = (name) => (state) => state.solo ? { ...setNext(name)(state), ...openSolo(state.solo.rig, { state: name, at: 0 })(state) } : {};

// src/services/loading.ts
var CALM_MS = 700;
var NOTHING = {
  last: 0,
  activity: { from: 0, to: -1, bars: null, waits: null, inputs: null },
  isTape: false,
  failures: null,
  curves: null,
  knobs: null,
  plays: null,
  rigs: null,
  actions: null,
  choices: null,
  sounds: null,
  notices: null,
  error: "",
  failedAt: 0,
  broken: true
};
function keepLoaded(store2, client2) {
  const loaders = [timelineLoader, windowLoader, outlineLoader, steadinessLoader, surveyLoader].map(
    (make) => coalesce(make(store2, client2))
  );
  store2.subscribe(({ program, scene }) => {
    if (program.running && program.scenes.includes(scene)) for (const load of loaders) load();
  });
}
var hasViewerActed = ({ work, frames, playing }, before) => work !== before.work || !playing && frames !== before.frames;
function watchCalm(store2) {
  let calm = new AbortController();
  store2.subscribe((state, before) => {
    if (!hasViewerActed(state, before)) return;
    calm.abort();
    calm = new AbortController();
  });
  return async () => {
    for (; ; ) {
      const { signal } = calm;
      await sleep(CALM_MS);
      if (!signal.aborted) return signal;
    }
  };
}
var aroundPlayhead = (state) => [...sceneQuery(state), ["t", toSeconds(state.frames.get(state.scene) ?? 0)]];
function timelineLoader(store2, client2) {
  return async () => {
    const asked = store2.state;
    if (asked.timeline?.edition === edition(asked)) return;
    if (asked.isPosing && asked.timeline?.solo === asked.solo) return;
    const answer = await client2.ask(
      { get: "timeline" },
      new URLSearchParams(aroundPlayhead(asked)),
      (response) => response.json(),
      client2.whileInScene
    );
    if (answer.kind === "dropped" || store2.state.scene !== asked.scene) return;
    const reply = answer.kind === "reply" ? answer.body : { ...NOTHING, error: answer.why };
    store2.run(({ timeline: timeline2, frames, scene }) => {
      const last = reply.error ? Math.max(reply.last, timeline2?.last ?? 0, frames.get(scene) ?? 0) : reply.last;
      return { timeline: { ...reply, last, run: asked.program.run, edition: edition(asked), work: asked.work, solo: asked.solo } };
    });
    if (edition(store2.state) === edition(asked)) store2.run(closeLostSolo);
  };
}
function windowLoader(store2, client2) {
  const calm = watchCalm(store2);
  const placeOf2 = (state) => `${playhead(state)} ${edition(state)}`;
  let tried = "";
  const isWanted = (state) => state.timeline?.edition === edition(state) && !state.playing && !isInWindow(state.timeline.activity, playhead(state)) && tried !== placeOf2(state);
  return async () => {
    if (!isWanted(store2.state)) return;
    const whileCalm = await calm();
    const asked = store2.state;
    if (!isWanted(asked)) return;
    const activity = await client2.get("window", aroundPlayhead(asked), AbortSignal.any([whileCalm, client2.whileInScene]));
    if (!activity) return;
    tried = placeOf2(asked);
    store2.run(({ timeline: timeline2 }) => timeline2?.edition === edition(asked) ? { timeline: { ...timeline2, activity } } : {});
  };
}
function easesInUse(state) {
  const ofKnobs = knobs(state).filter(({ kind }) => kind === "ease").map((knob) => shownValue(state, knob));
  return /* @__PURE__ */ new Set([...ofKnobs, ...tracks(state).flatMap(({ keys }) => keys.map(({ ease }) => ease))]);
}
function outlineLoader(store2, client2) {
  let seen = null;
  return async () => {
    const { state } = store2;
    if (seen === tracks(state)) return;
    const texts = [...easesInUse(state)].filter((ease) => !state.outlines.has(ease) && !bezierOf(ease));
    const replies = texts.length === 0 ? [] : await client2.get(
      "eases",
      texts.map((text) => ["text", text])
    );
    if (!replies) return;
    seen = tracks(state);
    const found = replies.flatMap(({ outline, error }, i) => error ? [] : [[texts[i], outline]]);
    if (found.length > 0) store2.run(({ outlines }) => ({ outlines: new Map([...outlines, ...found]) }));
  };
}
function steadinessLoader(store2, client2) {
  const subject = (state) => JSON.stringify([state.program.run, sceneQuery(state).filter(([name]) => /^(scene$|rig$|at$|choice\.)/.test(name))]);
  const calm = watchCalm(store2);
  let checked = "";
  return async () => {
    if (!store2.state.timeline || store2.state.timeline.isTape || checked === subject(store2.state)) return;
    const whileCalm = await calm();
    const asked = store2.state;
    const isSteady = await client2.get("steady", sceneQuery(asked), AbortSignal.any([whileCalm, client2.whileInScene]));
    if (isSteady === null) return;
    checked = subject(asked);
    store2.set({ isUnsteady: !isSteady });
  };
}
function surveyLoader(store2, client2) {
  const namesIn = ({ work }) => [.../* @__PURE__ */ new Set([...Object.keys(work.file.values), ...work.edits.keys()])].filter(isInSheet);
  const calm = watchCalm(store2);
  let surveyed = { run: "", names: /* @__PURE__ */ new Set() };
  return async () => {
    const { program, timeline: timeline2 } = store2.state;
    const isKnown = (name) => knobs(store2.state).some(({ key }) => key === name) || surveyed.run === program.run && surveyed.names.has(name);
    if (store2.state.survey && surveyed.run !== program.run) store2.set({ survey: null });
    if (!timeline2 || timeline2.isTape || store2.state.playing || namesIn(store2.state).every(isKnown)) return;
    const whileCalm = await calm();
    const asked = store2.state;
    const survey = await client2.get("survey", sceneQuery(asked), whileCalm);
    if (!survey) return;
    surveyed = { run: asked.program.run, names: /* @__PURE__ */ new Set([...namesIn(asked), ...survey.knobs.map(({ key }) => key)]) };
    store2.set({ survey });
  };
}

// src/model/plan.ts
var NEIGHBOURS = 12;
function nearest(has, at, reach) {
  for (let distance2 = 0; distance2 <= reach; distance2++) {
    if (has(at - distance2)) return at - distance2;
    if (has(at + distance2)) return at + distance2;
  }
  return null;
}
function frameToPlay(has, at, shown) {
  const earliest = shown !== null && shown <= at ? shown + 1 : 0;
  for (let frame = at; frame >= earliest; frame--) if (has(frame)) return frame;
  return null;
}
function budget({ playing, velocity, seekMs, pictureMs }) {
  const ms = velocity < 0 ? clamp(1.7 * seekMs, 140, 1500) : clamp((playing ? 4 : 3) * seekMs, 300, 2500);
  const count = clamp(Math.floor((ms - seekMs) / pictureMs), 3, 120);
  return { ms: Math.max(ms, seekMs + count * pictureMs), count };
}
function stride(outlook) {
  const { ms, count } = budget(outlook);
  const share = Math.max(1.2 * ms / FRAME_MS / count, 1);
  return outlook.playing ? Math.ceil(share) : share;
}
function reachInPlay(outlook, speed) {
  const reach = Math.ceil(stride(outlook) * Math.max(speed, 1)) + 1;
  return outlook.isTape ? Math.max(reach, NEIGHBOURS) : reach;
}
function path({ at, velocity, last, playing, looping }, fromMs, toMs, nth) {
  const frames = /* @__PURE__ */ new Set();
  for (let ms = fromMs; ms <= toMs; ms += nth * FRAME_MS) {
    const frame = Math.round(at + velocity * ms);
    frames.add(playing && looping ? frame % (last + 1) : clamp(frame, 0, last));
  }
  return [...frames];
}
var reachOf = ({ velocity }, nth) => Math.floor(nth * Math.abs(velocity) * FRAME_MS / 2);
function leadMs(outlook) {
  if (outlook.playing) return 0;
  return outlook.velocity > 0 ? outlook.seekMs : budget(outlook).ms;
}
function movingRun(outlook) {
  const { ms, count } = budget(outlook);
  const nth = stride(outlook);
  const lacking = (every, fromMs) => path(outlook, fromMs, 3 * ms, every).filter((frame) => nearest(outlook.has, frame, reachOf(outlook, every)) === null);
  const needed = lacking(nth, leadMs(outlook));
  const isBehind = nearest(outlook.has, outlook.at, Math.abs(outlook.velocity) * FRAME_MS * (outlook.playing ? nth : 4 * nth)) === null;
  if (isBehind) needed.unshift(outlook.at);
  if (isBehind || needed.length >= count / 2 || lacking(nth, 2 * ms).length < needed.length) return needed.slice(0, count);
  return [.../* @__PURE__ */ new Set([...needed, ...lacking(1, ms)])].slice(0, count);
}
var coarseStep = (last, room) => Math.ceil((last + 1) / Math.min(room / 4, 120));
function idleRun(outlook) {
  const { at, last, room, has } = outlook;
  const coarse = coarseStep(last, room);
  const count = Math.max(budget(outlook).count, 2 * NEIGHBOURS);
  const levels = [
    { reach: Math.min(count / 2, room / 3), step: 1 },
    { reach: last, step: coarse },
    { reach: room / 3, step: 4 },
    { reach: last < room ? last : room / 8, step: 1 }
  ];
  for (const { reach, step } of levels) {
    const frames = [];
    for (let frame = Math.ceil(Math.max(at - reach, 0) / step) * step; frame <= Math.min(at + reach, last); frame += step) {
      if (!has(frame)) frames.push(frame);
    }
    if (frames.length > 0) return frames.sort((a, b) => Math.abs(a - at) - Math.abs(b - at)).slice(0, count);
  }
  return [];
}
var tapeStep = (outlook) => Math.ceil(stride(outlook) * Math.max(outlook.velocity * FRAME_MS, 1));
var tapeGap = (outlook) => Math.max(tapeStep(outlook), NEIGHBOURS);
function tapeRun(outlook) {
  const { at, last, has, playing } = outlook;
  const frames = [];
  if (!playing) {
    for (let frame = at; frame >= Math.max(at - NEIGHBOURS, 0) && !has(frame); frame--) frames.unshift(frame);
    return frames;
  }
  const step = tapeStep(outlook);
  const [count, horizon] = [budget(outlook).count, at + budget(outlook).count * step / 2];
  const gap = tapeGap(outlook);
  let first = at;
  for (let frame = at - step; frame <= first + gap && first <= horizon; frame++) if (has(frame)) first = Math.max(frame + 1, at);
  for (let frame = first; first <= horizon && frame <= last && frames.length < count; frame += step) frames.push(frame);
  return frames;
}
function plan(outlook) {
  if (outlook.isTape) return { frames: tapeRun(outlook), idle: false };
  if (outlook.velocity !== 0) return { frames: movingRun(outlook), idle: false };
  return outlook.has(outlook.at) ? { frames: idleRun(outlook), idle: true } : { frames: [outlook.at], idle: false };
}
function isWantedOfTape(frames, outlook) {
  const { at, playing, has } = outlook;
  if (!playing) return frames.includes(at);
  const isOnItsWay = nearest((frame) => has(frame) || frame === frames[0], at, tapeGap(outlook)) !== null;
  return isOnItsWay && at <= frames[frames.length - 1];
}
function isStillWanted({ frames, idle }, outlook) {
  if (outlook.isTape) return isWantedOfTape(frames, outlook);
  const toCome = new Set(frames);
  const nth = stride(outlook);
  const isNear = (has, frame) => nearest(has, frame, reachOf(outlook, nth)) !== null;
  if (idle || outlook.velocity === 0) {
    const willHave = (frame) => outlook.has(frame) || toCome.has(frame);
    return path(outlook, 0, 2 * outlook.seekMs, nth).every((frame) => isNear(willHave, frame));
  }
  return path(outlook, 0, 3 * budget(outlook).ms, nth).some((frame) => isNear((one) => toCome.has(one), frame));
}
function surplus(kept, { at, last, room, playing }) {
  const coarse = coarseStep(last, room);
  const distance2 = (frame) => frame % coarse === 0 ? 0 : playing ? (frame - at + last + 1) % (last + 1) : Math.abs(frame - at);
  return kept.length <= room ? [] : kept.toSorted((a, b) => distance2(a) - distance2(b)).slice(Math.floor(room));
}

// src/services/stills.ts
var HEADER_BYTES = 20;
function byteReader(stream) {
  const reader = stream.getReader();
  let unread = new Uint8Array();
  return async (count) => {
    const bytes = new Uint8Array(count);
    for (let filled = 0; filled < count; ) {
      const chunk = unread.length > 0 ? unread : (await reader.read()).value;
      if (!chunk) return null;
      const part = chunk.subarray(0, count - filled);
      bytes.set(part, filled);
      filled += part.length;
      unread = chunk.subarray(part.length);
    }
    return bytes.buffer;
  };
}
var textOf = (bytes) => new TextDecoder().decode(bytes);
async function readStills({ body }, each) {
  if (!body) return;
  const read = byteReader(body);
  for (let header = await read(HEADER_BYTES); header; header = await read(HEADER_BYTES)) {
    const numbers = new DataView(header);
    const [frame, width, height, length, jsonLength] = [0, 4, 8, 12, 16].map((offset) => numbers.getUint32(offset, true));
    const [bytes, json] = [await read(length), await read(jsonLength)];
    if (!bytes || !json) return;
    const { animators, lines } = JSON.parse(textOf(json) || "{}");
    each(
      frame,
      width > 0 ? { pixels: new ImageData(new Uint8ClampedArray(bytes), width, height), animators: animators ?? [], lines } : textOf(bytes)
    );
  }
}

// src/services/pictures.ts
var CACHE_BYTES = 3e8;
var MOST_PICTURES = 2400;
var REST_MS = 120;
var SETTLE_MS = 250;
var COST_WEIGHT = 0.1;
var Pictures = class {
  constructor(store2, client2, canvas) {
    this.store = store2;
    this.client = client2;
    this.canvas = canvas;
    store2.subscribe((state, before) => this.follow(state, before));
    addEventListener("visibilitychange", this.fetchSoon);
  }
  store;
  client;
  canvas;
  edition = "";
  changedAt = 0;
  cache = /* @__PURE__ */ new Map();
  /** The last picture of an edition that is out of date, which is better than none while the viewer drags. */
  outdated = null;
  painted = null;
  /** The frame of that picture, unless it is of an earlier edition. */
  paintedFrame = null;
  request = null;
  moves = [];
  restTimer = 0;
  costs = { seekMs: 0, pictureMs: 5, bytes: 1e6 };
  listeners = [];
  fetchSoon = coalesce(() => this.fetchRun());
  /** The picture that is on the canvas. */
  get shown() {
    return pictureIn(this.painted);
  }
  /** Returns a frame's picture, if it has come and is up to date. */
  at(frame) {
    return pictureIn(this.cache.get(frame));
  }
  /** Has a listener called after each picture that comes, and after each change to the page's state. */
  subscribe(listener) {
    this.listeners.push(listener);
  }
  /** Reports whether playing has a picture near enough to a frame. */
  covers(frame) {
    const outlook = this.outlook();
    return nearest(outlook.has, frame, reachInPlay(outlook, this.store.state.speed)) !== null;
  }
  follow(state, before) {
    if (state.scene !== before.scene) {
      this.canvas.width = 0;
      this.painted = this.outdated = null;
      this.costs.seekMs = 0;
    } else if (state.frames !== before.frames && !state.playing) {
      this.noteMove(playhead(state));
    }
    if (edition(state) !== this.edition) {
      this.edition = edition(state);
      this.changedAt = performance.now();
      this.cache = /* @__PURE__ */ new Map();
      this.paintedFrame = null;
      if (state.pictureFailure) this.store.set({ pictureFailure: null });
    }
    this.dropUnwantedRequest();
    this.paint();
    this.fetchSoon();
  }
  dropUnwantedRequest() {
    const { request } = this;
    if (!request || request.frames.length === 0) return;
    if (!request.idle && request.dueAt === null) return;
    const isLate = !request.idle && !this.outlook().isTape && performance.now() > (request.dueAt ?? Infinity);
    if (isLate || request.cache !== this.cache || !isStillWanted(request, this.outlook())) request.abort.abort();
  }
  noteMove(frame) {
    const now = performance.now();
    this.moves = [...this.moves.filter(({ at }) => now - at < 2 * REST_MS), { frame, at: now }];
    clearTimeout(this.restTimer);
    this.restTimer = setTimeout(() => {
      this.moves = [];
      this.dropUnwantedRequest();
      this.paint();
      this.fetchSoon();
    }, REST_MS);
  }
  velocity() {
    const { playing, speed } = this.store.state;
    if (playing) return speed * RATE / 1e3;
    if (this.moves.length < 3) return 0;
    const [first, last] = [this.moves[0], this.moves[this.moves.length - 1]];
    return (last.frame - first.frame) / Math.max(last.at - first.at, FRAME_MS);
  }
  outlook() {
    const { state } = this.store;
    return {
      ...this.costs,
      at: playhead(state),
      velocity: this.velocity(),
      last: state.playing ? lastPlayedFrame(state) : farthestFrame(state),
      playing: state.playing,
      looping: state.looping,
      isTape: state.timeline?.isTape ?? false,
      has: (frame) => this.cache.has(frame),
      room: Math.min(Math.max(Math.floor(CACHE_BYTES / this.costs.bytes), 8), MOST_PICTURES)
    };
  }
  async fetchRun() {
    const { state } = this.store;
    if (!state.program.running || !state.timeline || edition(state) !== this.edition) return;
    const run = plan(this.outlook());
    if (run.frames.length === 0 || run.idle && document.hidden) return;
    if (run.idle && performance.now() - this.changedAt < SETTLE_MS) {
      await sleep(FRAME_MS);
      return this.fetchSoon();
    }
    const request = { ...run, cache: this.cache, abort: new AbortController(), heardAt: performance.now(), dueAt: null };
    const signal = AbortSignal.any([request.abort.signal, this.client.whileInScene]);
    this.request = request;
    const answer = await this.client.ask(
      { get: "frames", frames: run.frames.join(), idle: String(run.idle) },
      new URLSearchParams(sceneQuery(state)),
      (response) => readStills(response, (frame, still) => signal.aborted || this.receive(request, frame, still)),
      signal
    );
    this.request = null;
    if (answer.kind === "refusal") for (const frame of run.frames) this.receive(request, frame, answer.why);
    this.fetchSoon();
  }
  receive(request, frame, still) {
    this.noteCosts(request, frame, still);
    request.frames = request.frames.filter((other) => other !== frame);
    if (request.cache === this.cache) this.keep(frame, still);
    else this.outdated = still;
    this.dropUnwantedRequest();
    this.paint();
  }
  noteCosts(request, frame, still) {
    const { costs } = this;
    const now = performance.now();
    const ms = now - request.heardAt;
    request.heardAt = now;
    if (request.dueAt !== null) costs.pictureMs += COST_WEIGHT * (ms - costs.pictureMs);
    else if (frame >= playhead(this.store.state) / 2) costs.seekMs = ms;
    request.dueAt ??= now + budget(this.outlook()).ms;
    if (typeof still !== "string") costs.bytes = still.pixels.data.length;
  }
  keep(frame, still) {
    const { state } = this.store;
    for (const old of surplus([...this.cache.keys()], this.outlook())) this.cache.delete(old);
    this.cache.set(frame, still);
    if (typeof still === "string" && frame <= lastFrame(state) && frame < (state.pictureFailure?.frame ?? Infinity)) {
      this.store.set({ pictureFailure: { frame, message: still } });
    }
  }
  frameToPaint() {
    const { state } = this.store;
    const has = (frame) => this.cache.has(frame);
    if (this.cache.size === 0) return null;
    return state.playing ? frameToPlay(has, playhead(state), this.paintedFrame) : nearest(has, playhead(state), farthestFrame(state) + 1);
  }
  paint() {
    const { cache, canvas } = this;
    const { state } = this.store;
    const frame = this.frameToPaint();
    const still = frame === null ? this.outdated : cache.get(frame) ?? null;
    this.outdated = null;
    if (still !== null && still !== this.painted) {
      draw(canvas, still);
      this.painted = still;
      this.paintedFrame = frame;
      canvas.dataset.frame = String(frame);
    }
    const isMoving = this.velocity() !== 0 && cache.size > 0;
    canvas.classList.toggle("stale", !isMoving && cache.get(playhead(state)) !== this.painted);
    for (const listener of this.listeners) listener();
  }
};
var pictureIn = (still) => typeof still === "object" ? still : null;
function draw(canvas, still) {
  const pen = canvas.getContext("2d");
  if (typeof still === "string") {
    pen?.clearRect(0, 0, canvas.width, canvas.height);
    return;
  }
  const { width, height } = still.pixels;
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  pen?.putImageData(still.pixels, 0, 0);
}

// src/services/playback.ts
var LONGEST_STEP_MS = 250;
function drivePlayback(store2, pictures2, speaker) {
  let pending = 0;
  let position = 0;
  let before = null;
  let hasEnded = false;
  function advance(now) {
    pending = requestAnimationFrame(advance);
    const { state } = store2;
    const elapsed = now - (before ?? now);
    before = now;
    if (elapsed > LONGEST_STEP_MS) speaker.hush();
    const next = position + Math.min(elapsed, LONGEST_STEP_MS) / FRAME_MS * state.speed;
    const length = lastPlayedFrame(state) + 1;
    if (next >= length && !state.looping) {
      hasEnded = true;
      store2.run(scrubTo(lastFrame(state)));
      return;
    }
    if (canMove(state) && pictures2.covers(Math.floor(next % length))) {
      position = next % length;
      if (next >= length) speaker.rewind();
      speaker.playAt(position);
    } else {
      position = next >= length ? 0 : Math.min(next, Math.floor(position) + 1);
      if (!pictures2.covers(playhead(state))) position = playhead(state);
      speaker.hush();
    }
    if (Math.floor(position) !== playhead(state)) store2.run(moveTo(Math.floor(position)));
  }
  store2.subscribe((state, earlier) => {
    if (state.playing === earlier.playing && state.solo === earlier.solo) return;
    cancelAnimationFrame(pending);
    if (!hasEnded) speaker.hush();
    hasEnded = false;
    if (!state.playing) return;
    speaker.hush();
    position = playhead(state) < lastFrame(state) ? playhead(state) : 0;
    before = null;
    store2.run(moveTo(position));
    pending = requestAnimationFrame(advance);
  });
}

// src/model/vet.ts
function inRange(knob, value) {
  if (knob?.kind !== "number" || value === null) return value;
  const within = clamp(Number(value), knob.low, knob.high);
  return within === Number(value) || Number.isNaN(within) ? value : String(within);
}
function suits(knob, value) {
  if (!knob) return value === null;
  return takes(knob, value);
}
function vet({ edits, undo }, { knobs: knobs2, complete }) {
  const byKey = new Map(knobs2.map((knob) => [knob.key, knob]));
  const kept = /* @__PURE__ */ new Map();
  const dropped = [];
  for (const [name, edit] of edits) {
    const knob = byKey.get(splitName(name).key);
    const isVisitors = undo.some((step) => name in step.after.slots);
    if (isKnob(name) && !isVisitors && (knob || complete) && !suits(knob, edit.value)) dropped.push(name);
    else kept.set(name, { ...edit, value: inRange(knob, edit.value) });
  }
  return { kept, dropped };
}

// src/services/saving.ts
var SLOW_TRIAL_MS = 3e3;
function whyNotSave({ work, visit }) {
  const clashes = clashingNames(work).length;
  if (visit !== null) return "this is a visit to a link, so take it into your draft first";
  if (work.file.trouble) return `${fileName(work.file)} ${work.file.trouble === "gone" ? "has gone" : "cannot be read"}`;
  return clashes > 0 ? `first choose whose to keep of the ${counted(clashes, "value")} that someone else has changed` : null;
}
function describeFailures(failures) {
  const [{ scene, how, error }] = failures;
  const others = new Set(failures.map((failure2) => failure2.scene)).size - 1;
  const also = others > 0 ? `, and ${counted(others, "other scene")} too` : "";
  const [reason] = error.replace(/^preview: scene ".*?": /, "").split("\n");
  return `Not saved yet: your changes make the scene "${scene}" fail${how && ` ${how}`}${also}. The game may fail as well. The error is: ${reason}`;
}
var Saver = class {
  constructor(store2, client2) {
    this.store = store2;
    this.client = client2;
  }
  store;
  client;
  save = coalesce(() => this.saveOnce());
  /** Is aborted when the viewer says to save whatever the scenes do with the draft. */
  trial = new AbortController();
  /** Answers the state's `saveDoubt`. */
  saveAnyway() {
    this.trial.abort();
    if (!this.store.state.work.sending) this.save();
  }
  /** Makes a file that has gone anew. The draft stays unsaved. */
  async remakeFile(holding) {
    const lastValues = this.store.state.work.file.values;
    const values = holding === "nothing" ? [] : Object.entries(lastValues);
    const answer = await this.post(
      values.map(([name, value]) => [name, { value, base: null }]),
      false
    );
    if (answer.kind !== "reply") this.refuse(answer);
    else if (holding === "nothing") this.store.takeEmptiedFile(answer.body, lastValues);
    else this.store.takeFile(answer.body);
  }
  /** Ends the visit, and adds to the draft what the scenes showed of it. That is one step to undo. */
  async takeInVisit() {
    const { store: store2 } = this;
    const { visit } = store2.state;
    const survey = await this.client.get("survey", sceneQuery(store2.state));
    const { work } = store2.state;
    if (!survey || visit === null || store2.state.visit !== visit) return;
    const { kept, dropped } = vet(work, { ...survey, knobs: [...survey.knobs, ...knobs(store2.state)] });
    store2.takeInVisit(kept);
    if (dropped.length > 0)
      store2.set({ say: `No scene has a use for the link's ${dropped.map(titleOf).join(", ")}, so that is left out.` });
  }
  async saveOnce() {
    try {
      await this.tryAndSave();
    } finally {
      this.trial = new AbortController();
    }
  }
  async tryAndSave() {
    const { store: store2 } = this;
    store2.syncDraft();
    store2.set({ saveDoubt: null });
    const why = whyNotSave(store2.state);
    if (why) return this.refuse({ kind: "refusal", why });
    if (unsavedNames(store2.state.work).length === 0) return;
    store2.beginSave();
    const { work } = store2.state;
    const known = allKnobs(store2.state);
    const failures = await this.failuresOfDraft(store2.state);
    if (failures.length > 0) {
      store2.finishSave(null);
      return store2.set({ saveDoubt: describeFailures(failures) });
    }
    const answer = await this.post(
      [...work.sending ?? []].map(([name, { value, base }]) => [name, { value: inRange(known.get(name), value), base }]),
      work.file.exists
    );
    store2.finishSave(answer.kind === "reply" ? answer.body : null);
    if (answer.kind === "reply") store2.set({ message: null });
    else this.refuse(answer);
  }
  /** Returns the ways in which scenes fail with the draft, and not without it. There are none if the viewer has said to save anyway. */
  async failuresOfDraft({ work, scene }) {
    const { signal } = this.trial;
    const failuresOf = async (tried) => (await this.client.get("survey", queryOf(tried, scene), signal))?.failures ?? [];
    const saveDoubt = "Not saved yet: your changes are still being tried on every scene.";
    const slow = setInterval(() => this.store.set({ saveDoubt }), SLOW_TRIAL_MS);
    const withDraft = await failuresOf(work);
    const settings = new Map([...work.edits].filter(([name]) => !isInSheet(name)));
    const without = withDraft.length > 0 ? await failuresOf({ ...work, edits: settings }) : [];
    clearInterval(slow);
    this.store.set({ saveDoubt: null });
    const isOld = ({ scene: name, how }) => without.some((old) => old.scene === name && [how, ""].includes(old.how));
    return signal.aborted ? [] : withDraft.filter((failure2) => !isOld(failure2));
  }
  post(edits, fileExists) {
    return this.client.ask(
      { expect: fileExists ? "file" : "none" },
      JSON.stringify(Object.fromEntries(edits)),
      (response) => response.json()
    );
  }
  refuse(answer) {
    this.store.set({
      say: `Not saved: ${answer.kind === "refusal" ? answer.why : "the program is not running"}. Your changes are still here.`
    });
  }
};

// src/services/speaker.ts
var SAMPLE_RATE = 48e3;
var LEAD_SECONDS = 0.08;
function waveformOf(buffer) {
  const peaks = new Float32Array(Math.ceil(buffer.duration * 1e3));
  for (let channel = 0; channel < buffer.numberOfChannels; channel++) {
    buffer.getChannelData(channel).forEach((sample, i) => {
      const ms = Math.floor(i * 1e3 / buffer.sampleRate);
      peaks[ms] = Math.max(peaks[ms], Math.abs(sample));
    });
  }
  return peaks;
}
var isAudible = ({ playing, muted, timeline: timeline2 }) => playing && !muted && Boolean(timeline2?.sounds);
var Speaker = class {
  constructor(store2, client2) {
    this.store = store2;
    this.client = client2;
    const decodeSoon = coalesce(() => this.decodeNew());
    store2.subscribe((state, before) => {
      if (state.timeline !== before.timeline) decodeSoon();
      if (isAudible(state) && !isAudible(before)) this.wake();
      if (state.muted !== before.muted || state.speed !== before.speed || state.timeline !== before.timeline || state.waveforms !== before.waveforms)
        this.hush();
    });
  }
  store;
  client;
  buffers = /* @__PURE__ */ new Map();
  voices = /* @__PURE__ */ new Set();
  /** WebKit lets a context sound only if it was made or resumed during a click or a key, so `wake` does that as playing begins. */
  context = null;
  /** The frame up to which sounds have been begun, or null if playing has just started or been interrupted. */
  begunTo = null;
  /** Begins the sounds that are due. Playback calls it in each animation frame, with the frame and its fraction. */
  playAt(position) {
    const { timeline: timeline2, muted, speed } = this.store.state;
    if (muted || !timeline2?.sounds) return;
    const reach = Math.min(position + LEAD_SECONDS * RATE * speed, timeline2.last);
    for (const sound of timeline2.sounds) {
      for (const frame of sound.frames) if (frame <= reach && frame > (this.begunTo ?? -1)) this.begin(sound, (frame - position) / RATE);
    }
    this.begunTo = reach;
  }
  /** Has the sounds begin again as a loop comes round. What is sounding rings out. */
  rewind() {
    this.begunTo = null;
  }
  hush() {
    for (const voice of this.voices) voice.stop();
    this.voices.clear();
    this.begunTo = null;
  }
  wake() {
    this.context ??= new AudioContext();
    void this.context.resume();
  }
  /** `due` is the seconds of the scene until the sound begins. If that has passed, the rest of it is played. */
  begin({ version }, due) {
    const { context } = this;
    const buffer = this.buffers.get(version);
    if (!context || !buffer || -due >= buffer.duration) return;
    const { speed } = this.store.state;
    const voice = new AudioBufferSourceNode(context, { buffer, playbackRate: speed });
    voice.connect(context.destination);
    voice.onended = () => this.voices.delete(voice);
    voice.start(context.currentTime + Math.max(due / speed - (context.outputLatency ?? 0), 0), Math.max(-due, 0));
    this.voices.add(voice);
  }
  async decodeNew() {
    const { state } = this.store;
    for (const { name, version } of state.timeline?.sounds ?? []) {
      if (this.store.state.waveforms.has(version)) continue;
      const answer = await this.client.ask(
        { get: "sound", name },
        new URLSearchParams(sceneQuery(state)),
        (response) => response.arrayBuffer(),
        this.client.whileInScene
      );
      if (answer.kind !== "reply") continue;
      const buffer = await new OfflineAudioContext(1, 1, SAMPLE_RATE).decodeAudioData(answer.body).catch(() => null);
      if (buffer) this.buffers.set(version, buffer);
      this.store.run(({ waveforms }) => ({ waveforms: new Map(waveforms).set(version, buffer && waveformOf(buffer)) }));
    }
  }
};

// src/model/typed.ts
function evaluate(text) {
  const tokens = text.replaceAll("−", "-").match(/(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?|\S/gi) ?? [];
  const take = (...symbols) => symbols.includes(tokens[0]) ? tokens.shift() : void 0;
  function factor() {
    const sign = take("-", "+");
    if (sign) return sign === "-" ? -factor() : factor();
    if (!take("(")) return Number(tokens.shift());
    const inner = sum();
    return take(")") ? inner : NaN;
  }
  function product2() {
    let value2 = factor();
    for (let op = take("*", "×", "/"); op; op = take("*", "×", "/")) value2 = op === "/" ? value2 / factor() : value2 * factor();
    return value2;
  }
  function sum() {
    let value2 = product2();
    for (let op = take("+", "-"); op; op = take("+", "-")) value2 = op === "+" ? value2 + product2() : value2 - product2();
    return value2;
  }
  const isPlain = Number.isFinite(Number(text));
  const value = sum();
  if (tokens.length > 0 || !Number.isFinite(value)) return null;
  return isPlain ? value : Number(value.toPrecision(15));
}
function readQuantity(text, unit) {
  if (unit !== "" && text.endsWith(unit)) return evaluate(text.slice(0, -unit.length));
  return evaluate(unit === "ms" && text.endsWith("s") ? `(${text.slice(0, -1)})*1000` : text);
}
function readColor(text) {
  const digits = text.trim().replace(/^#/, "").toLowerCase();
  if (!/^([0-9a-f]{3,4}|[0-9a-f]{6}|[0-9a-f]{8})$/.test(digits)) return null;
  return (digits.length <= 4 ? digits.replace(/./g, "$&$&") : digits).padEnd(8, "f");
}
function readPastedEase(text) {
  const property = text.match(/^\s*([\w-]+)\s*:/);
  const [declared] = text.slice(property?.[0].length).split(";", 1);
  const value = declared.replace(/!important/i, "").trim();
  if (!/^(-\w+-)?(transition|animation)$/i.test(property?.[1] ?? "")) return value;
  const eases = value.match(/(?<![\w-])(?:[\w-]+\([^)]*\)|(?:linear|ease(?:-in)?(?:-out)?|step-start|step-end)(?![\w-]))/gi);
  return eases ? [...new Set(eases)].join(", ") : "ease";
}

// src/views/dom.ts
function byId(id) {
  const element = document.querySelector(`#${id}`);
  if (!element) throw new Error(`index.html has no #${id}`);
  return element;
}
function html(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}
function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  setAttributes(element, attributes);
  element.append(...children);
  return element;
}
function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
}
function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}
function place(element, pixels) {
  for (const [name, value] of Object.entries(pixels)) element.style.setProperty(name, `${value}px`);
}
function quietButton(text, onclick, properties = {}) {
  return html("button", { className: "quiet", onclick: ({ detail }) => detail <= 1 && onclick(), ...properties }, text);
}
var List = class {
  constructor(parent, make) {
    this.parent = parent;
    this.make = make;
  }
  parent;
  make;
  views = /* @__PURE__ */ new Map();
  show(items) {
    const before = this.views;
    const shown = new Map(items.map((item) => [item.id, { item, view: before.get(item.id) ?? this.make(item) }]));
    this.views = new Map([...shown].map(([id, { view }]) => [id, view]));
    for (const [id, view] of before) if (!shown.has(id)) view.element.remove();
    let next = this.parent.firstChild;
    for (const { item, view } of shown.values()) {
      if (view.element === next) next = next.nextSibling;
      else this.parent.insertBefore(view.element, next);
      view.update(item);
    }
  }
};
function copyOnClick(button, text) {
  const label = button.textContent;
  button.onclick = async () => {
    const copied = text();
    if (copied === null) return;
    try {
      await navigator.clipboard.writeText(copied);
      button.textContent = "Copied";
    } catch {
      prompt("The browser does not let the page copy this, so copy it from here:", copied);
    }
    setTimeout(() => setText(button, label), 1200);
  };
}

// src/views/boxes.ts
var typing = null;
var applying = Promise.resolve();
var isTyping = () => typing !== null;
async function settleTyping() {
  typing?.settle();
  await applying;
}
function textBox(label, className, apply3) {
  const input = html("input", { type: "text", className, ariaLabel: label, spellcheck: false, autocomplete: "off" });
  const complaint = html("small", { className: "complaint", role: "alert" });
  let inUse = "";
  const box = {
    input,
    element: html("div", { className: "box" }, input, complaint),
    settle() {
      if (typing !== box) return;
      typing = null;
      const text = input.value.trim();
      input.value = inUse;
      applying = Promise.resolve(text === "" ? null : apply3(text)).then(
        (why) => setText(complaint, why ? `"${text}" is not used: ${why}.` : "")
      );
    },
    update(text) {
      if (text !== inUse) setText(complaint, "");
      inUse = text;
      if (typing !== box && input.value !== text) input.value = text;
    }
  };
  input.oninput = () => {
    typing = box;
    setText(complaint, "");
  };
  input.onblur = box.settle;
  input.onkeydown = ({ key }) => {
    if (key === "Escape") input.value = "";
    if (key === "Escape" || key === "Enter") input.blur();
  };
  return box;
}
function numberBox(label, unit, limits, set) {
  const setWithin = (value) => set(clamp(value, limits().low, limits().high));
  const box = textBox(label, "number", (text) => {
    const value = readQuantity(text, unit);
    if (value === null) return "type a number such as 1.5, or a sum such as 600*1.5";
    if (unit === "%" && value < limits().low) return `type ${limits().low} or more`;
    setWithin(value);
    return null;
  });
  box.input.inputMode = "decimal";
  box.input.addEventListener("keydown", (event) => {
    const way = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!way || isTyping() || box.input.value === "") return;
    event.preventDefault();
    setWithin(rounded(Number(box.input.value) + way * limits().step * (event.shiftKey ? 10 : 1), 12));
  });
  return box;
}

// src/views/page.ts
async function save({ saver }) {
  await settleTyping();
  saver.save();
}
function travel2({ store: store2 }, direction) {
  const step = store2.state.work[direction].at(-1);
  const scene = store2.travel(direction);
  const { selection, program } = store2.state;
  if (scene !== null && program.scenes.includes(scene)) store2.run((state) => ({ ...openScene(scene)(state), selection }));
  store2.run(revealValues(Object.keys(step?.after.slots ?? {})));
}

// src/model/describe.ts
function describe(name, value, rival = null) {
  const { key } = splitName(name);
  if (key === ACTIONS)
    return readActions(value).map(({ frame, action }) => `${action} at ${toSeconds(frame)} s`).join(", ") || "none";
  if (value === null) return "as the code has it";
  if (key.startsWith("duration.")) return `${value} ms`;
  if (key.startsWith("color.")) return `#${value}`;
  if (key.startsWith("ease.")) return spelled(value);
  if (key.startsWith("then.")) return value === "" ? "holds" : key.endsWith(`/${value}`) ? "loops" : `goes on to ${value}`;
  if (!key.startsWith("track.")) return value;
  const common = new Set(readKeys(rival ?? "").map(describeKey));
  const keys = readKeys(value).map(describeKey);
  const own = keys.filter((one) => !common.has(one));
  const rest = own.length < keys.length ? [`${counted(keys.length - own.length, "key")} that both have`] : [];
  return [...own, ...rest].join(" · ") || "no keys";
}
function describeKey({ at, value, ease }) {
  return `${rounded(at)} ms${value && `: ${value}`}${ease === "Linear" ? "" : ` ${spelled(ease)}`}`;
}

// src/views/unused.ts
var MOST_LISTED = 200;
function moveMenu(store2, name) {
  const prompt2 = new Option("Move to…", "");
  const menu = html("select", { ariaLabel: `Move the ${titleOf(name)} to` }, prompt2);
  let moves = [];
  function optionFor({ to, pairs }) {
    const others = pairs.length > 1 ? `, with ${pairs.length - 1} more renamed alike` : "";
    const replaces = tunedValue(store2.state.work, to) === null ? "" : " (replaces its value)";
    return new Option(to.slice(to.indexOf(".") + 1) + others + replaces);
  }
  menu.onpointerdown = menu.onfocus = () => {
    moves = movesFor(store2.state, name);
    const none = Object.assign(new Option("No scene has a value of this kind"), { disabled: true });
    menu.replaceChildren(prompt2, ...moves.length > 0 ? moves.map(optionFor) : [none]);
  };
  menu.onchange = () => {
    const move = moves[menu.selectedIndex - 1];
    menu.selectedIndex = 0;
    if (move) store2.run(moveValues(move));
  };
  return menu;
}
function unusedView(store2, { id }) {
  const button = quietButton("", () => store2.run(tunedValue(store2.state.work, id) === null ? revert([id]) : reset([id])));
  const [shown, menu] = [html("code", {}), moveMenu(store2, id)];
  const element = html("p", {}, html("span", {}, titleOf(id)), shown, menu, button);
  return {
    element,
    update({ value }) {
      setText(shown, value === null ? "Save will take this name out of the file." : describe(id, value));
      setText(button, value === null ? "Put it back" : "Remove");
      menu.hidden = value === null;
      element.classList.toggle("going", value === null);
    }
  };
}
function mountUnused(store2) {
  const list = new List(byId("unused-names"), (item) => unusedView(store2, item));
  return (state) => {
    const names = unusedNames(state).slice(0, MOST_LISTED);
    byId("unused").hidden = names.length === 0;
    list.show(names.map((id) => ({ id, value: tunedValue(state.work, id) })));
  };
}

// src/views/file.ts
function mountFile(page2) {
  const [undo, redo, saveButton] = ["undo", "redo", "save"].map(byId);
  const status = byId("file");
  const renderUnused = mountUnused(page2.store);
  undo.onclick = () => travel2(page2, "undo");
  redo.onclick = () => travel2(page2, "redo");
  saveButton.onclick = () => save(page2);
  return (state) => {
    const { work, visit } = state;
    const unsaved = unsavedNames(work);
    const mode = work.file.path ? "editor" : "preview";
    undo.disabled = work.undo.length === 0;
    redo.disabled = work.redo.length === 0;
    saveButton.hidden = status.hidden = mode === "preview";
    saveButton.disabled = unsaved.length === 0 || visit !== null;
    status.classList.toggle("unsaved", unsaved.length > 0);
    status.title = [work.file.path, ...unsaved.map(titleOf)].join("\n");
    const ofDraft = work.sending ? "saving…" : unsaved.length === 0 ? "all saved" : counted(unsaved.length, "unsaved change");
    setText(status, visit === null ? `${fileName(work.file)}: ${ofDraft}` : `A visit, with ${counted(unsaved.length, "change")}`);
    setText(byId("mode"), mode);
    document.title = `${unsaved.length > 0 && visit === null ? "● " : ""}${state.scene}${visit === null ? "" : " (visit)"} · coframe ${mode}`;
    renderUnused(state);
  };
}

// src/commands/clipboard.ts
var copyKeys = (state) => {
  const first = chosenKeys(state).at(0);
  if (!first) return {};
  const copied = selectedTracks(state).map(({ id, holds, keys, pace }) => {
    const chosen = keys.filter((key) => key.selected);
    const origin = Math.min(exactTimeAt(pace, first.frame), least(chosen.map((key) => key.at)));
    return { track: id, holds, keys: chosen.map((key) => ({ ...key, at: key.at - origin })) };
  });
  return { copied };
};
var cutKeys = (state) => ({ ...copyKeys(state), ...deleteKeys(state) });
function targetsOf(state) {
  const active = trackById(state, state.activeTrack);
  if (active && active.name !== LASTS && state.copied.length === 1) return [active];
  const sources = state.copied.map(({ track }) => splitTrackKey(track));
  if (!active || sources.some(({ clip }) => clip === active.clip)) return state.copied.map(({ track }) => trackById(state, track));
  return sources.map((source) => tracks(state).find(({ clip, name }) => clip === active.clip && name === source.name));
}
function withPasted(track, { keys }, frame) {
  const onlyJumps = track.keys.length > 1 && track.keys.slice(1).every(({ ease }) => isJump(ease));
  const pasted = keys.map((key, i) => ({
    ...key,
    at: tidy(track.pace, timeToKey(track, frame) + key.at),
    ease: i === 0 && onlyJumps ? "Hold" : key.ease
  }));
  const kept = track.keys.filter((old) => !pasted.some((key) => isSameTime(key.at, old.at)));
  return { ...track, keys: [...kept.map((key) => ({ ...key, selected: false })), ...pasted] };
}
var pasteKeys = (state) => {
  const targets = targetsOf(state);
  const changed = [];
  const missing = [];
  for (const [i, copied] of state.copied.entries()) {
    const track = targets[i];
    if (!track) missing.push(`"${splitTrackKey(copied.track).name}"`);
    else if (track.holds !== copied.holds)
      return { say: `Nothing was pasted: these are ${copied.holds} keys, and "${track.name}" takes ${track.holds} keys.` };
    else if (targets.indexOf(track) < i)
      return { say: `Nothing was pasted: the keys are from several clips that each have a track "${track.name}". Copy those of one clip.` };
    else changed.push(withPasted(track, copied, playhead(state)));
  }
  const active = trackById(state, state.activeTrack);
  const lack = active ? `"${active.clip}" has no track ${missing.join(", ")}.` : "First click the clip that they should go to.";
  if (changed.length === 0) return missing.length > 0 ? { say: `No keys were pasted. ${lack}` } : {};
  return {
    ...withKeys(state, changed),
    unfolded: new Map([...state.unfolded, ...changed.map(({ clip }) => [clipRow(clip), true])]),
    say: missing.length > 0 ? `Some keys were not pasted. ${lack}` : void 0
  };
};

// src/commands/move.ts
function cueOfHitStop(state) {
  const cues = selectedTracks(state).flatMap(({ holds, keys, knob, pace }) => {
    if (holds !== "cue") return [];
    const measured = readKeys(knob.value);
    return keys.flatMap((key, i) => {
      const without = key.selected ? withoutSlowdownAt(pace, (measured.length === keys.length ? measured[i] : key).at) : pace;
      return without === pace ? [] : [{ at: key.at, pace: without }];
    });
  });
  return cues.sort((a, b) => a.at - b.at).at(0);
}
function shiftBy(ms, round) {
  return (state) => {
    const shift = Math.max(ms, -least(chosenKeys(state).map(({ key }) => key.at)));
    return changeSelected((key, { pace }) => shift === 0 ? {} : { at: round(key.at + shift, pace) })(state);
  };
}
var moveKeysToTime = (at) => (state) => shiftBy(at - (chosenKeys(state).at(0)?.key.at ?? at), (ms) => rounded(ms, 6))(state);
function moveAnchor(grabbed, to) {
  return (state) => {
    const cue = cueOfHitStop(state);
    const { at, pace } = cue ?? grabbed;
    return shiftBy(to(pace, frameOf(pace, at)) - at, (ms, own) => tidy(own, cue ? tidy(pace, ms) : ms))(state);
  };
}
var dragKeys = ({ pace }, { at }, frames) => moveAnchor({ at, pace }, (own, frame) => timeAt(own, Math.round(frame + frames)));
var slideClip = (clip, frames) => (state) => {
  const first = chosenKeys(state).at(0);
  if (!first) return {};
  const nested = nestedIn(state, clip).flatMap(({ tracks: tracks2 }) => tracks2.filter(({ name }) => name !== LASTS));
  const selection = { ...state.selection, ...selectionOf(nested, () => true) };
  const slide = moveAnchor({ at: first.key.at, pace: first.track.pace }, (pace, frame) => exactTimeAt(pace, frame + Math.round(frames)));
  return { ...slide({ ...state, selection }), selection: state.selection };
};
var nudgeKeys = (frames) => (state) => {
  const first = chosenKeys(state).at(0);
  if (!first) return {};
  return moveAnchor({ at: first.key.at, pace: first.track.pace }, (pace, from) => {
    let frame = Math.round(from) + frames;
    while (frames > 0 && timeAt(pace, frame) <= exactTimeAt(pace, from) + 0.01) frame++;
    return timeAt(pace, frame);
  })(state);
};

// src/views/pointer.ts
var DRAG_THRESHOLD = 3;
var press = null;
var cancelDrag = null;
var currentPress = () => press;
var isPressed = (element) => press?.target instanceof Node && element.contains(press.target);
var addsToSelection = (event) => event.shiftKey || event.ctrlKey || event.metaKey;
function watchPresses(store2, released) {
  let beforePress = store2.state;
  const down = (event) => {
    const isOnKey = event.target instanceof Element && event.target.matches(".key");
    if (event.target !== document.activeElement && !isOnKey) void settleTyping();
    press = event;
    beforePress = store2.state;
  };
  const cancelOnEscape = (event) => {
    const slider2 = press?.target instanceof HTMLInputElement && press.target.type === "range" ? press.target : null;
    if (event.key !== "Escape" || !press || !(cancelDrag || slider2)) return;
    event.stopPropagation();
    cancelDrag?.();
    slider2?.parentNode?.insertBefore(slider2, slider2.nextSibling);
    store2.cancel(press);
    const { selection, frames, solo, zoom } = beforePress;
    store2.set({ selection, frames, solo, zoom });
    press = null;
  };
  const up = () => {
    const ended = press;
    setTimeout(() => {
      if (press === ended) press = null;
      released();
    });
  };
  addEventListener("keydown", cancelOnEscape, true);
  addEventListener("pointerdown", down, true);
  addEventListener("pointerup", up, true);
  addEventListener("pointercancel", up, true);
}
function followDrag(down, drag) {
  if (down.button !== 0 && !drag.anyButton) return;
  down.stopPropagation();
  const listening = new AbortController();
  const options = { signal: listening.signal };
  let hasMoved = false;
  const move = (event) => {
    hasMoved ||= Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) >= DRAG_THRESHOLD;
    if (hasMoved) drag.move(event);
  };
  const end = () => {
    listening.abort();
    cancelDrag = null;
    drag.drop?.(hasMoved);
  };
  cancelDrag = () => {
    hasMoved = true;
    end();
    drag.cancel?.();
  };
  addEventListener("pointermove", move, options);
  addEventListener("pointerup", end, options);
  addEventListener("pointercancel", end, options);
}

// src/views/controls.ts
function slider(label, set) {
  const range = html("input", { type: "range", ariaLabel: label, oninput: () => set(range.valueAsNumber) });
  return {
    element: range,
    update({ low, high, step, value }) {
      if (isPressed(range)) return;
      const [min, max] = [Math.floor(low / step + 1e-9), Math.ceil(high / step - 1e-9)].map(
        (steps) => Number((steps * step).toPrecision(12))
      );
      Object.assign(range, { min, max, step, value });
    }
  };
}
function numberControl(label, unit, limits, scale, set) {
  const range = slider(label, (value) => set(String(clamp(value, limits().low, limits().high)), currentPress()));
  const box = numberBox(label, unit, limits, (value) => set(String(value), null));
  return {
    element: html("div", { className: "controls" }, range.element, box.element),
    update(text) {
      range.update({ ...scale(Number(text)), value: Number(text) });
      box.update(text);
    }
  };
}
function colorControl(label, set) {
  let hex = "000000ff";
  let picking = {};
  const picker = html("input", { type: "color", ariaLabel: label });
  picker.oninput = () => set(picker.value.slice(1) + hex.slice(6), picking);
  picker.onchange = () => {
    picking = {};
  };
  const box = textBox(`${label}: hex`, "hex", (text) => {
    const color = readColor(text);
    if (color) set(color, null);
    return color ? null : "type a colour such as #f00, #ff7a59 or #ff7a5980";
  });
  const opacity = slider(`${label}: opacity`, (value) => set(hex.slice(0, 6) + value.toString(16).padStart(2, "0"), currentPress()));
  opacity.element.title = "Opacity";
  return {
    element: html("div", { className: "controls" }, picker, opacity.element, box.element),
    update(text) {
      hex = readColor(text) ?? hex;
      if (picker.value !== `#${hex.slice(0, 6)}`) picker.value = `#${hex.slice(0, 6)}`;
      box.update(`#${hex}`);
      opacity.update({ low: 0, high: 255, step: 1, value: Number.parseInt(hex.slice(6), 16) });
    }
  };
}

// src/views/ease.ts
var SIDE = 104;
var INSET = 12;
var [BEZIER, OTHER] = ["bezier", "other"];
function graph(set) {
  const [frame, line] = [svg("rect", { x: INSET, width: SIDE - 2 * INSET }), svg("polyline", {})];
  const arms = [svg("line", {}), svg("line", {})];
  const handles = [svg("circle", { r: 5 }), svg("circle", { r: 5 })];
  const grips = svg("g", {}, ...arms, ...handles);
  const element = svg("svg", { width: SIDE, height: SIDE }, frame, line, grips);
  let shown = null;
  let [low, high] = [0, 1];
  const xOf2 = (x) => INSET + x * (SIDE - 2 * INSET);
  const yOf = (y) => INSET / 2 + (high - y) / (high - low) * (SIDE - INSET);
  handles.forEach((handle, end) => {
    handle.onpointerdown = (down) => {
      const from = shown;
      if (!from) return;
      followDrag(down, {
        move(event) {
          const x = rounded(clamp(from[2 * end] + (event.clientX - down.clientX) / (xOf2(1) - xOf2(0)), 0, 1), 2);
          const y = rounded(from[2 * end + 1] + (event.clientY - down.clientY) / (yOf(1) - yOf(0)), 2);
          set(bezierText(end === 0 ? [x, y, from[2], from[3]] : [from[0], from[1], x, y]), down);
        }
      });
    };
  });
  function update(outline, bezier) {
    shown = bezier;
    const heights = [...outline.map(([, y]) => y), ...bezier ? [bezier[1], bezier[3]] : []];
    if (!isPressed(element)) [low, high] = [least([-0.25, ...heights]), most([1.25, ...heights])];
    setAttributes(frame, { y: yOf(1), height: yOf(0) - yOf(1) });
    setAttributes(line, { points: outline.map(([x, y]) => `${xOf2(x)},${yOf(y)}`).join(" ") });
    grips.toggleAttribute("hidden", !bezier);
    for (const end of bezier ? [0, 1] : []) {
      const [x, y] = [xOf2(bezier?.[2 * end] ?? 0), yOf(bezier?.[2 * end + 1] ?? 0)];
      setAttributes(arms[end], { x1: xOf2(end), y1: yOf(end), x2: x, y2: y });
      setAttributes(handles[end], { cx: x, cy: y });
    }
  }
  return { element, update };
}
function easeControl({ store: store2, client: client2 }, label, target) {
  let ease = "Linear";
  const other = Object.assign(new Option("Its own curve", OTHER), { disabled: true });
  const menu = html(
    "select",
    { ariaLabel: label },
    other,
    new Option("Cubic Bézier", BEZIER),
    ...store2.state.easeNames.map((name) => new Option(name))
  );
  menu.onchange = () => target()(menu.value === BEZIER ? bezierText(bezierNear(ease, store2.state.outlines)) : menu.value, null);
  const box = textBox(`${label}: text`, "ease-text", async (text) => {
    const set = target();
    const reply = (await client2.get("eases", [["text", readPastedEase(text)]]))?.at(0);
    if (reply?.error === "") set(reply.text, null);
    return reply ? reply.error || null : "the program is not running";
  });
  box.input.title = "Type or paste any ease: ease-in-out, cubic-bezier(…), steps(4), linear(…), easeOutBack, OutBack(3)";
  box.input.onfocus = () => box.input.select();
  const plot = graph((text, gesture) => target()(text, gesture));
  return {
    element: html("div", { className: "controls ease" }, plot.element, html("div", {}, menu, box.element)),
    update(text) {
      ease = text;
      const choice = bezierOf(ease) ? BEZIER : store2.state.easeNames.includes(ease) ? ease : OTHER;
      if (menu.value !== choice) menu.value = choice;
      other.text = ease === "" ? "Several eases" : "Its own curve";
      other.hidden = choice !== OTHER;
      box.update(spelled(ease));
      plot.update(ease === "" ? [] : outlineOf(ease, store2.state.outlines), bezierOf(ease));
    }
  };
}

// src/views/inspector.ts
var TIMES = { low: 0, high: LAST_POSSIBLE_FRAME * FRAME_MS, step: 10 };
var PERCENTS = { low: 1, high: 1e4, step: 1 };
var NUMBERS = { low: -Infinity, high: Infinity, step: 1 };
function wholeClip(state) {
  const ranges = selectedRanges(state);
  return ranges.length === 1 && ranges[0].isWhole ? ranges[0] : null;
}
function listFields(state) {
  const chosen = chosenKeys(state);
  if (chosen.length === 0) return [];
  const { key, track } = chosen[0];
  const isAlike = chosen.every((one) => one.track.holds === track.holds);
  const eased = chosen.find((one) => one.track.holds !== "cue" && one.key !== one.track.keys[0]) ?? chosen.find((one) => one.track.holds !== "cue");
  const easesDiffer = chosen.some((one) => one.track.holds !== "cue" && one.key !== one.track.keys[0] && one.key.ease !== eased?.key.ease);
  const valuesDiffer = chosen.some((one) => one.key.value !== key.value);
  const clip = wholeClip(state);
  const fields = [
    { id: "time", title: chosen.length > 1 ? "Time of the first, ms" : "Time in the clip, ms", text: String(key.at) }
  ];
  if (isAlike && track.holds === "number") fields.push({ id: "number", title: "Value", text: valuesDiffer ? "" : key.value });
  if (isAlike && track.holds === "color") fields.push({ id: "color", title: "Colour", text: key.value.slice(1) });
  if (selectedRanges(state).some(({ from, to }) => to > from)) fields.push({ id: "stretch", title: "Stretch to, %", text: "100" });
  if (clip) fields.push({ id: "length", title: "The clip lasts, ms", text: String(clip.to) });
  if (eased)
    fields.push({
      id: "ease",
      title: chosen.length > 1 ? "Ease into each key" : "Ease into this key",
      text: easesDiffer ? "" : eased.key.ease
    });
  return fields;
}
function controlFor(page2, id) {
  const { store: store2 } = page2;
  const box = (label, unit, limits, command) => numberBox(
    label,
    unit,
    () => limits,
    (value) => store2.run(command(value))
  );
  const easeTarget = () => {
    const { selection } = store2.state;
    return (ease, gesture) => store2.run((state) => ({ ...changeSelected(() => ({ ease }))({ ...state, selection }), selection: state.selection }), gesture);
  };
  switch (id) {
    case "time":
      return box("Key: time", "ms", TIMES, moveKeysToTime);
    case "number":
      return box("Key: value", "", NUMBERS, (value) => changeSelected(() => ({ value: String(value) })));
    case "stretch":
      return box("Stretch", "%", PERCENTS, (percent) => stretch(percent / 100));
    case "length":
      return box("Clip: length", "ms", TIMES, (ms) => (state) => setLength(wholeClip(state)?.tracks[0].clip ?? "", ms)(state));
    case "color":
      return colorControl(
        "Key: colour",
        (hex, gesture) => store2.run(
          changeSelected(() => ({ value: `#${hex}` })),
          gesture
        )
      );
    case "ease":
      return easeControl(page2, "Key: ease", easeTarget);
  }
}
function titleOf2(state) {
  const chosen = chosenKeys(state);
  if (chosen.length === 1) return `${chosen[0].track.holds === "cue" ? "Cue" : "Key"}: ${chosen[0].track.name}`;
  return wholeClip(state)?.tracks[0].clip ?? counted(chosen.length, "key");
}
function mountInspector(page2) {
  const inspector = byId("inspector");
  const fields = new List(byId("key-fields"), ({ id }) => {
    const [title, control] = [html("span", {}), controlFor(page2, id)];
    return {
      element: html("div", { className: `field ${id}` }, title, control.element),
      update(field2) {
        setText(title, field2.title);
        control.update(field2.text);
      }
    };
  });
  const commands = { "copy-keys": copyKeys, "delete-keys": deleteKeys, reverse, smooth };
  for (const [id, command] of Object.entries(commands)) byId(id).onclick = () => page2.store.run(command);
  return (state) => {
    const chosen = chosenKeys(state);
    if (inspector.hidden && chosen.length > 0) byId("panel").scrollTop = 0;
    inspector.hidden = chosen.length === 0;
    fields.show(listFields(state));
    setText(byId("selected"), titleOf2(state));
    byId("reverse").disabled = chosen.length < 2;
    byId("smooth").disabled = !chosen.some(({ track }) => track.holds === "number" && track.keys.length > 1);
  };
}

// src/views/keyboard.ts
var TEXT_BOXES = "input[type=text], input[type=search]";
var WITH_CONTROL = { a: selectAll, c: copyKeys, x: cutKeys, v: pasteKeys };
function commandFor({ key, shiftKey, altKey, repeat }, target) {
  const keeps = (controls) => target.matches(controls);
  const step = (frames) => keeps("input") ? void 0 : altKey ? nudgeKeys(frames) : stepBy(frames);
  switch (key) {
    case " ":
      return keeps("button, summary, input[type=color]") ? void 0 : repeat ? () => ({}) : togglePlay;
    case "Home":
      return scrubTo(0);
    case "End":
      return (state) => scrubTo(lastFrame(state))(state);
    case "ArrowLeft":
      return step(shiftKey ? -10 : -1);
    case "ArrowRight":
      return step(shiftKey ? 10 : 1);
    case "ArrowUp":
    case "ArrowDown":
      return keeps("input, select") ? void 0 : stepTrack(key === "ArrowUp" ? -1 : 1);
    case ",":
    case "<":
      return stepKey(-1, key === "<");
    case ".":
    case ">":
      return stepKey(1, key === ">");
    case "k":
    case "K":
      return (state) => addKey(state.activeTrack)(state);
    case "m":
    case "M":
      return ({ muted }) => ({ muted: !muted });
    case "o":
    case "O":
      return ({ showsSkins }) => ({ showsSkins: !showsSkins });
    case "Delete":
    case "Backspace":
      return deleteKeys;
    case "Escape":
      return (state) => ({ ...selectNone(state), part: null });
  }
  return void 0;
}
function press2(page2, event, target) {
  const { store: store2 } = page2;
  const key = event.key.toLowerCase();
  const hasControl = event.ctrlKey || event.metaKey;
  if (hasControl && key === "s" && store2.state.work.file.path) {
    void save(page2);
    return true;
  }
  if (isTyping() || target.matches("input[type=search]")) return false;
  if (hasControl && (key === "z" || key === "y")) {
    travel2(page2, key === "z" && !event.shiftKey ? "undo" : "redo");
    return true;
  }
  if (target.matches(TEXT_BOXES) || event.altKey && selectedTracks(store2.state).length === 0) return false;
  const command = hasControl ? WITH_CONTROL[key] : commandFor(event, target);
  if (command) store2.run(command);
  return command !== void 0 && command !== copyKeys;
}
function listenToKeyboard(page2) {
  addEventListener("keydown", (event) => {
    if (page2.store.state.program.run !== "" && event.target instanceof Element && press2(page2, event, event.target)) event.preventDefault();
  });
  let isByPointer = false;
  const release = ({ target }, controls) => {
    if (isByPointer && target instanceof Element) target.closest(controls)?.blur();
  };
  addEventListener("pointerdown", () => isByPointer = true, true);
  addEventListener("keydown", () => isByPointer = false, true);
  addEventListener("click", (event) => release(event, "button, summary, a, input[type=range]"));
  addEventListener("change", (event) => release(event, "select, input[type=range], input[type=color]"));
}

// src/views/knobs.ts
var LONGEST = 9e12;
var groupOf = ({ name }) => name.slice(0, Math.max(name.lastIndexOf("/"), 0));
function waysBack(store2, owner) {
  let names = [];
  const toFile = quietButton("Revert", () => store2.run(revert(names)), { className: "quiet revert", title: "Back to the saved value" });
  const toCode = quietButton("Reset", () => store2.run(reset(names)), { className: "quiet reset", title: "Back to the value in the code" });
  return {
    element: html("span", { className: "ways-back" }, toFile, toCode),
    update(list) {
      const { work } = store2.state;
      names = list.map((knob) => nameOf(store2.state, knob));
      const unsaved = names.filter((name) => isUnsaved(work, name));
      owner.classList.toggle("changed", unsaved.length > 0);
      toFile.hidden = unsaved.length === 0 || names.every((name) => savedValue(work, name) === null);
      toCode.hidden = names.every((name) => tunedValue(work, name) === null);
    }
  };
}
function knobControl(page2, knob) {
  const { kind, name } = knob();
  const set = (text, gesture) => page2.store.run(setKnob(knob(), text), gesture);
  if (kind === "color") return colorControl(name, set);
  if (kind === "ease") return easeControl(page2, name, () => set);
  if (kind === "duration") {
    const scale = (value) => ({ low: 0, high: Math.max(4 * Number(knob().default), value || 0, 500), step: 5 });
    return numberControl(name, "ms", () => ({ low: 0, high: LONGEST, step: 5 }), scale, set);
  }
  const limits = () => ({
    low: knob().low,
    high: knob().high,
    step: Number(`1e${Math.floor(Math.log10((knob().high - knob().low) / 100 || 1))}`)
  });
  return numberControl(name, "", limits, limits, set);
}
function knobView(page2, first) {
  let { knob } = first;
  const element = html("section", { className: "knob" });
  const [control, back] = [knobControl(page2, () => knob), waysBack(page2.store, element)];
  const name = html("b", { title: knob.name }, knob.name.slice(groupOf(knob) === "" ? 0 : groupOf(knob).length + 1));
  const unit = html("small", {}, knob.kind === "duration" ? "ms" : knob.kind === "ease" ? "ease" : "");
  element.append(html("header", {}, html("span", {}, name, unit), back.element), control.element);
  element.dataset.key = knob.key;
  return {
    element,
    update(item) {
      knob = item.knob;
      back.update([knob]);
      control.update(shownValue(page2.store.state, knob));
    }
  };
}
function groupView(page2, { id }) {
  const body = html("div", {});
  const list = new List(body, (item) => knobView(page2, item));
  return {
    element: id === "" ? body : html("details", { className: "group", open: true }, html("summary", {}, id), body),
    update: ({ members }) => list.show(members.map((knob) => ({ id: knob.key, knob })))
  };
}
function isInPanel({ solo }, { kind, owner }) {
  if (!owner) return kind !== "track";
  return kind === "number" && owner.part === "" && solo?.rig === owner.rig && solo.state === REST;
}
function mountKnobs(page2) {
  const [panel, discard] = [byId("knobs"), byId("discard")];
  const groups = new List(panel, (group) => groupView(page2, group));
  let shown = [];
  discard.onclick = () => page2.store.run(revertAll);
  copyOnClick(byId("copy-go"), () => byId("go").textContent);
  return (state) => {
    const latest = knobs(state).filter((knob) => isInPanel(state, knob));
    shown = isPressed(panel) ? shown.map((knob) => latest.find(({ key }) => key === knob.key) ?? knob) : latest;
    groups.show(
      [...groupBy(shown, groupOf)].map(([id, members]) => ({ id, members })).sort((a, b) => Number(a.id !== "") - Number(b.id !== ""))
    );
    const { timeline: timeline2, work } = state;
    setText(
      byId("no-knobs"),
      timeline2 && !timeline2.rigs && shown.length === 0 ? timeline2.broken ? "The scene failed before it read any knob." : "This scene has no knobs." : ""
    );
    const changed = knobs(state).filter((knob) => knob.value !== knob.default);
    setText(byId("go"), changed.map((knob) => knob.go).join("\n"));
    byId("changes").hidden = changed.length === 0 || work.file.path !== "";
    discard.disabled = !editedKnobs(state).some((name) => isUnsaved(work, name));
    discard.title = work.file.path ? "Drop every unsaved change, in all scenes and tabs" : "Go back to the code's values";
  };
}

// src/model/notices.ts
var plain = (text, ...choices) => ({ id: text, text, choices });
function ofProgram({ program, lostScene }) {
  if (program.run === "") return [];
  if (!program.running) return [plain("The program is not running. Your work is kept, and this page will go on when it is back.")];
  if (program.stuck)
    return [
      plain(`The scene "${program.stuck}" is not answering. Its code blocks, or loops without waiting. Mend it, and restart the program.`)
    ];
  if (program.scenes.length === 0) return [plain("There are no scenes. Pass some to preview.Editor or preview.Handler.")];
  if (lostScene === null) return [];
  return [
    plain(`There is no scene "${lostScene}". Its settings are kept.`, {
      label: "Use them in the open scene",
      remedy: { kind: "adopt scene" }
    })
  ];
}
function ofVisit({ visit, work }) {
  if (visit === null) return [];
  const edits = work.undo.length;
  const text = `This is a visit: you see the link's changes on the saved file, as its sender did. Your draft is untouched.${edits ? ` You have made ${counted(edits, "edit")} here, which only this tab has.` : ""}`;
  const choices = [
    { label: "Take it into my draft", remedy: { kind: "take in" } },
    { label: edits ? "Drop my edits and leave" : "Back to my draft", remedy: { kind: "leave" } }
  ];
  return [{ id: "visit", text, tone: "visit", choices }];
}
function ofFile({ work: { file }, storageIsFull, visit }) {
  const notices = [];
  if (storageIsFull) {
    notices.push(
      plain(
        `The browser's storage is full or forbidden, so your latest changes are only in this tab. ${file.path ? "Save" : "Copy a link"} before you close it.`
      )
    );
  }
  if (file.trouble === "broken")
    notices.push(plain(`${fileName(file)} cannot be read, so nothing of it is taken up until it is mended: ${file.error}.`));
  if (file.trouble === "gone") {
    const text = `${fileName(file)} has gone. The page shows its last values, and Save waits until it is back.`;
    const choices = [
      { label: "Write it again", remedy: { kind: "restore file" } },
      { label: "Start an empty one", remedy: { kind: "empty file" } }
    ];
    notices.push(plain(text, ...visit === null ? choices : []));
  }
  return notices;
}
var OFFER_WORDS = {
  undo: ["Undo has left the %s alone, since someone else has changed it after you.", "Undo anyway"],
  redo: ["Redo has left the %s alone, since someone else has changed it after you.", "Redo anyway"],
  link: ["The link and your draft have both changed the %s.", "Use the link's"],
  earlier: ["Another tab had its own change to the %s.", "Use that one"]
};
function subjectOf(name) {
  const { scene, key } = splitName(name);
  return key.startsWith("track.") ? `clip ${splitTrackKey(key).clip}${scene === null ? "" : ` of ${scene}`}` : name;
}
function question(id, text, rivals, choices) {
  const isOne = rivals.length === 1;
  const show = (side) => rivals.map((one) => {
    const words = describe(one.name, one[side], one[side === "current" ? "other" : "current"]);
    return isOne ? words : `${splitTrackKey(splitName(one.name).key).name}: ${words}`;
  }).join("\n");
  return {
    id,
    tone: "clash",
    text: text.replace("%s", () => isOne ? titleOf(rivals[0].name) : subjectOf(rivals[0].name)),
    choices: [
      { ...choices[0], shows: show("current") },
      { ...choices[1], shows: show("other") }
    ]
  };
}
function ofClashes({ work, visit }) {
  return [...groupBy(visit === null ? clashingNames(work) : [], subjectOf)].map(
    ([subject, names]) => question(
      `clash ${subject}`,
      "Someone else has changed the %s in the file, while you changed it here.",
      names.map((name) => ({ name, current: tunedValue(work, name), other: savedValue(work, name) })),
      [
        { label: "Keep mine", remedy: { kind: "keep mine", names } },
        { label: "Take theirs", remedy: { kind: "take theirs", names } }
      ]
    )
  );
}
function ofOffers({ work }) {
  const byName = groupBy(openOffers(work), ({ name }) => name);
  const idOf = (offer) => `offer ${offer.from} ${byName.get(offer.name)?.indexOf(offer)} ${subjectOf(offer.name)}`;
  return [...groupBy([...byName.values()].flat(), idOf)].map(([id, offers]) => {
    const [text, accept] = OFFER_WORDS[offers[0].from];
    return question(
      id,
      text,
      offers.map(({ name, value }) => ({ name, current: tunedValue(work, name), other: value })),
      [
        { label: "Leave it as it is", remedy: { kind: "decline", offers } },
        { label: accept, remedy: { kind: "accept", offers } }
      ]
    );
  });
}
function ofSave({ saveDoubt, work }) {
  if (saveDoubt === null) return [];
  const giveUp = work.sending ? [] : [{ label: "Go on editing", remedy: { kind: "dismiss" } }];
  return [plain(saveDoubt, ...giveUp, { label: "Save anyway", remedy: { kind: "save anyway" } })];
}
function ofScene({ timeline: timeline2, waveforms, isUnsteady }) {
  const silent = (timeline2?.sounds ?? []).filter(({ version }) => waveforms.get(version) === null);
  return [
    ...timeline2?.notices ?? [],
    ...silent.map(({ name }) => `The sound "${name}" cannot be decoded, so it is silent here. Use a WAV, Ogg or MP3 file.`),
    ...isUnsteady ? [
      "This scene gave other pictures when it was played again, so it will flicker. It uses unseeded chance, the wall clock, a goroutine or state from outside its Setup."
    ] : []
  ].map((text) => plain(text));
}
function listNotices(state) {
  const { message } = state;
  const said = message ? [plain(message, { label: "Dismiss", remedy: { kind: "dismiss" } })] : [];
  return [
    ...ofProgram(state),
    ...ofVisit(state),
    ...said,
    ...ofSave(state),
    ...ofFile(state),
    ...ofClashes(state),
    ...ofOffers(state),
    ...ofScene(state)
  ];
}

// src/views/notices.ts
function apply({ store: store2, saver }, remedy) {
  switch (remedy.kind) {
    case "keep mine":
      return store2.run(keepMine(remedy.names));
    case "take theirs":
      return store2.run(revert(remedy.names));
    case "accept":
      return store2.run(acceptOffers(remedy.offers));
    case "decline":
      return store2.run(declineOffers(remedy.offers));
    case "save anyway":
      return saver.saveAnyway();
    case "take in":
      return saver.takeInVisit();
    case "leave":
      return store2.endVisit();
    case "restore file":
      return saver.remakeFile("its last values");
    case "empty file":
      return saver.remakeFile("nothing");
    case "adopt scene":
      return store2.run(adoptLostScene);
    case "dismiss":
      return store2.set({ message: null, saveDoubt: null });
  }
}
function choiceView(page2, first) {
  let choice = first;
  const shows = html("code", {});
  return {
    element: html(
      "span",
      { className: "choice" },
      quietButton(choice.label, () => apply(page2, choice.remedy)),
      shows
    ),
    update(newer) {
      choice = newer;
      setText(shows, choice.shows ?? "");
    }
  };
}
function noticeView(page2, { tone }) {
  const [text, row] = [html("span", {}), html("span", {})];
  const choices = new List(row, (choice) => choiceView(page2, choice));
  return {
    element: html("p", { className: tone ?? "" }, text, row),
    update(notice) {
      setText(text, notice.text);
      choices.show((notice.choices ?? []).map((choice) => ({ ...choice, id: choice.label })));
    }
  };
}
function mountNotices(page2) {
  const notices = new List(byId("notices"), (notice) => noticeView(page2, notice));
  return (state) => {
    notices.show(listNotices(state));
    const failed = failure(state);
    setText(byId("error"), failed ? `At ${toSeconds(failed.frame)} s: ${failed.message}` : "");
    byId("error").hidden = !failed;
  };
}

// src/model/matrix.ts
var plus = ([ax, ay], [bx, by]) => [ax + bx, ay + by];
var minus = ([ax, ay], [bx, by]) => [ax - bx, ay - by];
var times = ([x, y], factor) => [x * factor, y * factor];
var dot = ([ax, ay], [bx, by]) => ax * bx + ay * by;
var distance = (a, b) => Math.hypot(...minus(a, b));
var translation = ([x, y]) => [1, 0, x, 0, 1, y];
var scaling = ([x, y]) => [x, 0, 0, 0, y, 0];
function rotation(degrees) {
  const [sin, cos] = [Math.sin(degrees * Math.PI / 180), Math.cos(degrees * Math.PI / 180)];
  return [cos, -sin, 0, sin, cos, 0];
}
var applyToVector = ([a, b, , c, d], [x, y]) => [a * x + b * y, c * x + d * y];
var apply2 = (m, point) => plus(applyToVector(m, point), [m[2], m[5]]);
var product = (...matrices) => matrices.reduce((outer, [a, b, x, c, d, y]) => {
  const [across, down, origin] = [applyToVector(outer, [a, c]), applyToVector(outer, [b, d]), apply2(outer, [x, y])];
  return [across[0], down[0], origin[0], across[1], down[1], origin[1]];
});
function inverse([a, b, x, c, d, y]) {
  const area = a * d - b * c;
  if (Math.abs(area) < 1e-12) return null;
  return product([d / area, -b / area, 0, -c / area, a / area, 0], translation([-x, -y]));
}
var magnification = ([a, b, , c, d]) => Math.max(Math.hypot(a, c), Math.hypot(b, d));

// src/model/pose.ts
function keysFromRest(track, page2) {
  const { keys } = track;
  if (keys.length > 1 || keys[0]?.at === 0) return keys;
  return [{ at: 0, value: valueAt({ ...track, keys: [] }, 0, page2.outlines), ease: "Linear", selected: false }, ...keys];
}
function editedText(page2, of, { state, at }, property) {
  if (state === REST) {
    const knob = restKnob(page2, of, property);
    return knob ? shownValue(page2, knob) : null;
  }
  const track = partTrack(page2, of, state, property);
  return track ? valueAt({ ...track, keys: keysFromRest(track, page2) }, at, page2.outlines) : null;
}
function poseAt(page2, of, moment, edited = {}) {
  const read = (from, property, neutral) => (from.state === moment.state ? edited[property] : void 0) ?? Number(editedText(page2, of, from, property) ?? neutral);
  const rest = (property, neutral) => read({ state: REST, at: 0 }, property, neutral);
  const keyed = (property, neutral) => moment.state === REST ? neutral : read(moment, property, neutral);
  const added = (property) => rest(property, 0) + keyed(property, 0);
  const multiplied = (property) => rest(property, 1) * keyed(property, 1);
  return {
    offset: [added("x"), added("y")],
    pivot: [rest("pivot x", 0), rest("pivot y", 0)],
    degrees: added("rotation"),
    scale: times([multiplied("scale x"), multiplied("scale y")], multiplied("scale"))
  };
}
var matrixOf = ({ offset, pivot, degrees, scale }) => product(translation(offset), translation(pivot), rotation(degrees), scaling(scale), translation(times(pivot, -1)));
function parentMatrix(page2, { rig, part }, moment, root) {
  const parent = rig.parts.find(({ name }) => name === part.parent);
  return parent ? partMatrix(page2, { rig, part: parent }, moment, root) : root;
}
var partMatrix = (page2, of, moment, root) => product(parentMatrix(page2, of, moment, root), matrixOf(poseAt(page2, of, moment)));

// src/commands/pose.ts
var soloMoment = (state) => state.solo && { state: state.solo.state, at: timeAt([], playhead(state)) };
function keysWith(state, track, at, value, loops) {
  const begun = keysFromRest(track, state);
  const length = lengthOf(tracksOfClip(state, track.clip));
  const end = track.keys.length === 0 && loops && at > 0 && at < length - 1 ? [{ ...begun[0], at: length }] : [];
  return keyedAt({ ...track, keys: [...begun, ...end] }, at, state.outlines).map((key) => key.selected ? { ...key, value } : key);
}
function setRest(state, of, entries) {
  const values = entries.flatMap(([property, text]) => {
    const knob = restKnob(state, of, property);
    if (!knob) return [];
    const within = knob.kind === "number" ? String(clamp(Number(text), knob.low, knob.high)) : text;
    return [[nameOf(state, knob), valueToShow(state, knob, within)]];
  });
  return { values: new Map(values) };
}
var setPose = (of, moment, edited) => (state) => {
  const entries = Object.entries(edited).map(([property, value]) => [property, String(value)]);
  if (moment.state === REST) return setRest(state, of, entries);
  const loops = nextState(state, of.rig.name, moment.state) === moment.state;
  const changed = entries.flatMap(([property, value]) => {
    const track = partTrack(state, of, moment.state, property);
    return track ? [{ ...track, keys: keysWith(state, track, moment.at, value, loops) }] : [];
  });
  return withKeys(state, changed);
};
var keyAt = (track, at) => track?.keys.find((key) => isSameTime(key.at, at));
var removeKeyAt = (track, at) => (state) => withKeys(state, [{ ...track, keys: track.keys.filter((key) => key !== keyAt(track, at)) }]);

// src/views/part.ts
function subjectOf2(state) {
  const [of, moment] = [selectedPart(state), soloMoment(state)];
  return of && moment && of.rig.name === state.solo?.rig ? { of, moment } : null;
}
function fieldView(store2, first) {
  let field2 = first;
  const property = first.id;
  const set = (text, gesture = null) => store2.run(setPose(field2.of, field2.moment, { [property]: text }), gesture);
  const limits = () => ({ low: -Infinity, high: Infinity, step: /^(scale|alpha)/.test(property) ? 0.05 : 1 });
  const control = property === "tint" ? colorControl("Part: tint", (hex, gesture) => set(field2.moment.state === REST ? hex : `#${hex}`, gesture)) : numberBox(`Part: ${property}`, "", limits, (value) => set(String(property === "cell" ? Math.round(value) : value)));
  const track = () => partTrack(store2.state, field2.of, field2.moment.state, property);
  const toggle = html("button", { className: "key-toggle", ariaLabel: `Key ${property}` });
  toggle.onclick = () => {
    const keyed = track();
    if (keyed && keyAt(keyed, field2.moment.at)) store2.run(removeKeyAt(keyed, field2.moment.at));
    else set(field2.text);
  };
  const element = html("div", { className: "property" }, html("span", {}, property), control.element, toggle);
  element.dataset.property = property;
  return {
    element,
    update(newer) {
      field2 = newer;
      const hasKey = keyAt(track(), field2.moment.at) !== void 0;
      control.update(property === "tint" ? field2.text : String(rounded(Number(field2.text))));
      Object.assign(toggle, {
        hidden: field2.moment.state === REST,
        ariaPressed: String(hasKey),
        title: hasKey ? "Remove the key at the playhead" : "Add a key at the playhead"
      });
      toggle.classList.toggle("animated", (track()?.keys.length ?? 0) > 0);
    }
  };
}
function mountPart({ store: store2 }) {
  const section = byId("part");
  const fields = new List(byId("properties"), (field2) => fieldView(store2, field2));
  const back = waysBack(store2, section);
  byId("part-title").after(back.element);
  return (state) => {
    const subject = subjectOf2(state);
    section.hidden = !subject;
    if (!subject) return;
    const { of, moment } = subject;
    setText(byId("part-title"), `${moment.state === REST ? "At rest" : "Part"}: ${of.part.name}`);
    const knobOf = (id) => moment.state === REST ? restKnob(state, of, id) : partTrack(state, of, moment.state, id)?.knob;
    back.update(PART_PROPERTIES.flatMap((id) => knobOf(id) ?? []));
    fields.show(PART_PROPERTIES.filter(knobOf).map((id) => ({ ...subject, id, text: editedText(state, of, moment, id) ?? "" })));
  };
}

// src/model/handles.ts
var DEGREES_STEP = 15;
var SCALE_STEP = 0.25;
var SNAP = 4;
var SMALL_BOX = [-10, -10, 10, 10];
var isEmpty2 = ([left, top, right, bottom]) => left >= right || top >= bottom;
var boxOf = (bounds) => isEmpty2(bounds) ? SMALL_BOX : bounds;
var cornersOf = ([left, top, right, bottom]) => [
  [left, top],
  [right, top],
  [right, bottom],
  [left, bottom]
];
var isGroup = ({ rig, part }, bounds) => isEmpty2(bounds) && rig.parts.some(({ parent }) => parent === part.name);
function boundsOfGroup(page2, { rig, part: group }, moment, drawn) {
  const cornersUnder = (parent) => rig.parts.flatMap((part, i) => {
    if (part.parent !== parent || !drawn[i]) return [];
    const matrix = matrixOf(poseAt(page2, { rig, part }, moment));
    const own = isGroup({ rig, part }, drawn[i].bounds) ? [] : cornersOf(boxOf(drawn[i].bounds));
    return [...own, ...cornersUnder(part.name)].map((corner) => apply2(matrix, corner));
  });
  const corners = cornersUnder(group.name);
  const [xs, ys] = [corners.map(([x]) => x), corners.map(([, y]) => y)];
  return [least(xs), least(ys), most(xs), most(ys)];
}
function covers(matrix, bounds, point) {
  const toPart = inverse(matrix);
  if (!toPart) return false;
  const [[x, y], [left, top, right, bottom]] = [apply2(toPart, point), boxOf(bounds)];
  return x >= left && x <= right && y >= top && y <= bottom;
}
var roundedFor = (value, pixelsPerUnit) => rounded(value, clamp(Math.ceil(Math.log10(pixelsPerUnit)), 0, 6));
var along = ([x, y], isConstrained) => !isConstrained ? [x, y] : Math.abs(x) >= Math.abs(y) ? [x, 0] : [0, y];
function follower(grabbed, handle) {
  const { page: page2, of, moment, root, from } = grabbed;
  const parent = parentMatrix(page2, of, moment, root);
  const toParent = inverse(parent);
  if (!toParent) return null;
  const pose = poseAt(page2, of, moment);
  const before = (property) => Number(editedText(page2, of, moment, property));
  function shifted(names, by, pixelsPerUnit) {
    const changed = names.flatMap((name, i) => roundedFor(by[i], pixelsPerUnit) === 0 ? [] : [[name, before(name) + by[i]]]);
    return Object.fromEntries(changed.map(([name, value]) => [name, roundedFor(value, pixelsPerUnit)]));
  }
  switch (handle.kind) {
    case "move":
      return (pointer, isConstrained) => shifted(["x", "y"], applyToVector(toParent, along(minus(pointer, from), isConstrained)), magnification(parent));
    case "pivot": {
      const whole = product(parent, matrixOf(pose));
      const toPart = inverse(whole);
      if (!toPart) return null;
      return (pointer, isConstrained) => {
        const by = applyToVector(toPart, along(minus(pointer, from), isConstrained));
        const pivot = shifted(["pivot x", "pivot y"], by, magnification(whole));
        const drift = minus(apply2(matrixOf(pose), [0, 0]), apply2(matrixOf(poseAt(page2, of, moment, pivot)), [0, 0]));
        return { ...pivot, ...shifted(["x", "y"], drift, 100 * magnification(parent)) };
      };
    }
    case "turn": {
      const center = apply2(matrixOf(pose), pose.pivot);
      const bearing = (point) => {
        const [x, y] = minus(apply2(toParent, point), center);
        return Math.atan2(y, x) * 180 / Math.PI;
      };
      let turned = 0;
      return (pointer, isConstrained) => {
        const step = bearing(pointer) - bearing(from) - turned;
        turned += step - 360 * Math.round(step / 360);
        const degrees = before("rotation") + turned;
        const pixelsPerDegree = distance(pointer, apply2(parent, center)) * Math.PI / 180;
        return { rotation: isConstrained ? DEGREES_STEP * Math.round(degrees / DEGREES_STEP) : roundedFor(degrees, pixelsPerDegree / 2) };
      };
    }
    default: {
      const { kind, place: place2 } = handle;
      const placeAt = (value) => apply2(matrixOf(poseAt(page2, of, moment, { [kind]: value })), place2);
      const perUnit = applyToVector(parent, minus(placeAt(1), placeAt(0)));
      const pixelsPerUnit = Math.hypot(...perUnit);
      if (pixelsPerUnit < 1e-6) return null;
      const toAxes = product(rotation(-pose.degrees), toParent);
      const measure = (vector) => kind === "scale" ? dot(vector, perUnit) : applyToVector(toAxes, vector)[kind === "scale x" ? 0 : 1];
      return (pointer, isConstrained) => {
        const free = before(kind) + measure(minus(pointer, from)) / measure(perUnit);
        const snapped = Math.abs(free - 1) * pixelsPerUnit < SNAP ? 1 : roundedFor(free, pixelsPerUnit);
        const value = isConstrained ? SCALE_STEP * Math.round(free / SCALE_STEP) : snapped;
        return { [kind]: kind === "scale" ? Math.max(value, 0) : value };
      };
    }
  }
}
var nudged = (grabbed, step) => follower(grabbed, { kind: "move" })?.(plus(grabbed.from, step), false) ?? null;

// src/views/picture/grab.ts
var FLATTENED = "That cannot be dragged here, since another scale of the part, or a parent's, is 0. Move the playhead, or type a value.";
function beginEdit(store2, shown, at) {
  const { of, root } = shown;
  if (store2.state.solo?.rig !== of.rig.name) store2.run(openSolo(of.rig.name, shown.moment));
  const page2 = store2.state;
  const moment = soloMoment(page2) ?? shown.moment;
  const toPart = inverse(shown.matrix);
  return { page: page2, of, moment, root, from: toPart ? apply2(partMatrix(page2, of, moment, root), apply2(toPart, at)) : at };
}
function dragPart(store2, viewport, shown, down, handle, clicked) {
  const at = viewport.pointOf(down);
  let move;
  function begin() {
    const grabbed = beginEdit(store2, shown, at);
    const follow = follower(grabbed, handle);
    store2.set({ isPosing: true });
    if (!follow) return () => store2.set({ say: FLATTENED });
    const before = /* @__PURE__ */ new Map();
    return (event) => {
      const change = setPose(grabbed.of, grabbed.moment, follow(viewport.pointOf(event), event.shiftKey))(grabbed.page);
      for (const name of change.values?.keys() ?? []) before.set(name, tunedValue(grabbed.page.work, name));
      store2.run(() => ({ ...change, values: new Map([...before, ...change.values ?? []]) }), down);
    };
  }
  followDrag(down, {
    move(event) {
      move ??= begin();
      move(event);
    },
    drop: (hasMoved) => hasMoved ? store2.set({ isPosing: false }) : clicked?.()
  });
}
function nudgePart(store2, shown, step, gesture) {
  const grabbed = beginEdit(store2, shown, [0, 0]);
  const edited = nudged(grabbed, step);
  store2.run(edited ? setPose(grabbed.of, grabbed.moment, edited) : () => ({ say: FLATTENED }), gesture);
}

// src/views/picture/onion.ts
var EARLIER = [255, 110, 120];
var LATER = [95, 214, 168];
var SKINS = [
  { offset: -10, opacity: 0.25, tint: EARLIER },
  { offset: 10, opacity: 0.25, tint: LATER },
  { offset: -5, opacity: 0.45, tint: EARLIER },
  { offset: 5, opacity: 0.45, tint: LATER }
];
var LEAST_DIFFERENCE = 24;
function ghostOf(other, shown, tint) {
  const ghost = new ImageData(other.width, other.height);
  const [a, b] = [other.data, shown.data];
  for (let i = 0; i < a.length; i += 4) {
    let difference = 0;
    for (let channel = i; channel < i + 4; channel++) difference += Math.abs(a[channel] - b[channel]);
    if (difference < LEAST_DIFFERENCE) continue;
    for (let channel = 0; channel < 3; channel++) ghost.data[i + channel] = (a[i + channel] + tint[channel]) / 2;
    ghost.data[i + 3] = a[i + 3];
  }
  return ghost;
}
var partsOf = ({ animators }) => animators.flatMap(({ parts }) => parts);
function movedParts(other, shown) {
  const now = partsOf(shown);
  const moved = partsOf(other).filter((part, i) => part.seen && String(part.matrix) !== String(now[i]?.matrix));
  const outline = new Path2D();
  for (const { matrix, bounds } of moved) {
    const corners = cornersOf(boxOf(bounds)).map((corner) => apply2(matrix, corner));
    if (matrix[0] * matrix[4] < matrix[1] * matrix[3]) corners.reverse();
    for (const [i, corner] of corners.entries()) outline[i === 0 ? "moveTo" : "lineTo"](...corner);
    outline.closePath();
  }
  return moved.length > 0 ? outline : null;
}
function drawSkins(canvas, shown, neighbours) {
  const { width, height } = shown.pixels;
  Object.assign(canvas, { width, height });
  const scratch = new OffscreenCanvas(width, height);
  const [pen, scratchPen] = [canvas.getContext("2d"), scratch.getContext("2d")];
  for (const [i, { opacity, tint }] of SKINS.entries()) {
    const other = neighbours[i];
    if (!other || !pen || !scratchPen) continue;
    scratchPen.putImageData(ghostOf(other.pixels, shown.pixels, tint), 0, 0);
    pen.save();
    const outline = movedParts(other, shown);
    if (outline) pen.clip(outline);
    pen.globalAlpha = opacity;
    pen.drawImage(scratch, 0, 0);
    pen.restore();
  }
}

// src/views/picture/overlay.ts
var LEAST_REACH = 16;
var TURN_STALK = 24;
var MOST_PATH_POINTS = 240;
var polygon = (className, points) => svg("polygon", { class: className, points: points.join(" ") });
var circle = (className, [cx, cy], r) => svg("circle", { class: className, cx, cy, r });
var outlineOf2 = ({ matrix, bounds }, className) => polygon(
  className,
  cornersOf(boxOf(bounds)).map((corner) => apply2(matrix, corner))
);
function pathOf(state, { of, moment, root }) {
  const { pivot } = poseAt(state, of, moment);
  const placeAt = (at) => apply2(partMatrix(state, of, { ...moment, at }, root), pivot);
  const length = lengthOf(tracksOfClip(state, clipOf({ rig: of.rig.name, state: moment.state })));
  const step = FRAME_MS * Math.ceil(length / FRAME_MS / MOST_PATH_POINTS || 1);
  const points = Array.from({ length: Math.ceil(length / step) + 1 }, (_, i) => placeAt(i * step));
  if (points.every((point) => distance(point, points[0]) < 1)) return [];
  const keys = ["x", "y"].flatMap((property) => partTrack(state, of, moment.state, property)?.keys ?? []).slice(0, MOST_PATH_POINTS);
  const diamond = (at) => polygon(
    "path-key",
    [0, 90, 180, 270].map((degrees) => plus(at, apply2(rotation(degrees), [5, 0])))
  );
  return [
    svg("polyline", { class: "path", points: points.join(" ") }),
    ...points.map((point) => circle("path-frame", point, 1.5)),
    ...[...new Set(keys.map(({ at }) => at))].map((at) => diamond(placeAt(at)))
  ];
}
function axesOf(state, { of, moment, root, matrix }) {
  const unscaled = product(parentMatrix(state, of, moment, root), rotation(poseAt(state, of, moment).degrees));
  const units = [
    [1, 0],
    [0, 1]
  ];
  return units.map((unit) => {
    const axis = [matrix, unscaled].map((m) => applyToVector(m, unit)).find((vector) => Math.hypot(...vector) > 1e-6) ?? unit;
    return times(axis, 1 / Math.hypot(...axis));
  });
}
var cursorAlong = ([x, y]) => `${["ew", "nwse", "ns", "nesw"].at(Math.round(Math.atan2(y, x) / (Math.PI / 4)) % 4)}-resize`;
function handlesOf(state, shown, grab) {
  const { matrix, moment } = shown;
  const [left, top, right, bottom] = boxOf(shown.bounds);
  const [middle, half] = [
    [(left + right) / 2, (top + bottom) / 2],
    [(right - left) / 2, (bottom - top) / 2]
  ];
  const { pivot } = poseAt(state, shown.of, moment);
  const axes = axesOf(state, shown);
  const reach = [Math.hypot(matrix[0], matrix[3]), Math.hypot(matrix[1], matrix[4])].map(
    (zoom, i) => Math.max(zoom * half[i], LEAST_REACH)
  );
  const onScreen = (across, down) => plus(apply2(matrix, middle), plus(times(axes[0], across * reach[0]), times(axes[1], down * reach[1])));
  function grabbable(element, handle, title) {
    element.dataset.handle = handle.kind;
    element.onpointerdown = (down) => grab(down, handle);
    element.append(svg("title", {}, title));
    return element;
  }
  function scaleHandle(across, down) {
    const place2 = plus(middle, [across * half[0], down * half[1]]);
    const lever = minus(place2, pivot);
    if (Math.hypot(across * lever[0], down * lever[1]) < 1e-6) return [];
    const kind = down === 0 ? "scale x" : across === 0 ? "scale y" : "scale";
    const [[x, y], size] = [onScreen(across, down), kind === "scale" ? 9 : 7];
    const square = svg("rect", { class: "handle", x: x - size / 2, y: y - size / 2, width: size, height: size, rx: 1.5 });
    square.style.cursor = cursorAlong(minus([x, y], onScreen(0, 0)));
    square.dataset.side = `${across} ${down}`;
    return [grabbable(square, { kind, place: place2 }, kind === "scale" ? "Drag to scale" : "Drag to stretch")];
  }
  const knob = plus(onScreen(0, -1), times(axes[1], -TURN_STALK));
  const isRest = moment.state === REST;
  const sides = [-1, 0, 1];
  return [
    grabbable(outlineOf2(shown, "rim"), { kind: "move" }, "Drag to move"),
    svg("polyline", { class: "outline", points: [onScreen(0, -1), knob].join(" ") }),
    ...magnification(matrix) < 1e-6 ? [
      polygon(
        "outline unseen",
        cornersOf([-1, -1, 1, 1]).map(([x, y]) => onScreen(x, y))
      )
    ] : [],
    ...sides.flatMap((across) => sides.flatMap((down) => scaleHandle(across, down))),
    grabbable(circle("handle turn", knob, 5.5), { kind: "turn" }, "Drag to turn"),
    grabbable(
      circle(isRest ? "pivot movable" : "pivot", apply2(matrix, pivot), 5),
      { kind: isRest ? "pivot" : "move" },
      isRest ? "Drag to move the pivot" : "The pivot. Drag to move the part"
    )
  ];
}

// src/views/picture/viewport.ts
var MARGIN2 = 12;
var [LEAST_ZOOM, MOST_ZOOM, MOST_FITTED_ZOOM] = [1 / 16, 32, 4];
var KEPT_IN_VIEW = 40;
var Viewport = class {
  /** `changed` is called when the picture must be laid out again. */
  constructor(changed) {
    this.changed = changed;
    new ResizeObserver(() => {
      this.size = [this.screen.clientWidth, this.screen.clientHeight];
      changed();
    }).observe(this.screen);
    this.screen.addEventListener("wheel", (event) => this.wheel(event), { passive: false });
    byId("picture-in").onclick = () => this.zoomBy(2, times(this.size, 0.5));
    byId("picture-out").onclick = () => this.zoomBy(1 / 2, times(this.size, 0.5));
    byId("picture-zoom").onclick = () => this.zoomBy(1 / this.framing.zoom, times(this.size, 0.5));
    byId("picture-fit").onclick = () => this.fit();
  }
  changed;
  screen = byId("screen");
  picture = byId("picture");
  /** Is null while the picture is fitted. */
  chosen = null;
  size = [0, 0];
  /** Takes the picture's pixels to the viewport's. */
  get matrix() {
    const { zoom, corner } = this.framing;
    return [zoom, 0, corner[0], 0, zoom, corner[1]];
  }
  /** Returns where the pointer is in the viewport. */
  pointOf({ clientX, clientY }) {
    const { left, top } = this.screen.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }
  fit() {
    this.choose(null);
  }
  /** Pans while the pointer is down. `clicked` is called if it is let go without a move. */
  pan(down, clicked) {
    const [before, { zoom, corner }] = [this.chosen, this.framing];
    followDrag(down, {
      anyButton: true,
      move: (event) => this.choose({ zoom, corner: plus(corner, minus(this.pointOf(event), this.pointOf(down))) }),
      drop: (hasMoved) => hasMoved || clicked(),
      cancel: () => this.choose(before)
    });
  }
  layOut() {
    const { zoom, corner } = this.framing;
    const frame = byId("frame");
    place(frame, { left: corner[0], top: corner[1], width: zoom * this.picture.width, height: zoom * this.picture.height });
    frame.classList.toggle("magnified", zoom >= 2);
    setText(byId("picture-zoom"), `${Math.round(100 * zoom)}%`);
  }
  get framing() {
    const [[width, height], picture] = [this.size, this.picture];
    if (this.chosen) {
      const { zoom: zoom2, corner } = this.chosen;
      const within = (at, side, room2) => clamp(at, KEPT_IN_VIEW - zoom2 * side, room2 - KEPT_IN_VIEW);
      return { zoom: zoom2, corner: [within(corner[0], picture.width, width), within(corner[1], picture.height, height)] };
    }
    const room = Math.min((width - 2 * MARGIN2) / picture.width, (height - 2 * MARGIN2) / picture.height);
    const even = room >= 2 ? Math.floor(room) : room >= 1 ? Math.floor(2 * room) / 2 : room;
    const zoom = picture.width === 0 ? 1 : clamp(even, LEAST_ZOOM, MOST_FITTED_ZOOM);
    return { zoom, corner: [Math.round((width - zoom * picture.width) / 2), Math.round((height - zoom * picture.height) / 2)] };
  }
  choose(framing) {
    this.chosen = framing;
    this.changed();
  }
  zoomBy(factor, around) {
    const { zoom: before, corner } = this.framing;
    const zoom = clamp(before * factor, LEAST_ZOOM, MOST_ZOOM);
    this.choose({ zoom, corner: plus(around, times(minus(corner, around), zoom / before)) });
  }
  wheel(event) {
    event.preventDefault();
    this.zoomBy(2 ** (-event.deltaY / 360), this.pointOf(event));
  }
};

// src/views/picture/picture.ts
var SECONDS = { low: 0, high: LAST_POSSIBLE_FRAME / RATE, step: 0.1 };
var ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
function whyUnseen(state, picture) {
  const [rig, moment] = [rigNamed(state, state.solo?.rig), soloMoment(state)];
  if (!state.solo || !rig || !moment || !picture) return "";
  const animator = picture.animators.find((one) => one.rig === rig.name);
  if (!animator)
    return `The scene does not draw ${rig.name} at ${toSeconds(state.solo.held)} s. Hold it at another time, in the bar above.`;
  if (animator.parts.some(({ seen }) => seen)) return "";
  const causes = rig.parts.filter(({ parent }) => parent === "").flatMap(
    (part) => ["alpha", "scale", "scale x", "scale y"].filter((property) => editedText(state, { rig, part }, moment, property) === "0").map((property) => `the ${property} of ${part.name} is 0`)
  );
  return causes.length > 0 ? `Nothing is seen at the playhead, since ${causes.join(" and ")}.` : "";
}
var PictureView = class {
  constructor(store2, pictures2) {
    this.store = store2;
    this.pictures = pictures2;
    const { screen } = this;
    pictures2.subscribe(() => this.render());
    store2.subscribe((state, before) => state.scene !== before.scene && this.viewport.fit());
    screen.onpointerdown = (down) => this.press(down);
    screen.onpointermove = (event) => this.hover(this.viewport.pointOf(event));
    screen.onpointerleave = () => this.hover(null);
    screen.onkeydown = (event) => this.nudge(event);
    screen.onfocus = screen.onblur = () => this.renderBar(store2.state);
    byId("onion").onclick = () => store2.run(({ showsSkins }) => ({ showsSkins: !showsSkins }));
    byId("held").append(this.held.element, "s");
    byId("to-scene").onclick = () => store2.run(closeSolo);
  }
  store;
  pictures;
  screen = byId("screen");
  viewport = new Viewport(() => this.render());
  /** Where the pointer hovers, or null. */
  pointer = null;
  /** The pictures that the onion skins were last drawn from. */
  skinned = [];
  nudging = {};
  held = numberBox(
    "Scene held at",
    "s",
    () => SECONDS,
    (seconds) => this.store.run(holdSceneAt(seconds))
  );
  render() {
    const { state } = this.store;
    this.viewport.layOut();
    this.screen.classList.toggle("posing", state.isPosing);
    this.renderBar(state);
    this.renderSkins(state);
    const shown = this.selected();
    const grab = (down, handle) => {
      if (shown) dragPart(this.store, this.viewport, shown, down, handle);
    };
    byId("selection").replaceChildren(
      ...shown ? [...pathOf(state, shown), outlineOf2(shown, "outline")] : [],
      ...shown && !state.playing ? handlesOf(state, shown, grab) : []
    );
    this.hover(this.pointer);
  }
  renderBar(state) {
    const { solo } = state;
    byId("onion").ariaPressed = String(state.showsSkins);
    document.body.classList.toggle("is-tape", state.timeline?.isTape ?? false);
    byId("to-scene").hidden = byId("held").hidden = !solo;
    this.held.update(toSeconds(solo?.held ?? 0));
    setText(byId("showing"), solo ? `${solo.rig} · ${solo.state === REST ? "rest pose" : solo.state}` : state.scene);
    byId("viewer").dataset.mode = !solo ? "scene" : solo.state === REST ? "rest" : "state";
    setText(byId("hint"), this.hint(state));
    setText(byId("unseen"), state.playing ? "" : whyUnseen(state, this.pictures.at(playhead(state))));
  }
  hint(state) {
    const { solo } = state;
    if (rigs(state).length === 0) return "";
    if (!selectedPart(state))
      return solo ? "Click a part to select it, or drag it." : "Click a state on the left to animate it, or drag a part.";
    const effect = solo?.state === REST ? "Drag to set the rest pose" : "Drag to set keys";
    return `${effect} · Shift constrains${document.activeElement === this.screen ? " · arrows nudge" : ""}`;
  }
  renderSkins(state) {
    const canvas = byId("skins");
    const wanted = [0, ...SKINS.map(({ offset }) => offset)].map((offset) => this.pictures.at(playhead(state) + offset));
    const [shown, ...neighbours] = wanted;
    canvas.hidden = !state.showsSkins || state.playing || !shown;
    if (canvas.hidden || !shown || wanted.every((picture, i) => picture === this.skinned[i])) return;
    this.skinned = wanted;
    drawSkins(canvas, shown, neighbours);
  }
  /** Returns a part of an animator in the picture. That of a stopped solo is worked out here, so that it never lags behind a drag. */
  partOf(animator, index) {
    const { state } = this.store;
    const rig = rigNamed(state, animator.rig);
    const [part, drawn] = [rig?.parts[index], animator.parts[index]];
    if (!rig || !part || !drawn) return null;
    const [of, root] = [{ rig, part }, product(this.viewport.matrix, animator.root)];
    const alone = state.solo?.rig === rig.name && !state.playing ? soloMoment(state) : null;
    const matrix = alone ? partMatrix(state, of, alone, root) : product(this.viewport.matrix, drawn.matrix);
    const length = lengthOf(tracksOfClip(state, clipOf({ rig: rig.name, state: animator.state })));
    const moment = alone ?? { state: animator.state, at: Math.min(animator.at, length) };
    const holdsOthers = isGroup(of, drawn.bounds);
    const bounds = holdsOthers ? boundsOfGroup(state, of, moment, animator.parts) : drawn.bounds;
    return { of, animator: animator.id, moment, root, matrix, bounds, isGroup: holdsOthers };
  }
  /** Returns the selected part: in the animator that was clicked, or else in any of its rig. */
  selected() {
    const { state } = this.store;
    const of = selectedPart(state);
    const ofRig = (this.pictures.shown?.animators ?? []).filter(({ rig }) => rig === of?.rig.name);
    const animator = ofRig.findLast(({ id }) => id === state.part?.animator) ?? ofRig.at(0);
    return of && animator ? this.partOf(animator, of.rig.parts.indexOf(of.part)) : null;
  }
  /** Returns the topmost part at a point. While a state is shown alone, only its rig has any. */
  partAt(point) {
    const { state } = this.store;
    for (const animator of (this.pictures.shown?.animators ?? []).toReversed()) {
      const rig = rigNamed(state, animator.rig);
      if (!rig || state.solo && state.solo.rig !== rig.name) continue;
      const index = rig.parts.findLastIndex((part, i) => {
        const drawn = animator.parts.at(i);
        return drawn?.seen && covers(product(this.viewport.matrix, drawn.matrix), drawn.bounds, point) && !isGroup({ rig, part }, drawn.bounds);
      });
      if (index >= 0) return this.partOf(animator, index);
    }
    return null;
  }
  hover(pointer) {
    this.pointer = pointer;
    const under = pointer && !currentPress() && !this.store.state.playing ? this.partAt(pointer) : null;
    byId("hovered").replaceChildren(...under ? [outlineOf2(under, "outline")] : []);
    this.screen.classList.toggle("over-part", under !== null);
  }
  /** A drag inside a selected group moves the group, and a click there selects what it holds. */
  press(down) {
    const { store: store2, viewport } = this;
    const [point, selected] = [viewport.pointOf(down), this.selected()];
    const under = this.partAt(point);
    const selectUnder = () => store2.run(selectPart(under && { rig: under.of.rig.name, name: under.of.part.name, animator: under.animator }));
    const dragged = selected?.isGroup && covers(selected.matrix, selected.bounds, point) ? selected : under;
    if (down.button !== 0 || !dragged) {
      viewport.pan(down, () => down.button === 0 && selectUnder());
      return;
    }
    store2.set({ playing: false });
    if (dragged === under) selectUnder();
    dragPart(store2, viewport, dragged, down, { kind: "move" }, selectUnder);
  }
  /** The arrows are the selected part's while the picture has the focus, and otherwise the playhead's. */
  nudge(event) {
    const [arrow, shown] = [ARROWS[event.key], this.selected()];
    if (!arrow || !shown || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    if (!event.repeat) this.nudging = {};
    this.store.set({ playing: false });
    nudgePart(this.store, shown, applyToVector(this.viewport.matrix, times(arrow, event.shiftKey ? 10 : 1)), this.nudging);
  }
};

// src/views/rigs.ts
var MOST_UNFOLDED_RIGS = 4;
function stateView(store2, rig, name) {
  const clip = clipOf({ rig, state: name });
  const ending = html("small", {});
  const open = html("button", { className: "name" }, html("span", {}, name === REST ? "Rest pose" : name), ending);
  open.onclick = () => store2.run(name === REST ? openSolo(rig, { state: REST, at: 0 }) : playSolo(rig, name));
  const input = (how, text, title) => html("button", { className: how, title, ariaLabel: title, onclick: () => store2.run(placeState(rig, name, how)) }, text);
  const inputs = [
    input("play", "▹", `Play "${name}" once at the scene's playhead, over what is set`),
    input("set", "+", `Set "${name}" at the scene's playhead`)
  ];
  const element = html("div", { className: name === REST ? "item rest" : "item" }, open, ...name === REST ? [] : inputs);
  element.dataset.state = clip;
  return {
    element,
    update() {
      const { state } = store2;
      const next = nextState(state, rig, name);
      setText(ending, next === "" ? "" : next === name ? "↻" : `→ ${next}`);
      element.ariaCurrent = String(state.solo !== null && clipOf(state.solo) === clip);
      element.classList.toggle("unkeyed", name !== REST && tracksOfClip(state, clip).every(({ keys }) => keys.length === 0));
    }
  };
}
function rigView(store2, { id }) {
  const body = html("div", {});
  const states = new List(body, (item) => stateView(store2, id, item.id));
  const element = html(
    "details",
    { open: rigs(store2.state).length <= MOST_UNFOLDED_RIGS || rigs(store2.state)[0].name === id },
    html("summary", {}, id),
    body
  );
  let wasActive = false;
  return {
    element,
    update() {
      const isActive = activeRig(store2.state)?.name === id;
      if (isActive && !wasActive) element.open = true;
      wasActive = isActive;
      states.show([REST, ...rigNamed(store2.state, id)?.states ?? []].map((name) => ({ id: name })));
    }
  };
}
var partTree = (rig, parent, depth) => rig.parts.filter((part) => part.parent === parent).flatMap(({ name }) => [{ id: JSON.stringify([rig.name, name]), rig: rig.name, name, depth }, ...partTree(rig, name, depth + 1)]);
function partView(store2, { rig, name }) {
  const button = html("button", { className: "name" }, html("span", {}, name));
  button.onclick = () => store2.run(selectPart({ rig, name, animator: store2.state.part?.animator ?? 0 }));
  const element = html("div", { className: "item" }, button);
  element.dataset.part = name;
  return {
    element,
    update({ depth }) {
      const { part } = store2.state;
      button.style.paddingLeft = `${10 + 12 * Math.min(depth, 8)}px`;
      const isSelected = part?.rig === rig && part.name === name;
      if (isSelected && element.ariaCurrent === "false") element.scrollIntoView({ block: "nearest" });
      element.ariaCurrent = String(isSelected);
    }
  };
}
var activeRig = (state) => rigNamed(state, state.solo?.rig ?? state.part?.rig) ?? (rigs(state).length === 1 ? rigs(state)[0] : void 0);
function mountRigs({ store: store2 }) {
  const list = new List(byId("rigs"), (item) => rigView(store2, item));
  const parts = new List(byId("parts"), (item) => partView(store2, item));
  return (state) => {
    if (state.timeline) document.body.classList.toggle("has-rigs", rigs(state).length > 0);
    list.show(rigs(state).map(({ name }) => ({ id: name })));
    const rig = activeRig(state);
    byId("parts-section").hidden = !rig;
    parts.show(rig ? partTree(rig, "", 0) : []);
  };
}

// src/views/scenes.ts
function sceneView(store2, { id: scene }) {
  const element = html("a", { href: `?${new URLSearchParams({ scene })}` }, scene);
  element.onclick = (event) => {
    if (addsToSelection(event)) return;
    event.preventDefault();
    store2.run(closeSolo);
    store2.run(openScene(scene));
  };
  return { element, update: ({ isOpen }) => element.setAttribute("aria-current", String(isOpen)) };
}
function choiceView2(store2, { name, options }) {
  const menu = html("select", { ariaLabel: name }, ...options.map((option) => new Option(option, option)));
  menu.onchange = () => store2.run(choose(name, menu.selectedIndex === 0 ? null : menu.value));
  return {
    element: html("label", {}, name, menu),
    update({ picked }) {
      menu.selectedIndex = picked === null ? 0 : Math.max(options.indexOf(picked), 0);
    }
  };
}
function mountScenes({ store: store2 }) {
  const scenes = new List(byId("scenes"), (item) => sceneView(store2, item));
  const choices = new List(byId("choices"), (item) => choiceView2(store2, item));
  return ({ program, scene, timeline: timeline2, work }) => {
    scenes.show(program.scenes.map((id) => ({ id, isOpen: id === scene })));
    const offered = timeline2?.choices ?? [];
    byId("settings").hidden = offered.length === 0;
    choices.show(
      offered.map((choice) => ({ ...choice, id: JSON.stringify(choice), picked: tunedValue(work, inScene(scene, CHOICE + choice.name)) }))
    );
  };
}

// src/views/state.ts
var times2 = () => ({ low: 0, high: LAST_POSSIBLE_FRAME * FRAME_MS, step: 10 });
var NEW_STATE = "\0";
var field = (title, help, control) => html("div", { className: "field number", title: help }, html("span", {}, title), control);
function mountState({ store: store2 }) {
  const section = byId("state");
  const clip = () => store2.state.solo ? clipOf(store2.state.solo) : "";
  const back = waysBack(store2, section);
  const ending = html("select", { ariaLabel: "State: at its end" });
  const name = textBox("New state: name", "name", (text) => {
    const refusal = refuseStateName(store2.state, text);
    if (!refusal) store2.run(goOnToNewState(text));
    return refusal;
  });
  const naming = field("Its name", "Type a name, and press Enter", name.element);
  const blend = numberBox("State: blend", "ms", times2, (ms) => {
    const knob = blendKnob(store2.state, clip());
    if (knob) store2.run(setKnob(knob, String(ms)));
  });
  const length = numberBox("State: length", "ms", times2, (ms) => store2.run(setLength(clip(), ms)));
  byId("state-title").after(back.element);
  section.append(
    field("At its end", "What the state does when it has played", ending),
    naming,
    field("Lasts, ms", "A state lasts at least until its last key", length.element),
    field("Blend in, ms", "How long the pose before this state takes to fade", blend.element)
  );
  let namingFor = null;
  let listed = "";
  ending.onchange = () => {
    namingFor = ending.value === NEW_STATE ? clip() : null;
    naming.hidden = namingFor === null;
    if (namingFor === null) store2.run(setNext(ending.value));
    else name.input.focus();
  };
  return (state) => {
    const { solo } = state;
    section.hidden = !solo || solo.state === REST;
    if (namingFor !== clip()) namingFor = null;
    if (!solo || section.hidden) return;
    const next = nextState(state, solo.rig, solo.state);
    const others = [.../* @__PURE__ */ new Set([...rigNamed(state, solo.rig)?.states ?? [], next])].filter((one) => one !== solo.state && one !== "");
    const options = [
      ["Hold", ""],
      ["Loop", solo.state],
      ...others.map((one) => [`Go on to ${one}`, one]),
      ["Go on to a new state…", NEW_STATE]
    ];
    if (listed !== JSON.stringify(options)) ending.replaceChildren(...options.map(([text, value]) => new Option(text, value)));
    listed = JSON.stringify(options);
    ending.value = namingFor === null ? next : NEW_STATE;
    naming.hidden = namingFor === null;
    const [blendOf, thenOf] = [blendKnob(state, clip()), thenKnob(state, clip())];
    setText(byId("state-title"), `State: ${solo.state}`);
    back.update([blendOf, thenOf].filter((knob) => knob !== void 0));
    blend.update(blendOf ? shownValue(state, blendOf) : "");
    length.update(String(rounded(lengthOf(tracksOfClip(state, clip())))));
  };
}

// src/views/timeline/lane.ts
function penFor(canvas, axis, height) {
  canvas.width = laneWidth(axis) * devicePixelRatio;
  canvas.height = height * devicePixelRatio;
  const pen = canvas.getContext("2d");
  if (!pen) throw new Error("the browser gives no 2D canvas");
  pen.scale(devicePixelRatio, devicePixelRatio);
  return pen;
}
function scrub(scale, down) {
  const move = (event) => scale.store.run(scrubTo(Math.round(scale.frameUnder(event))));
  if (down.button === 0) move(down);
  followDrag(down, { move });
}

// src/views/timeline/actions.ts
var MARKER = { width: 40, height: 22 };
function stack({ store: store2, axis }, action) {
  const markers = placements(store2.state).flatMap(
    (one, id) => one.action === action ? [{ ...one, id, line: 0, isLate: false }] : []
  );
  const ends = [];
  for (const marker of markers.toSorted((a, b) => a.frame - b.frame)) {
    marker.isLate = xOf(axis, marker.frame) > laneWidth(axis) - MARKER.width;
    const left = xOf(axis, marker.frame) - (marker.isLate ? MARKER.width : 0);
    const free = ends.findIndex((end) => end <= left);
    marker.line = free < 0 ? ends.length : free;
    ends[marker.line] = left + MARKER.width;
  }
  return markers;
}
var actionsHeight = (scale, action) => 2 + MARKER.height * (1 + most([0, ...stack(scale, action).map(({ line }) => line)]));
function markerView(scale, first) {
  const { store: store2 } = scale;
  let marker = first;
  const remove = html("button", { className: "quiet", ariaLabel: `Remove ${marker.action}` }, "×");
  let wasDragged = false;
  remove.onclick = ({ detail }) => (detail === 0 || detail === 1 && !wasDragged) && store2.run(removeAction(marker.id));
  const element = html("div", { className: "marker" }, remove);
  element.onpointerdown = (down) => {
    store2.run(selectNone);
    const { id, frame } = marker;
    const last = Math.max(farthestFrame(store2.state), frame);
    followDrag(down, {
      move: (event) => store2.run(moveAction(id, clamp(frame + Math.round(scale.frameUnder(event) - scale.frameUnder(down)), 0, last)), down),
      drop(hasMoved) {
        wasDragged = hasMoved;
      }
    });
  };
  return {
    element,
    update(newer) {
      marker = newer;
      element.title = `${marker.action} at ${toSeconds(marker.frame)} s`;
      element.classList.toggle("late", marker.isLate);
      place(element, { left: xOf(scale.axis, marker.frame), top: 2 + MARKER.height * marker.line });
    }
  };
}
function actionsView(scale, { lane }) {
  const markers = new List(lane, (marker) => markerView(scale, marker));
  return {
    draw: ({ name }) => markers.show(stack(scale, name)),
    showFrame: () => markers.views.size > 0 ? "drag to move" : "place with +"
  };
}

// src/views/timeline/clip.ts
var LEAST_STRETCH = 0.01;
function clipView(scale, { element, label, lane }) {
  const { store: store2 } = scale;
  let clip = "";
  let members = [];
  const back = waysBack(store2, element);
  const [keyed, tail] = [
    html("div", { className: "extent", title: "Click to select the whole clip, or drag to move its keys" }),
    html("div", { className: "tail" })
  ];
  const length = html("div", { className: "length", title: "Drag to set how long the clip lasts" });
  const [start, end] = ["start", "end"].map(
    (side) => html("div", { className: `stretch ${side}`, title: "Drag to stretch the selected keys" })
  );
  const percent = html("output", {});
  const range = html("div", { className: "range" }, start, end, percent);
  label.append(back.element);
  lane.append(tail, keyed, length, range);
  function dragTime(down, ms, move) {
    const pace = members[0].pace;
    followDrag(down, {
      move: (event) => move(timeAt(pace, Math.round(frameOf(pace, ms) + scale.frameUnder(event) - scale.frameUnder(down)))),
      drop: () => setText(percent, "")
    });
  }
  function grabEnd(down, grabbed) {
    const [from, times3] = [store2.state, rangeOf(members)];
    if (!times3) return;
    const fixed = grabbed === "to" ? "from" : "to";
    dragTime(down, times3[grabbed], (ms) => {
      const factor = Math.max((ms - times3[fixed]) / (times3[grabbed] - times3[fixed]), LEAST_STRETCH);
      setText(percent, `${Math.round(100 * factor)}%`);
      store2.run(() => stretch(factor, fixed)(from), down);
    });
  }
  lane.addEventListener("pointerdown", () => store2.run(activateClip(clip)), true);
  label.onclick = (event) => event.target instanceof HTMLButtonElement || store2.run(selectClip(clip, addsToSelection(event)));
  keyed.onpointerdown = (down) => {
    store2.run(selectClip(clip, addsToSelection(down)));
    const from = store2.state;
    followDrag(down, { move: (event) => store2.run(() => slideClip(clip, scale.frameUnder(event) - scale.frameUnder(down))(from), down) });
  };
  length.onpointerdown = (down) => dragTime(down, lengthOf(members), (ms) => store2.run(setLength(clip, ms), down));
  start.onpointerdown = (down) => grabEnd(down, "from");
  end.onpointerdown = (down) => grabEnd(down, "to");
  return {
    draw({ name, content }) {
      if (content.kind !== "clip") return;
      [clip, members] = [name, content.tracks];
      back.update(members.map(({ knob }) => knob));
      const x = (ms) => xOf(scale.axis, frameOf(members[0].pace, ms));
      const between = (from, to) => ({ left: x(from), width: x(to) - x(from) });
      place(keyed, between(0, lastKeyOf(members)));
      place(tail, between(0, lengthOf(members)));
      place(length, { left: x(lengthOf(members)) });
      const times3 = rangeOf(members);
      range.hidden = !times3 || times3.from === times3.to;
      if (times3) place(range, between(times3.from, times3.to));
    },
    showFrame: () => isPlayed(members[0]) ? `${rounded(lengthOf(members), 0)} ms` : "not played here"
  };
}

// src/views/timeline/plots.ts
var LINE_WIDTH = 140;
function drawWave(pen, axis, frame, wave, loudest, height) {
  const [left, right] = [xOf(axis, frame), xOf(axis, frame + wave.length / FRAME_MS)];
  const msAt = (x) => Math.max((frameAtX(axis, x) - frame) * FRAME_MS, 0);
  for (let x = Math.max(Math.floor(left), 0); x < Math.min(right, laneWidth(axis)); x++) {
    const peak = wave.subarray(Math.floor(msAt(x)), Math.ceil(msAt(x + 1))).reduce((a, b) => Math.max(a, b), 0);
    const tall = Math.max(peak / loudest * (height - 6), 1);
    pen.fillRect(x, (height - tall) / 2, 1, tall);
  }
}
function soundView(scale, { lane }) {
  const canvas = lane.appendChild(html("canvas", {}));
  let wave;
  let sound = null;
  return {
    draw({ content, height }) {
      if (content.kind !== "sound") return;
      sound = content.sound;
      wave = scale.store.state.waveforms.get(sound.version);
      const pen = penFor(canvas, scale.axis, height);
      const loudest = wave?.reduce((a, b) => Math.max(a, b), 0) || 1;
      for (const frame of sound.frames) {
        pen.fillStyle = "#5fc8e8aa";
        if (wave) drawWave(pen, scale.axis, frame, wave, loudest, height);
        pen.fillStyle = "#5fc8e8";
        pen.fillRect(xOf(scale.axis, frame), 1, 1, height - 2);
      }
    },
    showFrame(frame) {
      if (!wave) return wave === null ? "cannot be decoded" : "";
      const since = (frame - (sound?.frames.findLast((start) => start <= frame) ?? -Infinity)) * FRAME_MS;
      return since < wave.length ? `${Math.round(since)} of ${wave.length} ms` : `${wave.length} ms`;
    }
  };
}
function curveView(scale, { lane }) {
  const canvas = lane.appendChild(html("canvas", {}));
  let curve = { name: "", from: 0, samples: [] };
  return {
    draw({ content, height }) {
      if (content.kind !== "curve") return;
      curve = content.curve;
      const known = curve.samples.filter((value) => value !== null);
      const [low, high] = [least(known), most(known)];
      const pen = Object.assign(penFor(canvas, scale.axis, height), { strokeStyle: "#5fd6a8", lineWidth: 1.5 });
      curve.samples.forEach((value, i) => {
        if (value === null) return;
        const y = 5 + (height - 10) * (high > low ? (high - value) / (high - low) : 0.5);
        pen[(curve.samples[i - 1] ?? null) === null ? "moveTo" : "lineTo"](xOf(scale.axis, curve.from + i), y);
      });
      pen.stroke();
    },
    showFrame(frame) {
      const value = curve.samples[frame - curve.from];
      return value === null ? "not finite" : value === void 0 ? "" : String(rounded(value));
    }
  };
}
function drawBar(pen, axis, group, bar, height) {
  const shades = bar.parent < 0 ? ["#46609f", "#5677c4"] : ["#3d4a73", "#4a5a8c"];
  const block = (from, to, color) => {
    pen.fillStyle = color;
    pen.fillRect(from, 3, Math.max(to - from - 1, 1), height - 6);
  };
  if (!bar.spans?.length) block(xOf(axis, bar.from), xOf(axis, bar.to), shades[0]);
  bar.spans?.forEach((span, i) => {
    const [left, right] = [Math.max(xOf(axis, span[0]), 0), Math.min(xOf(axis, span[1]), laneWidth(axis))];
    if (right < left) return;
    block(left, right, shades[i % 2]);
    if (right - left < 40) return;
    pen.save();
    pen.beginPath();
    pen.rect(left, 0, right - left - 4, height);
    pen.clip();
    pen.fillStyle = "#dfe6fb";
    pen.fillText(waitOf(group, span), left + 5, height / 2);
    pen.restore();
  });
  if (bar.end === "failed") block(xOf(axis, bar.to) - 2, xOf(axis, bar.to) + 3, "#ff6b7a");
}
function shadeUnrecorded(pen, { store: store2, axis }, height) {
  const { from = 0, to = -1 } = store2.state.timeline?.activity ?? {};
  pen.fillStyle = "#ffffff0d";
  if (from > 0) pen.fillRect(0, 0, Math.max(xOf(axis, from), 0), height);
  if (to >= 0) pen.fillRect(Math.max(xOf(axis, to), 0), 0, laneWidth(axis), height);
}
function taskView(scale, { lane }) {
  const canvas = lane.appendChild(html("canvas", {}));
  const line = lane.appendChild(html("span", { className: "line" }));
  let group = { id: "", bars: [], waits: [], children: [] };
  lane.onpointermove = (event) => {
    const frame = Math.floor(scale.frameUnder(event));
    const bar = barAt(group, frame);
    lane.title = bar ? `${bar.name}: ${doingAt(group, frame)}` : "";
  };
  return {
    draw({ content, height }) {
      if (content.kind !== "task") return;
      group = content.group;
      const pen = penFor(canvas, scale.axis, height);
      pen.font = "11px system-ui, sans-serif";
      pen.textBaseline = "middle";
      shadeUnrecorded(pen, scale, height);
      for (const bar of group.bars) drawBar(pen, scale.axis, group, bar, height);
    },
    nameAt: (frame) => (barAt(group, frame) ?? group.bars[0]).name,
    showFrame(frame) {
      const x = xOf(scale.axis, frame);
      line.title = scale.lineOf(barAt(group, frame)?.task ?? 0);
      setText(line, line.title.replace(/^.*\((.*:\d+)\)$/, "$1"));
      if (line.textContent) place(line, { left: x });
      line.classList.toggle("late", x > laneWidth(scale.axis) - LINE_WIDTH);
      const activity = scale.store.state.timeline?.activity;
      return activity && !isInWindow(activity, frame) ? "…" : doingAt(group, frame);
    }
  };
}

// src/views/timeline/events.ts
var REACH = 4;
function eventsView(scale, { lane }) {
  const canvas = lane.appendChild(html("canvas", {}));
  let events = [];
  const latestAt = (frame) => events[countWhile(events, (one) => one.frame <= frame) - 1];
  lane.onpointermove = ({ clientX }) => {
    const near = latestAt(scale.frameUnder({ clientX: clientX + REACH }));
    lane.title = near && near.frame >= scale.frameUnder({ clientX: clientX - REACH }) ? `frame ${near.frame}: ${near.text}` : "";
  };
  return {
    draw({ content, height }) {
      if (!("events" in content)) return;
      events = content.events;
      const pen = penFor(canvas, scale.axis, height);
      if (content.kind === "inputs") shadeUnrecorded(pen, scale, height);
      pen.fillStyle = content.kind === "failures" ? "#ff6b7a" : "#ffc05c";
      for (const x of new Set(events.map(({ frame }) => Math.round(xOf(scale.axis, frame)))))
        if (x >= 0 && x <= laneWidth(scale.axis)) pen.fillRect(x - 1, 4, 2, height - 8);
    },
    showFrame(frame) {
      const latest = latestAt(frame);
      return latest ? `${latest.frame === frame ? "now" : `frame ${latest.frame}`}: ${latest.text}` : "";
    }
  };
}

// src/views/timeline/part.ts
var keysIn2 = ({ at, members }) => members.flatMap(({ keys }) => keys.filter((key) => key.at === at));
function grabColumn(scale, down, column) {
  const { store: store2 } = scale;
  const [track, [key]] = [column.members[0], keysIn2(column)];
  const keepsOthers = addsToSelection(down) || keysIn2(column).every(({ selected }) => selected);
  const isInColumn = (one, { id }) => one.at === column.at && column.members.some((member) => member.id === id);
  store2.run((state) => ({
    selection: selectionOf(tracks(state), (one, owner) => isInColumn(one, owner) || keepsOthers && one.selected)
  }));
  const from = store2.state;
  followDrag(down, {
    move(event) {
      store2.run(() => dragKeys(track, key, scale.frameUnder(event) - scale.frameUnder(down))(from), down);
    }
  });
}
function columnView(scale, first) {
  let column = first;
  const element = html("div", { className: "key", role: "button", onpointerdown: (down) => grabColumn(scale, down, column) });
  return {
    element,
    update(newer) {
      column = newer;
      element.title = `${rounded(column.at)} ms`;
      element.ariaPressed = String(keysIn2(column).some(({ selected }) => selected));
      place(element, { left: xOf(scale.axis, frameOf(column.members[0].pace, column.at)) });
    }
  };
}
function partView2(scale, { element, label, lane }) {
  const { store: store2 } = scale;
  const columns = new List(lane, (column) => columnView(scale, column));
  let shown = null;
  label.onclick = ({ target }) => {
    if (!shown || target instanceof HTMLButtonElement) return;
    store2.run(selectPart({ rig: shown.rig, name: shown.part, animator: store2.state.part?.animator ?? 0 }));
    store2.run(activateClip(shown.tracks[0].clip));
  };
  return {
    draw({ content }) {
      if (content.kind !== "part") return;
      shown = content;
      const { part } = store2.state;
      const members = content.tracks;
      element.classList.toggle("chosen", part?.rig === content.rig && part.name === content.part);
      const times3 = [...new Set(members.flatMap(({ keys }) => keys.map(({ at }) => at)))].sort((a, b) => a - b);
      const isInView = ({ at }) => {
        const x = xOf(scale.axis, frameOf(members[0].pace, at));
        return x > -MARGIN && x < laneWidth(scale.axis) + MARGIN;
      };
      columns.show(times3.map((at, id) => ({ id, at, members })).filter(isInView));
    },
    showFrame: () => ""
  };
}

// src/views/timeline/curves.ts
var VIOLET = "#b79bff";
var FAINT = 0.45;
var DASHES = [3, 3];
var DIAMOND = 4;
function drawTrack(pen, axis, track, outlines, yOf) {
  function drawCurve(play, left, right) {
    if (track.holds === "cue") return;
    pen.beginPath();
    for (let x = Math.max(Math.ceil(left), 0); x <= Math.min(right, laneWidth(axis)); x++) {
      const value = valueAt(track, exactTimeAt(play, frameAtX(axis, x)), outlines);
      if (track.holds === "number") {
        pen.lineTo(x, yOf(value));
      } else {
        pen.fillStyle = value;
        pen.clearRect(x, yOf(value) - 5, 1, 10);
        pen.fillRect(x, yOf(value) - 5, 1, 10);
      }
    }
    pen.stroke();
  }
  function drawDiamond(x, y) {
    pen.beginPath();
    pen.lineTo(x - DIAMOND, y);
    pen.lineTo(x, y - DIAMOND);
    pen.lineTo(x + DIAMOND, y);
    pen.lineTo(x, y + DIAMOND);
    pen.closePath();
    pen.stroke();
  }
  if (track.keys.length === 0) return;
  Object.assign(pen, { strokeStyle: VIOLET, lineWidth: 1.5 });
  const firstEnds = xOf(axis, lastFrameOfCurve(track));
  const [playedFrom, playedTo] = playedPartOfCurve(track).map((frame) => xOf(axis, frame));
  drawCurve(track.pace, playedFrom, Math.min(playedTo, firstEnds));
  Object.assign(pen, { lineWidth: 1, globalAlpha: FAINT });
  pen.setLineDash(DASHES);
  drawCurve(track.pace, 0, playedFrom);
  drawCurve(track.pace, playedTo, firstEnds);
  pen.setLineDash([]);
  for (const play of track.otherPlays) {
    const [left, right] = spanOf(play).map((frame) => xOf(axis, frame));
    drawCurve(play, track.holds === "color" ? Math.max(left, firstEnds) : left, right);
  }
  for (const key of track.keys) for (const frame of framesPassing(track.otherPlays, key)) drawDiamond(xOf(axis, frame), yOf(key.value));
}

// src/views/timeline/keydrag.ts
function grabKey(scale, down, item) {
  const { store: store2 } = scale;
  if (down.button !== 0) return;
  down.stopPropagation();
  void settleTyping();
  const { key } = item;
  const track = trackById(store2.state, item.track.id);
  const id = track && writeKeys(track.keys) === writeKeys(item.track.keys) ? item.id : track?.keys.findIndex((other) => isSameKey(key, other)) ?? -1;
  if (!track || id < 0) return;
  store2.run(selectKey(track.id, id, key.selected || addsToSelection(down) ? "also" : "only"));
  const from = store2.state;
  const perPixel = valuePerPixel(track);
  let direction = null;
  followDrag(down, {
    move(event) {
      const rise = down.clientY - event.clientY;
      direction ??= track.holds === "number" && Math.abs(rise) > Math.abs(event.clientX - down.clientX) ? "value" : "time";
      const inTime = dragKeys(track, key, scale.frameUnder(event) - scale.frameUnder(down));
      const inValue = changeSelected(
        ({ value }, owner) => owner.id === track.id ? { value: String(Number((Number(value) + Math.round(rise) * perPixel).toPrecision(12))) } : {}
      );
      store2.run(() => (direction === "time" ? inTime : inValue)(from), down);
    },
    drop(hasMoved) {
      if (!hasMoved && key.selected) store2.run(selectKey(track.id, id, addsToSelection(down) ? "not" : "only"));
    }
  });
}
function framesWithin(scale, box, { id }) {
  const row = [...byId("rows").querySelectorAll(".track")].find(({ dataset }) => dataset.id === id)?.getBoundingClientRect();
  if (!row || row.bottom <= box.top || row.top >= box.bottom) return null;
  const frameAt = (clientX) => scale.frameUnder({ clientX });
  return [frameAt(box.left - 5), frameAt(box.right + 5)];
}
function selectByMarquee(scale, down, activeTrack) {
  const { store: store2 } = scale;
  if (down.button !== 0) return;
  const marquee = byId("marquee");
  store2.run(({ selection }) => ({ activeTrack, selection: addsToSelection(down) ? selection : {} }));
  const before = tracks(store2.state);
  followDrag(down, {
    move(event) {
      const box = new DOMRect(down.clientX, down.clientY, event.clientX - down.clientX, event.clientY - down.clientY);
      marquee.hidden = false;
      place(marquee, { left: box.left, top: box.top, width: box.right - box.left, height: box.bottom - box.top });
      const covered = new Map(before.map((track) => [track, framesWithin(scale, box, track) ?? [Infinity, Infinity]]));
      const isCovered = (key, track) => {
        const [from, to] = covered.get(track) ?? [Infinity, Infinity];
        return frameOf(track.pace, key.at) >= from && frameOf(track.pace, key.at) <= to;
      };
      store2.set({ selection: selectionOf(before, (key, track) => key.selected || isCovered(key, track)) });
    },
    drop(hasMoved) {
      marquee.hidden = true;
      if (!hasMoved) store2.run(scrubTo(Math.round(scale.frameUnder(down))));
    }
  });
}

// src/views/timeline/track.ts
var PADDING = 8;
var OVERLAP = 4;
var trackHeight = ({ holds, keys }) => holds === "number" && keys.length > 0 ? 46 : 24;
function valuesOf(track, outlines) {
  const { keys } = track;
  const between = keys.slice(1).flatMap((key, i) => [0.2, 0.4, 0.6, 0.8].map((part) => valueAt(track, keys[i].at + part * (key.at - keys[i].at), outlines)));
  const values = [...keys.map(({ value }) => value), ...between].map(Number).filter(Number.isFinite);
  const [low, high] = values.length > 0 ? [least(values), most(values)] : [0, 0];
  const spare = high > low ? 0 : Math.max(Math.abs(low) / 2, 1);
  return { low: low - spare, high: high + spare };
}
function markStacks(items) {
  items.forEach((item, i) => {
    const under = items[i - 1];
    if (!under || Math.abs(item.x - under.x) >= OVERLAP || Math.abs(item.y - under.y) >= OVERLAP) return;
    [item.stacked, under.stacked] = [under.stacked + 1, 1];
    under.isCovered = true;
  });
}
function keyView(scale, first) {
  let item = first;
  const element = html("div", { className: "key", role: "button", tabIndex: 0, onpointerdown: (down) => grabKey(scale, down, item) });
  element.onkeydown = (event) => {
    if (event.key === "Enter") scale.store.run(selectKey(item.track.id, item.id, addsToSelection(event) ? "also" : "only"));
  };
  return {
    element,
    update(newer) {
      item = newer;
      const { at, value, ease, selected } = item.key;
      element.title = value ? `${at} ms: ${value}` : `${at} ms`;
      element.ariaLabel = `${item.track.name}, ${element.title}${value && `, ${spelled(ease)}`}`;
      element.ariaPressed = String(selected);
      element.dataset.stacked = item.stacked > 1 ? String(item.stacked) : "";
      place(element, { left: item.x, top: item.y + (item.isCovered ? 4 : item.stacked > 1 ? -4 : 0) });
    }
  };
}
function flash(row, key) {
  key?.animate([{ scale: 2, filter: "brightness(2.5)" }, {}], { duration: 350, easing: "ease-out" });
  row.animate([{ backgroundColor: "#b79bff66" }, {}], { duration: 350, easing: "ease-out" });
}
function trackView(scale, { element, label, lane }) {
  const { store: store2 } = scale;
  const id = element.dataset.id ?? "";
  let track = null;
  let values = null;
  let shownFrame = null;
  const back = waysBack(store2, element);
  const add = html("button", { className: "add-key", title: "Add a key at the playhead (K)", onclick: () => store2.run(addKey(id)) }, "◆");
  const [canvas, layer] = [html("canvas", {}), html("div", {})];
  const keys = new List(layer, (item) => keyView(scale, item));
  label.append(back.element, add);
  lane.append(canvas, layer);
  label.onpointerdown = () => store2.set({ activeTrack: id });
  lane.onpointerdown = (down) => selectByMarquee(scale, down, id);
  lane.ondblclick = (event) => event.target === canvas && store2.run(addKey(id, Math.round(scale.frameUnder(event))));
  function flashCues({ keys: cues, pace, otherPlays }, frame) {
    const hasLooped = store2.state.playing && shownFrame !== null && frame < shownFrame;
    const after = hasLooped ? -1 : shownFrame ?? frame;
    cues.forEach((cue, index) => {
      const isPassed = framesPassing([pace, ...otherPlays], cue).some((at) => wholeFrame(at) > after && wholeFrame(at) <= frame);
      if (isPassed) flash(element, keys.views.get(index)?.element);
    });
    shownFrame = frame;
  }
  return {
    draw({ content, height }) {
      if (content.kind !== "track") return;
      const shown = content.track;
      const { outlines, activeTrack } = store2.state;
      track = shown;
      add.ariaLabel = `Add a key to ${shown.name}`;
      back.update([shown.knob]);
      element.classList.toggle("active", activeTrack === id);
      if (!values || !isPressed(byId("rows"))) values = valuesOf(shown, outlines);
      const { low, high } = values;
      const room = height - 2 * PADDING;
      const yOf = (value) => PADDING + room * (shown.holds === "number" ? clamp((high - Number(value)) / (high - low), -0.1, 1.1) : 0.5);
      drawTrack(penFor(canvas, scale.axis, height), scale.axis, shown, outlines, yOf);
      const items = shown.keys.map((key, index) => {
        return {
          id: index,
          key,
          track: shown,
          x: xOf(scale.axis, frameOf(shown.pace, key.at)),
          y: yOf(key.value),
          stacked: 1,
          isCovered: false
        };
      });
      markStacks(items);
      keys.show(
        items.filter(({ x }, i) => x > -MARGIN && x < laneWidth(scale.axis) + MARGIN && !(items[i].isCovered && items[i + 1].isCovered))
      );
    },
    showFrame(frame) {
      if (!track || track.keys.length === 0) return "no keys";
      if (track.holds === "cue") flashCues(track, frame);
      const value = valueAt(track, timeShown(track, frame), store2.state.outlines);
      return track.holds === "number" ? String(rounded(Number(value), 2)) : value || "cue";
    }
  };
}

// src/views/timeline/rows.ts
var OVERSCAN = 50;
var headingView = () => ({ draw() {
}, showFrame: () => "" });
var LANES = {
  actions: actionsView,
  sound: soundView,
  clip: clipView,
  part: partView2,
  unkeyed: headingView,
  group: headingView,
  inputs: eventsView,
  failures: eventsView,
  track: trackView,
  curve: curveView,
  task: taskView
};
function heightOf(scale, { content, name }) {
  if (content.kind === "actions") return actionsHeight(scale, name);
  if (content.kind === "track") return trackHeight(content.track);
  return { sound: 32, clip: 28, part: 24, unkeyed: 22, group: 22, inputs: 22, failures: 22, curve: 34, task: 22 }[content.kind];
}
function whyNoRows({ filter, solo }) {
  if (filter.trim() !== "") return `No row has "${filter.trim()}" in its name.`;
  return solo ? "The rest pose has no keys. Each state's keys count from it." : "";
}
function rowView(scale, first) {
  const fold = html("button", { className: "fold", onclick: () => scale.store.run(foldRow(first.id, fold.ariaExpanded !== "true")) });
  const [name, output] = [html("span", { className: "name" }), html("output", { ariaLive: "off" })];
  const label = html("div", { className: "label" }, fold, name, output);
  const lane = html("div", { className: "lane", onpointerdown: (down) => scrub(scale, down) });
  const element = html("div", { className: `row ${first.content.kind}` }, label, lane);
  element.dataset.id = first.id;
  const inner = LANES[first.content.kind](scale, { element, label, lane });
  return {
    element,
    update(row) {
      place(element, { top: row.top, height: row.height });
      label.style.paddingLeft = `${4 + 14 * Math.min(row.depth, 8)}px`;
      Object.assign(fold, {
        disabled: !row.children?.length,
        ariaExpanded: String(row.open),
        ariaLabel: `${row.open ? "Fold" : "Unfold"} ${row.name}`
      });
      inner.draw(row);
    },
    showFrame(frame) {
      name.title = inner.nameAt?.(frame) ?? first.name;
      output.title = inner.showFrame(frame);
      setText(name, name.title);
      setText(output, output.title);
    }
  };
}
var Rows = class {
  constructor(scale) {
    this.scale = scale;
    this.list = new List(byId("rows"), (row) => rowView(scale, row));
    this.sounds = new List(byId("sounds"), (row) => rowView(scale, row));
    this.scroller.onscroll = () => this.showInView();
  }
  scale;
  scroller = byId("scroller");
  list;
  sounds;
  placed = [];
  activeTrack = null;
  render(state) {
    this.sounds.show(this.stack(soundRows(state), byId("sounds")));
    this.placed = this.stack(listRows(state), byId("rows"));
    setText(byId("no-rows"), this.placed.length === 0 ? whyNoRows(state) : "");
    if (state.activeTrack !== this.activeTrack && !isPressed(this.scroller)) this.reveal(state.activeTrack);
    this.activeTrack = state.activeTrack;
    this.showInView();
  }
  showFrame(frame) {
    for (const view of [...this.sounds.views.values(), ...this.list.views.values()]) view.showFrame(frame);
  }
  stack(rows, parent) {
    let bottom = 0;
    const placed = rows.map((row) => {
      const height = heightOf(this.scale, row);
      bottom += height;
      return { ...row, top: bottom - height, height };
    });
    place(parent, { height: bottom });
    return placed;
  }
  reveal(id) {
    const { scroller } = this;
    const row = this.placed.find((one) => one.id === id);
    if (row) scroller.scrollTop = Math.min(Math.max(scroller.scrollTop, row.top + row.height - scroller.clientHeight), row.top);
  }
  showInView() {
    const { scrollTop, clientHeight } = this.scroller;
    this.list.show(
      this.placed.filter(({ top, height }) => top + height > scrollTop - OVERSCAN && top < scrollTop + clientHeight + OVERSCAN)
    );
    this.showFrame(playhead(this.scale.store.state));
  }
};

// src/views/timeline/timeline.ts
var GAPS = [1, 3, 6, 15, 30, 60, 120, 300, 600, 1800, 3600, 7200, 18e3, 36e3, 108e3, 432e3];
var MARK_WIDTH = 56;
function markText(frame) {
  const [minutes, rest] = [Math.floor(frame / (60 * RATE)), frame % (60 * RATE)];
  return minutes === 0 ? `${toSeconds(frame)}s` : `${minutes}:${rest < 10 * RATE ? "0" : ""}${toSeconds(rest)}`;
}
var TimelineView = class {
  constructor(store2, pictures2) {
    this.store = store2;
    const scale = {
      store: store2,
      axis: { from: 0, span: 1, width: 1 },
      lineOf: (task) => pictures2.at(playhead(store2.state))?.lines?.[task] ?? "",
      frameUnder: ({ clientX }) => frameAtX(scale.axis, clientX - this.ruler.getBoundingClientRect().left)
    };
    this.scale = scale;
    this.rows = new Rows(scale);
    this.marks = new List(byId("marks"), ({ id: frame }) => {
      const element = html("span", {}, markText(frame));
      return { element, update: () => place(element, { left: xOf(scale.axis, frame) }) };
    });
    this.listen();
    pictures2.subscribe(() => store2.state.timeline?.isTape && this.rows.showFrame(playhead(store2.state)));
  }
  store;
  ruler = byId("scrubber");
  pan = byId("pan");
  scale;
  rows;
  marks;
  panPlacedAt = 0;
  render(state) {
    const { scale, pan } = this;
    const view = isPressed(byId("rows")) ? scale.axis : framesInView(state);
    scale.axis = { ...view, width: Math.max(this.ruler.clientWidth - 2 * MARGIN, 1) };
    const { from, span, width } = scale.axis;
    Object.assign(this.ruler.dataset, { from, span });
    const gap = GAPS.find((frames) => frames / span * width >= MARK_WIDTH) ?? GAPS[GAPS.length - 1];
    const first = Math.ceil(from / gap);
    this.marks.show(Array.from({ length: Math.floor((from + span) / gap) - first + 1 }, (_, i) => ({ id: (first + i) * gap })));
    const [whole, failed] = [wholeSpan(state), failure(state)];
    place(byId("past-end"), { left: xOf(scale.axis, lastFrame(state)) });
    byId("past-end").hidden = whole <= lastFrame(state);
    place(byId("failure"), { left: xOf(scale.axis, failed?.frame ?? 0) });
    byId("failure").hidden = !failed;
    byId("pan-extent").style.width = `${100 * whole / span}%`;
    pan.scrollLeft = from / whole * pan.scrollWidth;
    this.panPlacedAt = pan.scrollLeft;
    this.rows.render(state);
    this.renderPlayhead(state);
  }
  /** Is all that changes from frame to frame. */
  renderPlayhead(state) {
    const [frame, last] = [playhead(state), lastFrame(state)];
    byId("playhead").style.translate = `${xOf(this.scale.axis, frame)}px`;
    Object.assign(this.ruler, { ariaValueNow: frame, ariaValueMax: last });
    setText(
      byId("time"),
      `${(frame / RATE).toFixed(2)} / ${(last / RATE).toFixed(2)} s  frame ${String(frame).padEnd(String(last).length)}`
    );
    this.rows.showFrame(frame);
  }
  listen() {
    const { store: store2, scale, pan } = this;
    const [timeline2, filter] = [byId("timeline"), byId("filter")];
    this.ruler.onpointerdown = (down) => scrub(scale, down);
    byId("zoom-in").onclick = () => store2.run(zoomBy(2));
    byId("zoom-out").onclick = () => store2.run(zoomBy(1 / 2));
    byId("zoom-fit").onclick = () => store2.set({ zoom: null });
    filter.oninput = () => store2.run(filterRows(filter.value));
    filter.onkeydown = ({ key }) => {
      if (key === "Enter") filter.blur();
    };
    pan.onscroll = () => {
      if (pan.scrollLeft !== this.panPlacedAt) store2.run(panTo(pan.scrollLeft / pan.scrollWidth * wholeSpan(store2.state)));
    };
    timeline2.addEventListener("wheel", (event) => this.wheel(event), { passive: false });
    byId("grip").onpointerdown = (down) => {
      const height = timeline2.offsetHeight;
      followDrag(down, {
        move: (event) => place(timeline2, { height: clamp(height + down.clientY - event.clientY, 90, 0.75 * innerHeight) }),
        cancel: () => place(timeline2, { height })
      });
    };
  }
  wheel(event) {
    const { from, span, width } = this.scale.axis;
    const sideways = event.shiftKey ? event.deltaX || event.deltaY : Math.abs(event.deltaX) > Math.abs(event.deltaY) ? event.deltaX : 0;
    if (event.ctrlKey || event.metaKey) this.store.run(zoomBy(2 ** (-event.deltaY / 240), this.scale.frameUnder(event)));
    else if (sideways) this.store.run(panTo(from + sideways / width * span));
    else return;
    event.preventDefault();
  }
};

// src/views/transport.ts
var LONGEST_LINK = 1e6;
function link(store2) {
  const { state } = store2;
  const parameters = [...linkTo(state.work, state.scene, playhead(state)), ...soloParameters(state.solo)];
  const { href } = new URL(`?${new URLSearchParams(parameters)}`, location.href);
  if (href.length <= LONGEST_LINK) return href;
  store2.set({ say: "These changes are too large for a link. They still play and save here." });
  return null;
}
function mountTransport({ store: store2, recorder }) {
  const commands = {
    home: scrubTo(0),
    back: stepBy(-1),
    play: togglePlay,
    forward: stepBy(1),
    loop: ({ looping }) => ({ looping: !looping }),
    mute: ({ muted }) => ({ muted: !muted }),
    "paste-keys": pasteKeys
  };
  for (const [id, command] of Object.entries(commands)) byId(id).onclick = () => store2.run(command);
  const speed = byId("speed");
  speed.onchange = () => store2.set({ speed: Number(speed.value) });
  byId("gif").onclick = () => recorder.toggle();
  copyOnClick(byId("copy-link"), () => link(store2));
  const actions = new List(byId("actions"), ({ id }) => {
    const element = html("button", { title: `Place "${id}" at the playhead`, onclick: () => store2.run(placeAction(id)) }, `+ ${id}`);
    return {
      element,
      update() {
        element.disabled = store2.state.solo !== null;
      }
    };
  });
  return (state) => {
    const { timeline: timeline2, recording } = state;
    setText(byId("play"), state.playing ? "Pause" : "Play");
    byId("loop").ariaPressed = String(state.looping);
    byId("mute").ariaPressed = String(state.muted);
    byId("mute").hidden = !timeline2?.sounds;
    if (speed.value !== String(state.speed)) speed.value = String(state.speed);
    byId("paste-keys").hidden = state.copied.length === 0 || tracks(state).length === 0;
    setText(byId("gif"), recording ? `Cancel GIF · ${recording.percent}%` : "Download GIF");
    byId("gif").title = recording ? `Recording "${recording.scene}"` : "";
    actions.show((timeline2?.actions ?? []).map((id) => ({ id })));
  };
}

// src/main.ts
var store = new Store();
var client = new Client(store);
var page = { store, client, saver: new Saver(store, client), recorder: new GIFRecorder(store, client) };
var mounts = [mountNotices, mountScenes, mountRigs, mountFile, mountState, mountInspector, mountKnobs, mountTransport];
var panels = mounts.map((mount) => mount(page));
var renderPart = mountPart(page);
var pictures = new Pictures(store, client, byId("picture"));
var timeline = new TimelineView(store, pictures);
function render() {
  for (const panel of panels) panel(store.state);
  timeline.render(store.state);
}
function hasOnlyMoved(state, before) {
  return Object.keys(state).every((part) => part === "frames" || state[part] === before[part]);
}
store.subscribe((state, before) => {
  if (state.program.run !== "" && hasOnlyMoved(state, before)) timeline.renderPlayhead(state);
  else render();
  renderPart(state);
  byId("timeline").ariaBusy = String(state.timeline?.edition !== edition(state));
});
watchPresses(store, render);
new ResizeObserver(() => requestAnimationFrame(() => timeline.render(store.state))).observe(byId("timeline"));
listenToKeyboard(page);
addEventListener("beforeunload", (event) => {
  void settleTyping();
  if (holdsOnlyCopy(store.state)) event.preventDefault();
});
store.set({ solo: soloInLink(linkInAddress()) });
keepAddress(store);
keepLoaded(store, client);
new PictureView(store, pictures);
drivePlayback(store, pictures, new Speaker(store, client));
stayConnected(store, client);
