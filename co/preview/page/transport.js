// Playing, stepping and scrubbing, by button and by key.
"use strict";

let playback = 0; // the pending animation frame, while playing

const looping = () => $("loop").ariaPressed === "true";

function moveTo(frame) {
  link.frame = clamp(frame, 0, lastFrame);
  showPlayhead();
  loadFrame();
}

function scrubTo(frame) {
  pause();
  moveTo(frame);
  writeAddress();
}

function pause() {
  cancelAnimationFrame(playback);
  playback = 0;
  $("play").textContent = "Play";
}

function togglePlay() {
  if (playback) return scrubTo(link.frame);
  $("play").textContent = "Pause";
  let position = link.frame < lastFrame ? link.frame : 0;
  let before;
  playback = requestAnimationFrame(function advance(now) {
    position += ((now - (before ?? now)) / 1000) * RATE * $("speed").value;
    before = now;
    if (position >= lastFrame && !looping()) return scrubTo(lastFrame);
    position %= lastFrame + 1;
    if (Math.floor(position) !== link.frame) moveTo(Math.floor(position));
    playback = requestAnimationFrame(advance);
  });
}

$("play").onclick = togglePlay;
$("home").onclick = () => scrubTo(0);
$("back").onclick = () => scrubTo(link.frame - 1);
$("forward").onclick = () => scrubTo(link.frame + 1);
$("loop").onclick = () => ($("loop").ariaPressed = String(!looping()));
$("scrubber").oninput = () => scrubTo($("scrubber").valueAsNumber);

addEventListener("keydown", (event) => {
  const inControl = event.target.matches("input:not(#scrubber), select");
  if (event.ctrlKey || event.metaKey || event.altKey || (inControl && event.key !== " ")) return;
  const stride = event.shiftKey ? 10 : 1;
  const act = {
    " ": () => event.repeat || togglePlay(),
    ArrowLeft: () => scrubTo(link.frame - stride),
    ArrowRight: () => scrubTo(link.frame + stride),
    Home: () => scrubTo(0),
    End: () => scrubTo(lastFrame),
  }[event.key];
  if (!act) return;
  event.preventDefault();
  act();
});
// Or the space bar would also press the button that has the focus.
addEventListener("keyup", (event) => event.key === " " && event.preventDefault());
