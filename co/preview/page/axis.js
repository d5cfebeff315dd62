// The timeline's axis of time: its ruler, zooming and panning, and the lines that run down it.
"use strict";

const MARGIN = 10; // pixels at each end of a lane, so that a key at 0 can be grabbed
const FEWEST_FRAMES = 10;

// The frames in view. Unless it is zoomed, that is all of them.
const axis = { from: 0, span: 1, width: 1, zoomed: false };

const xOf = (frame) => MARGIN + ((frame - axis.from) / axis.span) * axis.width;
const frameAtX = (x) => axis.from + ((x - MARGIN) / axis.width) * axis.span;
const frameUnder = (event) => frameAtX(event.clientX - $("scrubber").getBoundingClientRect().left);
const wholeSpan = () => Math.max(farthestFrame(), ...sceneWork().actions.map(({ frame }) => Math.min(frame, LAST_POSSIBLE_FRAME)), 1);

function fitAxis() {
  axis.width = Math.max($("scrubber").clientWidth - 2 * MARGIN, 1);
  if ($("rows").contains(press?.target ?? null)) return; // the scale holds still under a drag
  axis.zoomed &&= axis.span < wholeSpan();
  if (!axis.zoomed) axis.span = wholeSpan();
  axis.from = clamp(axis.from, 0, wholeSpan() - axis.span);
}

function zoom(factor, around = playhead()) {
  const span = clamp(axis.span / factor, Math.min(FEWEST_FRAMES, wholeSpan()), wholeSpan());
  Object.assign(axis, { from: around - ((around - axis.from) * span) / axis.span, span, zoomed: true });
  render();
}

function revealPlayhead() {
  if (playhead() >= axis.from && playhead() <= axis.from + axis.span) return;
  axis.from = playhead() - (playhead() < axis.from && !press ? axis.span * 0.9 : press && playhead() > axis.from ? axis.span : 0);
  render();
}

function renderAxis() {
  const gap = [1, 3, 6, 15, 30, 60, 120, 300, 600, 1800, 3600, 7200].find((frames) => (frames / axis.span) * axis.width >= 56) ?? 18000;
  const marks = [];
  for (let frame = Math.ceil(axis.from / gap) * gap; frame <= axis.from + axis.span; frame += gap) marks.push({ id: frame });
  reconcile($("marks"), marks, ({ id: frame }) => {
    const element = html("span", {}, `${toSeconds(frame)}s`);
    return { element, update: () => (element.style.left = `${xOf(frame)}px`) };
  });

  $("past-end").style.left = `${xOf(lastFrame())}px`;
  $("past-end").hidden = wholeSpan() <= lastFrame();
  $("failure").hidden = !failure();
  $("failure").style.left = `${xOf(failure()?.frame ?? 0)}px`;

  const pan = $("pan");
  pan.firstChild.style.width = `${(100 * wholeSpan()) / axis.span}%`;
  pan.scrollLeft = (axis.from / wholeSpan()) * pan.scrollWidth;
  pan.placedAt = pan.scrollLeft;
}

// renderPlayhead is all that changes from frame to frame, so it touches only the rows in view.
function renderPlayhead() {
  const frame = playhead();
  $("playhead").style.translate = `${xOf(frame)}px`;
  Object.assign($("scrubber"), { ariaValueNow: frame, ariaValueMax: lastFrame() });
  const padded = String(frame).padEnd(String(lastFrame()).length);
  setText($("time"), `${(frame / RATE).toFixed(2)} / ${(lastFrame() / RATE).toFixed(2)} s  frame ${padded}`);
  for (const view of $("rows").views?.values() ?? []) view.showFrame(frame);
}

function scrub(down) {
  const follow = (event) => scrubTo(Math.round(frameUnder(event)));
  if (down.button === 0) follow(down);
  followDrag(down, follow);
}

$("scrubber").onpointerdown = scrub;
$("zoom-in").onclick = () => zoom(2);
$("zoom-out").onclick = () => zoom(1 / 2);
$("zoom-fit").onclick = () => zoom(0);

$("pan").onscroll = () => {
  if ($("pan").scrollLeft === $("pan").placedAt) return;
  axis.from = ($("pan").scrollLeft / $("pan").scrollWidth) * wholeSpan();
  render();
};

$("timeline").addEventListener("wheel", (event) => {
  const sideways = event.shiftKey ? event.deltaX || event.deltaY : Math.abs(event.deltaX) > Math.abs(event.deltaY) ? event.deltaX : 0;
  if (event.ctrlKey || event.metaKey) {
    zoom(2 ** (-event.deltaY / 240), frameUnder(event));
  } else if (sideways) {
    axis.from += (sideways / axis.width) * axis.span;
    render();
  } else {
    return;
  }
  event.preventDefault();
}, { passive: false });

$("grip").onpointerdown = (down) => {
  const height = $("timeline").offsetHeight;
  followDrag(down, (event) => ($("timeline").style.height = `${clamp(height + down.clientY - event.clientY, 90, 0.75 * innerHeight)}px`));
};
