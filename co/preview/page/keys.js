// The keys of the clips' tracks, and the edits of them. A track is a knob, whose value is the text of all its keys.
//
// A key is { at, value, ease }: its milliseconds in the clip, and two texts, which a cue does not have.
"use strict";

const selection = new Map(); // from a track's key to the indexes of its selected keys
let activeTrack = null; // the key of the one that was last clicked
let copiedKeys = []; // of { track, keys }, with the first key at 0

const tracks = () => (timeline.knobs ?? []).filter((knob) => knob.kind === "track");

function keysOf(track) {
  const text = valueOf(track);
  if (track.parsed?.text !== text) {
    const keys = text.split("|").filter(Boolean).map((word) => word.split(":")).map(([at, value, ease]) => ({ at: Number(at) || 0, value, ease }));
    track.parsed = { text, keys };
  }
  return track.parsed.keys;
}

// markedKeys returns copies that say whether they are selected, which they then keep through any edit.
const markedKeys = (track) => keysOf(track).map((key, i) => ({ ...key, selected: selection.get(track.key)?.has(i) ?? false }));
const selectedKeys = () => tracks().flatMap((track) => markedKeys(track).filter((key) => key.selected).map((key) => ({ track, key })));

function setKeys(track, keys) {
  const sorted = keys.toSorted((a, b) => a.at - b.at);
  selection.set(track.key, new Set(sorted.flatMap((key, i) => (key.selected ? [i] : []))));
  setValue(track, sorted.map(({ at, value, ease }) => (value === undefined ? at : `${at}:${value}:${ease}`)).join("|"));
}

// selectedTracks returns those with a selected key, each with all its keys as they are now.
function selectedTracks() {
  return tracks().map((track) => ({ track, keys: markedKeys(track) })).filter(({ keys }) => keys.some((key) => key.selected));
}

// editSelected replaces each selected key with the fields that change returns.
function editSelected(change, { from = selectedTracks(), gesture } = {}) {
  edit(() => {
    for (const { track, keys } of from) setKeys(track, keys.map((key) => (key.selected ? { ...key, ...change(key, track) } : key)));
  }, gesture);
}

const frameOf = ({ track }, at) => track.start + ((at / 1000) * RATE) / track.speed;
const exactTimeOf = ({ track }, frame) => ((frame - track.start) * track.speed * 1000) / RATE;

// timeOf rounds down to a microsecond, so that a key is never a frame late.
const timeOf = (track, frame) => Math.max(Math.floor(exactTimeOf(track, frame) * 1000 + 1e-3) / 1000, 0);

// shifted moves a time by some frames. One that was on a frame stays exactly on one.
function shifted(track, at, frames) {
  const frame = frameOf(track, at) + frames;
  return timeOf(track, Math.abs(frame - Math.round(frame)) < 0.01 ? Math.round(frame) : frame);
}

const channelsOf = (color) => [1, 3, 5, 7].map((i) => parseInt(color.slice(i, i + 2), 16));
const colorOf = (channels) => `#${channels.map((v) => clamp(Math.round(v), 0, 255).toString(16).padStart(2, "0")).join("")}`;

// valueAt returns the text of a track's value at a time in its clip. Cues have none.
function valueAt(track, at) {
  const { holds, rest } = track.track;
  const keys = keysOf(track);
  if (holds === "cue") return undefined;
  if (keys.length === 0) return holds === "color" ? `#${rest.toString(16).padStart(8, "0")}` : String(rest ?? 0);
  const next = keys.findIndex((key) => key.at > at);
  if (next <= 0) return keys.at(next).value;
  const [from, to] = [keys[next - 1], keys[next]];
  const progress = (to.curve ??= easeFunction(to.ease ?? "Linear"))((at - from.at) / (to.at - from.at));
  const mix = (a, b) => a + (b - a) * progress;
  if (holds === "number") return String(rounded(mix(Number(from.value), Number(to.value)), 4));
  const [a, b] = [channelsOf(from.value ?? ""), channelsOf(to.value ?? "")];
  const alpha = mix(a[3], b[3]);
  return colorOf([...[0, 1, 2].map((i) => mix(a[i] * a[3], b[i] * b[3]) / (alpha || 1)), alpha]);
}

// addKey selects the key that is at the frame, after making one if there is none.
function addKey(track, frame) {
  const at = timeOf(track, frame);
  const keys = keysOf(track).map((key) => ({ ...key, selected: Math.abs(key.at - at) < 0.01 }));
  selection.clear();
  activeTrack = track.key;
  if (!keys.some((key) => key.selected)) keys.push({ at, value: valueAt(track, at), ease: "Linear", selected: true });
  edit(() => setKeys(track, keys));
}

function addKeyToActiveTrack() {
  const track = tracks().find(({ key }) => key === activeTrack);
  if (track) addKey(track, playhead());
}

function deleteKeys() {
  edit(() => selectedTracks().forEach(({ track, keys }) => setKeys(track, keys.filter((key) => !key.selected))));
}

function copyKeys() {
  if (selectedKeys().length === 0) return;
  const first = Math.min(...selectedKeys().map(({ track, key }) => frameOf(track, key.at)));
  copiedKeys = selectedTracks().map(({ track, keys }) => ({
    track,
    keys: keys.filter((key) => key.selected).map((key) => ({ ...key, after: frameOf(track, key.at) - first })),
  }));
  render();
}

// pasteTargets gives the keys of one track to the active track if that can hold them. Any others go back to their own.
function pasteTargets() {
  const active = tracks().find(({ key }) => key === activeTrack);
  if (copiedKeys.length === 1 && active?.track.holds === copiedKeys[0].track.track.holds) return [{ track: active, keys: copiedKeys[0].keys }];
  return copiedKeys.map(({ track, keys }) => ({ track: tracks().find(({ key }) => key === track.key), keys })).filter(({ track }) => track);
}

// pasteKeys puts the first at the playhead. They replace those that are at the same times.
function pasteKeys() {
  selection.clear();
  edit(() => {
    for (const { track, keys } of pasteTargets()) {
      const pasted = keys.map((key) => ({ ...key, at: shifted(track, 0, playhead() + key.after - track.track.start) }));
      setKeys(track, [...keysOf(track).filter((old) => !pasted.some((key) => Math.abs(key.at - old.at) < 0.01)), ...pasted]);
    }
  });
}

function selectAllKeys() {
  for (const track of tracks()) selection.set(track.key, new Set(keysOf(track).keys()));
  render();
}

// nudge moves keys by some frames, but none to before the start of its clip.
function nudge(frames, from = selectedTracks()) {
  const room = Math.min(...from.flatMap(({ track, keys }) => keys.filter((key) => key.selected).map((key) => frameOf(track, key.at) - track.track.start)));
  editSelected((key, track) => ({ at: shifted(track, key.at, Math.max(frames, -room)) }), { from });
}
