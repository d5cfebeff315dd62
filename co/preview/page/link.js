// The open scene's work, as an address. link.go reads the same form.
"use strict";

const toSeconds = (frame) => String(rounded(frame / RATE));
const LAST_POSSIBLE_FRAME = 10 * 60 * RATE;

// toFrame returns NaN for what is not a time.
function toFrame(seconds) {
  return seconds.trim() === "" ? NaN : clamp(Math.round(Number(seconds) * RATE), 0, LAST_POSSIBLE_FRAME + 1);
}

// readAddress returns what the address holds, and what is wrong with it. The program judges the knobs' values.
function readAddress() {
  const link = { scene: null, frame: 0, actions: [], values: [], faults: [], holdsWork: false };
  for (const [key, text] of new URLSearchParams(location.search)) {
    const colon = text.indexOf(":");
    const frame = toFrame(key === "at" ? text.slice(0, Math.max(colon, 0)) : text);
    if (key === "scene") link.scene = text;
    else if ((key === "t" || key === "at") && Number.isNaN(frame)) link.faults.push(`The link has ${key}="${text}", which is ignored: it is not a time.`);
    else if (key === "t") link.frame = frame;
    else if (key === "at") link.actions.push({ frame, action: text.slice(colon + 1) });
    else if (key === "unset" && text.includes(".")) link.values.push([text, null]);
    else if (key.includes(".")) link.values.push([key, text]);
    link.holdsWork ||= key !== "scene";
  }
  return link;
}

// takeQuery holds all that decides the scene's pictures.
function takeQuery() {
  const values = Object.entries(changes()).map(([key, { value }]) => (value === null ? ["unset", key] : [key, value]));
  const actions = sceneWork().actions.map(({ frame, action }) => ["at", `${toSeconds(frame)}:${action}`]);
  return "?" + new URLSearchParams([["scene", work.scene], ...values, ...actions]);
}

const linkQuery = () => `${takeQuery()}&t=${toSeconds(sceneWork().frame)}`;

function writeAddressNow(method = "replaceState") {
  history[method](null, "", linkQuery());
  work.address = location.search;
  storeWork();
}

// Browsers refuse a page that rewrites its address many times a second.
const writeAddress = coalesce(async () => {
  writeAddressNow();
  await sleep(350);
});

// openAddress takes up the stored work and the link. The address lags behind the work, so
// one that the page wrote itself tells nothing new. Any other is an edit, which can be undone.
function openAddress() {
  const link = readAddress();
  const hadWork = restoreWork({ fromOtherTabs: !link.holdsWork });
  if (hadWork && location.search === work.address) return;
  work.scene = link.scene ?? work.scene ?? program.scenes[0] ?? "";
  if (!link.holdsWork) return;

  const before = takeQuery();
  const replaces = Object.keys(changes()).length + sceneWork().actions.length > 0;
  sceneWork().frame = link.frame;
  record(() => {
    for (const key of Object.keys(changes())) delete changes()[key];
    for (const [key, value] of link.values) tune(key, value);
    sceneWork().actions = link.actions;
  });
  notices.link = link.faults.map((text) => ({ text }));
  if (replaces && takeQuery() !== before) {
    notices.link.push({ text: "This link has replaced the changes that you had here.", buttons: { "Bring them back": undo } });
  }
}
