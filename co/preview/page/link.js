// What the viewer has chosen, and its form in the address. link.go reads the same form.
"use strict";

const RATE = 60;

const link = { scene: null, frame: 0, tuning: new Map(), cues: [] };

const toFrame = (seconds) => Math.max(Math.round(Number(seconds) * RATE), 0) || 0;
const toSeconds = (frame) => String(Number((frame / RATE).toFixed(3)));

function readAddress() {
  const query = new URLSearchParams(location.search);
  link.scene = query.get("scene");
  link.frame = toFrame(query.get("t"));
  link.tuning = new Map([...query].filter(([key]) => key.includes(".")));
  link.cues = query.getAll("at").map((text) => {
    const colon = text.indexOf(":");
    return { frame: toFrame(text.slice(0, colon)), action: text.slice(colon + 1) };
  });
}

function linkQuery() {
  const cues = link.cues.map((cue) => ["at", `${toSeconds(cue.frame)}:${cue.action}`]);
  return "?" + new URLSearchParams([["scene", link.scene], ...link.tuning, ...cues, ["t", toSeconds(link.frame)]]);
}

// Browsers refuse a page that rewrites its address many times a second.
const writeAddress = coalesce(async () => {
  history.replaceState(null, "", linkQuery());
  await new Promise((done) => setTimeout(done, 350));
});
