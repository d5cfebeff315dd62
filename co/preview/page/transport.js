// Playing, stepping and scrubbing.
"use strict";

let playback = 0; // the pending animation frame, while playing

const isPlaying = () => playback !== 0;
const looping = () => $("loop").ariaPressed === "true";
const speed = () => Number($("speed").value);
const lastFrame = () => timeline.last ?? 0;

// farthestFrame leaves room after the end for a new key, which may then make the scene longer.
function farthestFrame() {
  if (tracks().length === 0) return lastFrame();
  const keyFrames = tracks().flatMap((track) => keysOf(track).slice(-1).map((key) => Math.ceil(frameOf(track, key.at))));
  return Math.min(Math.max(lastFrame(), ...keyFrames) + (lastFrame() < RATE ? RATE : RATE / 2), LAST_POSSIBLE_FRAME);
}

// The stored frame is never cut down to fit, so the playhead goes back there when a scene that was shortened grows again.
const playhead = () => (timeline.last === undefined ? sceneWork().frame : Math.min(sceneWork().frame, farthestFrame()));

// There is nothing to move through if the scene has not loaded, or fails at once.
const canMove = () => program.running && timeline.run === program.run && !timeline.broken;

function moveTo(frame) {
  sceneWork().frame = clamp(frame, 0, farthestFrame());
  storeWork();
  writeAddress();
  revealPlayhead();
  renderPlayhead();
  loadPictures();
}

function scrubTo(frame) {
  pause();
  if (canMove()) moveTo(frame);
}

function pause() {
  cancelAnimationFrame(playback);
  playback = 0;
  $("play").textContent = "Play";
}

function togglePlay() {
  if (isPlaying()) return scrubTo(playhead());
  if (!canMove()) return;
  $("play").textContent = "Pause";
  let position = playhead() < lastFrame() ? playhead() : 0; // runs in real time, and the playhead follows it
  let before;
  playback = requestAnimationFrame(function advance(now) {
    playback = requestAnimationFrame(advance);
    position += (Math.min(now - (before ?? now), 250) / 1000) * RATE * speed();
    before = now;
    if (!canMove()) return;
    if (playhead() >= lastFrame() && !looping()) return scrubTo(lastFrame());
    if (playhead() >= lastFrame() && position >= lastFrame() + 1) {
      position %= lastFrame() + 1;
      return moveTo(0);
    }
    position = catchUp(position);
  });
  moveTo(position);
}

// catchUp moves the playhead toward position, but only to a frame that has its picture.
// It returns the position, held back if the pictures are late.
function catchUp(position) {
  let frame = playhead();
  if (!pictures.cache.has(frame)) return Math.min(position, frame + RATE / 4); // an edit has just emptied the cache
  let next = pictureAfter(frame);
  for (; next <= position; next = pictureAfter(frame)) frame = next;
  if (frame !== playhead()) moveTo(frame);
  return next === undefined && frame < lastFrame() ? Math.min(position, frame + playingRun().stride) : position;
}

$("play").onclick = togglePlay;
$("home").onclick = () => scrubTo(0);
$("back").onclick = () => scrubTo(playhead() - 1);
$("forward").onclick = () => scrubTo(playhead() + 1);
$("loop").onclick = () => ($("loop").ariaPressed = String(!looping()));
