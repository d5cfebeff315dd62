// Talks to the program, and puts what it says on the page.
"use strict";

let program = { run: null, scenes: [], eases: [] };
let requests = new AbortController(); // those for the open scene

// Each source of trouble clears only its own message.
const notices = { connection: [], scene: [], timeline: [] };
const errors = { timeline: "", frame: "", gif: "" };

function showTrouble() {
  $("notices").replaceChildren(...Object.values(notices).flat().map((text) => html("p", {}, text)));
  const error = Object.values(errors).find(Boolean) ?? "";
  if ($("error").textContent !== error) $("error").textContent = error;
  $("error").hidden = !error;
}

// ask passes the body of the program's answer to use, unless another scene has been opened meanwhile.
async function ask(what, read, use) {
  const { signal } = requests;
  let response, body;
  try {
    response = await fetch(`${linkQuery()}&get=${what}`, { signal });
    body = await (response.ok ? read(response) : response.text());
  } catch {
    if (!signal.aborted) program.run = null; // so watchProgram loads all afresh when it is back
    return;
  }
  if (signal.aborted) return;
  errors[what] = response.ok ? "" : body;
  use(response.ok ? body : null);
  showTrouble();
}

const loadFrame = coalesce(() =>
  ask("frame", async (response) => createImageBitmap(await response.blob()), (picture) => {
    if (!picture) return;
    const canvas = Object.assign($("picture"), { width: picture.width, height: picture.height });
    canvas.getContext("2d").drawImage(picture, 0, 0);
    picture.close();
  }));

const loadTimeline = coalesce(() =>
  ask("timeline", (response) => response.json(), (timeline) => {
    errors.timeline ||= timeline?.error;
    notices.timeline = timeline?.notices ?? [];
    showKnobs(timeline?.knobs ?? []);
    showTimeline(timeline ?? {});
    // A failure may be mended by the next restart, so it does not move the playhead.
    if (!errors.timeline && link.frame > lastFrame) moveTo(lastFrame);
    showPlayhead();
    writeAddress();
  }));

function sceneChanged() {
  errors.gif = "";
  loadFrame();
  loadTimeline();
}

function openScene() {
  requests.abort();
  requests = new AbortController();
  notices.scene = [];
  if (program.scenes.length === 0) {
    notices.scene = ["There are no scenes. Pass some to preview.Handler."];
    return;
  }
  if (!program.scenes.includes(link.scene)) {
    if (link.scene !== null) notices.scene = [`There is no scene "${link.scene}". This is the first one.`];
    startAfresh(program.scenes[0]);
  }
  document.title = `${link.scene} · coframe preview`;
  $("scenes").replaceChildren(...program.scenes.map(sceneLink));
  sceneChanged();
}

function startAfresh(scene) {
  Object.assign(link, { scene, frame: 0, tuning: new Map(), cues: [] });
  $("picture").width = 0;
}

function sceneLink(scene) {
  const open = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    if (scene === link.scene) return;
    history.replaceState(null, "", linkQuery()); // so that Back returns to the tuning
    pause();
    startAfresh(scene);
    history.pushState(null, "", linkQuery());
    openScene();
  };
  return html("a", { href: "?" + new URLSearchParams({ scene }), ariaCurrent: String(scene === link.scene), onclick: open }, scene);
}

async function watchProgram() {
  try {
    const now = await (await fetch("?get=scenes")).json();
    notices.connection = [];
    if (now.run !== program.run) {
      program = { ...now, scenes: now.scenes ?? [] };
      openScene();
    }
  } catch {
    notices.connection = ["The program is not running. This page will go on when it is back."];
  }
  showTrouble();
  setTimeout(watchProgram, 500);
}

$("gif").onclick = async () => {
  Object.assign($("gif"), { disabled: true, textContent: "Recording…" });
  await ask("gif", (response) => response.blob(), (film) => {
    if (!film) return;
    const href = URL.createObjectURL(film);
    html("a", { href, download: `${link.scene}.gif` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  });
  Object.assign($("gif"), { disabled: false, textContent: "Download GIF" });
};

$("reset").onclick = () => {
  link.tuning.clear();
  sceneChanged();
};
copyOnClick($("copy-go"), () => $("go").textContent);
copyOnClick($("copy-link"), () => new URL(linkQuery(), location).href);

addEventListener("popstate", () => {
  pause();
  readAddress();
  openScene();
});
readAddress();
watchProgram();
