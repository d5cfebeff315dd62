// Talks to the program.
"use strict";

let program = { run: null, scenes: [], running: false };
let timeline = {}; // of the open scene; empty until it has come
let sceneRequests = new AbortController();

// An edition is all that the program's answers depend on.
const edition = () => `${program.run} ${file.version} ${takeQuery()}`;

// ask returns the body of the program's answer, or null if the request was dropped or the program has gone.
// It throws the program's own words if it refuses.
async function ask(query, read, options = {}) {
  let response, body;
  try {
    response = await fetch(query, options);
    if ((response.headers.get("Coframe-Run") ?? program.run) !== program.run) throw new Error("restarted since the last poll");
    body = await (response.ok ? read(response) : response.text());
  } catch {
    if (!options.signal?.aborted) program.running = false; // so watchProgram loads all afresh when it is back
    return null;
  }
  if (options.signal?.aborted) return null;
  if (!response.ok) throw new Error(body.trim());
  return body;
}

const askJSON = (query, options) => ask(query, (response) => response.json(), options);

const loadTimeline = coalesce(async () => {
  const [asked, run] = [edition(), program.run];
  if (timeline.edition === asked || !program.scenes.includes(work.scene)) return;
  const tuned = { ...file.values, ...Object.fromEntries(Object.entries(changes()).map(([key, { value }]) => [key, value])) };
  const reply = await askJSON(`${takeQuery()}&get=timeline`, { signal: sceneRequests.signal })
    .catch((refusal) => ({ error: refusal.message, failedAt: 0, last: 0, broken: true }));
  if (!reply) return;
  for (const knob of reply.knobs ?? []) knob.tuned = tuned[knob.key] ?? null;
  // The next restart may mend a failure, so until then the ruler keeps its length and the playhead its place.
  const last = reply.error ? Math.max(reply.last, timeline.last ?? 0, sceneWork().frame) : reply.last;
  timeline = { ...reply, last, run, edition: asked };
  render();
  loadPictures();
});

// watchProgram notices a restart, a change to the file, and a scene that blocks.
async function watchProgram() {
  const status = await askJSON("?get=scenes", { signal: AbortSignal.timeout(5000) }).catch(() => null);
  if (status && (!program.running || status.run !== program.run)) await connect(status).catch(() => {});
  else if (status && status.sheet !== file.version) await loadFile().catch(() => {});
  program.running &&= status !== null;

  notices.connection = [];
  if (!program.running) {
    notices.connection = [{ text: "The program is not running. Your work is kept, and this page will go on when it is back." }];
  } else if (status.stuck) {
    notices.connection = [{ text: `The scene "${status.stuck}" is not answering. Its code blocks, or loops without waiting. Mend it, and restart the program.` }];
  }
  render();
  setTimeout(watchProgram, 400);
}

async function connect(status) {
  const [eases, sheet] = await Promise.all([askJSON("?get=eases"), askJSON("?get=sheet")]);
  if (!eases || !sheet) return;
  const isOtherWork = program.run === null || sheet.path !== file.path;
  program = { run: status.run, scenes: status.scenes ?? [], running: true };
  namedEases = new Map(eases.map(({ name, curve }) => [name, curve]));
  file = sheet;
  if (isOtherWork) openAddress();
  followRenames();
  takeFile(sheet);
}
