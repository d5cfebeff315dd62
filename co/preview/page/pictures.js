// Fetches the scene's pictures, and shows the one at the playhead.
//
// The program replays from 0 for every request. So the page asks for runs of frames, and keeps them.
"use strict";

const CACHE_BYTES = 300e6;
const NEIGHBOURS = 12; // the frames on each side of a resting playhead that are fetched, so that a step is instant

const pictures = {
  edition: null,
  cache: new Map(), // from a frame to its PNG file, or to the text of its failure
  failure: null, // the earliest that has been met
  fetching: null, // the request for a run of several
  seekingMs: 0, // how long the program took to reach a run's first frame
  pictureMs: 10, // and then for each picture
  shown: null,
};

// forgetPictures is called when the edition may have changed.
function forgetPictures() {
  if (pictures.edition === edition()) return;
  pictures.fetching?.abort();
  Object.assign(pictures, { edition: edition(), cache: new Map(), failure: null });
}

// playingRun sizes a run so that the program makes it in less time than it takes to play.
function playingRun() {
  const playMs = clamp(6 * pictures.seekingMs, 300, 3000);
  const frames = Math.max((playMs / 1000) * RATE * speed(), 2);
  const affordable = Math.max((0.85 * playMs - pictures.seekingMs) / pictures.pictureMs, 1);
  const stride = Math.ceil(frames / affordable);
  return { frames, stride, count: Math.ceil(frames / stride) };
}

// pictureAfter returns the next frame that playing can show, or undefined if that is yet to be fetched.
function pictureAfter(frame) {
  const reach = Math.min(frame + 2 * playingRun().stride + 1, lastFrame());
  for (let next = frame + 1; next <= reach; next++) if (pictures.cache.has(next)) return next;
}

// nextRun returns the frames to ask for, or null if there are none.
function nextRun() {
  const at = playhead();
  if (!pictures.cache.has(at)) return { from: at, count: 1, stride: 1 };
  if (!isPlaying()) {
    const missing = (reach) => Array.from({ length: 2 * reach + 1 }, (_, i) => at - reach + i)
      .filter((frame) => frame >= 0 && frame <= farthestFrame() && !pictures.cache.has(frame));
    const wanted = missing(NEIGHBOURS);
    return missing(NEIGHBOURS / 2).length === 0 ? null : { from: wanted[0], count: wanted.at(-1) - wanted[0] + 1, stride: 1, idle: true };
  }
  const { frames, stride, count } = playingRun();
  for (let frame = at, ahead = 0; ahead < 1.5 * frames; ) {
    if (frame >= lastFrame() && !looping()) return null;
    const next = frame >= lastFrame() ? 0 : pictureAfter(frame);
    if (!pictures.cache.has(next)) {
      const from = next ?? Math.min(frame + stride, lastFrame());
      return { from, stride, count: Math.min(count, Math.floor((lastFrame() - from) / stride) + 1) };
    }
    ahead += Math.max(next - frame, 1);
    frame = next;
  }
  return null;
}

const fetchPictures = coalesce(async () => {
  if (!program.running || !program.scenes.includes(work.scene) || timeline.last === undefined) return;
  const run = nextRun();
  if (!run) return;
  // A single picture is never dropped for a newer edit, or a drag would show none until it rested.
  const request = (pictures.fetching = run.count > 1 || run.idle ? new AbortController() : null);
  const signal = request ? AbortSignal.any([request.signal, sceneRequests.signal]) : sceneRequests.signal;
  if (request) request.idle = run.idle;
  if (run.idle) await Promise.race([sleep(200), new Promise((done) => (signal.onabort = done))]);

  const { edition: asked, cache } = pictures;
  const began = performance.now();
  const query = `${takeQuery()}&get=frames&t=${run.from / RATE}&count=${run.count}&stride=${run.stride}`;
  const form = await ask(query, (response) => response.formData(), { signal })
    .catch((refusal) => new Map([[String(run.from), refusal.message]]));
  pictures.fetching = null;
  if (form) {
    const stills = [...form].filter(([name]) => name !== "seeking").map(([name, still]) => [Number(name), still]);
    for (const [frame, still] of stills) cache.set(frame, still);
    pictures.seekingMs = Number(form.get("seeking") ?? 0);
    if (stills.length > 2) pictures.pictureMs = (performance.now() - began - pictures.seekingMs) / stills.length;
    if (asked === pictures.edition) takeStills(stills);
    else if (run.from === playhead()) await paint(cache.get(run.from)); // one edit behind is better than none
  }
  if (program.running) loadPictures();
});

function takeStills(stills) {
  const [frame, message] = stills.find(([, still]) => typeof still === "string") ?? [];
  if (frame < (pictures.failure?.frame ?? Infinity)) {
    pictures.failure = { frame, message };
    render();
  }
  const room = Math.max(Math.floor(CACHE_BYTES / (stills[0][1].size ?? 1)), 4 * stills.length);
  const distance = (other) => (other >= playhead() ? other - playhead() : 2 * (playhead() - other));
  const farthestFirst = pictures.cache.size > room ? [...pictures.cache.keys()].sort((a, b) => distance(b) - distance(a)) : [];
  const isNew = new Set(stills.map(([other]) => other));
  for (const other of farthestFirst.filter((old) => !isNew.has(old)).slice(0, pictures.cache.size - room)) pictures.cache.delete(other);
}

// paint clears the canvas if it is given no picture.
async function paint(still) {
  const { signal } = sceneRequests;
  const canvas = $("picture");
  const picture = still instanceof Blob ? await createImageBitmap(still).catch(() => null) : null;
  if (signal.aborted) return;
  pictures.shown = still;
  if (picture && (canvas.width !== picture.width || canvas.height !== picture.height)) {
    Object.assign(canvas, { width: picture.width, height: picture.height });
  }
  const pen = canvas.getContext("2d");
  pen.clearRect(0, 0, canvas.width, canvas.height);
  if (picture) pen.drawImage(picture, 0, 0);
  picture?.close();
}

const showPicture = coalesce(async () => {
  const frame = playhead();
  const still = pictures.cache.get(frame);
  if (still !== undefined && still !== pictures.shown) {
    await paint(still);
    $("picture").dataset.frame = frame;
  }
  // The style sheet fades a picture that stays out of date.
  $("picture").classList.toggle("stale", pictures.cache.get(playhead()) !== pictures.shown);
});

// loadPictures is called whenever the playhead, the edition or the cache has changed.
function loadPictures() {
  if (!pictures.cache.has(playhead()) || (isPlaying() && pictures.fetching?.idle)) pictures.fetching?.abort();
  showPicture();
  fetchPictures();
}
