// The timeline: a ruler, the placed actions, a curve for each watched value and a bar for each task.
"use strict";

let lastFrame = 0;
let readouts = []; // each shows its row's state at a frame

const fraction = (frame) => clamp(frame / Math.max(lastFrame, 1), 0, 1);
const percent = (frame) => `${100 * fraction(frame)}%`;

function showTimeline(timeline) {
  lastFrame = timeline.last ?? 0;
  readouts = [];
  $("scrubber").max = lastFrame;
  $("marks").replaceChildren(...rulerMarks());
  showActions(timeline.actions ?? []);
  $("rows").replaceChildren(
    ...[...new Set([...(timeline.actions ?? []), ...link.cues.map((cue) => cue.action)])].map(cueRow),
    ...(timeline.curves ?? []).map(curveRow),
    ...(timeline.bars ?? []).map(barRow));
}

function showPlayhead() {
  $("scrubber").value = link.frame;
  $("rows").style.setProperty("--playhead", fraction(link.frame));
  const frame = String(link.frame).padEnd(String(lastFrame).length);
  $("time").value = `${(link.frame / RATE).toFixed(2)} / ${(lastFrame / RATE).toFixed(2)} s  frame ${frame}`;
  for (const show of readouts) show(link.frame);
}

function rulerMarks() {
  const gap = [3, 6, 15, 30, 60, 120, 300, 600, 1800, 3600].find((frames) => lastFrame / frames <= 10);
  const marks = [];
  for (let frame = 0; frame < lastFrame * 0.97; frame += gap) {
    marks.push(html("span", {}, `${toSeconds(frame)}s`));
    marks.at(-1).style.left = percent(frame);
  }
  return marks;
}

function row(kind, name, readout, ...content) {
  const output = html("output", {});
  readouts.push((frame) => (output.value = output.title = readout(frame)));
  const lane = html("div", { className: "lane" }, ...content);
  onDrag(lane, (event) => scrubTo(Math.round((lastFrame * (event.clientX - lane.getBoundingClientRect().left)) / lane.clientWidth)));
  return html("div", { className: `row ${kind}` }, html("div", { className: "label" }, html("span", { title: name }, name), output), lane);
}

function barRow(bar) {
  const blocks = bar.spans.map((span) => {
    const block = html("div", { className: "span", title: span.wait });
    block.style.left = percent(span.from);
    block.style.width = `${100 * (fraction(span.to) - fraction(span.from))}%`;
    return block;
  });
  let lit;
  return row("task", bar.name, (frame) => {
    const i = bar.spans.findIndex((span) => span.from <= frame && frame < span.to);
    lit?.classList.remove("now");
    lit = blocks[i];
    lit?.classList.add("now");
    return bar.spans[i]?.wait ?? (frame < bar.spans[0].from ? "" : "done");
  }, ...blocks);
}

function curveRow({ name, from, samples }) {
  const known = samples.filter((value) => value !== null);
  const low = known.reduce((a, b) => Math.min(a, b), Infinity);
  const high = known.reduce((a, b) => Math.max(a, b), -Infinity);
  const y = (value) => (high > low ? (high - value) / (high - low) : 0.5);
  const d = samples.map((value, i) =>
    value === null ? "" : `${(samples[i - 1] ?? null) === null ? "M" : "L"}${fraction(from + i)} ${y(value)}`).join("");
  const readout = (frame) => {
    const value = samples[frame - from];
    return value === null ? "not finite" : String(value === undefined ? "" : Number(value.toFixed(3)));
  };
  return row("curve", name, readout, svg("svg", { viewBox: "0 0 1 1", preserveAspectRatio: "none" }, svg("path", { d })));
}

// showActions keeps the buttons if it can, since replacing one in the middle of a click loses the click.
function showActions(actions) {
  const shape = JSON.stringify(actions);
  if ($("actions").dataset.shape === shape) return;
  $("actions").dataset.shape = shape;
  $("actions").replaceChildren(...actions.map(actionButton));
}

function actionButton(action) {
  const place = () => {
    link.cues.push({ frame: link.frame, action });
    sceneChanged();
  };
  return html("button", { title: `Place "${action}" at the playhead`, onclick: place }, `+ ${action}`);
}

function cueRow(action) {
  const cues = link.cues.filter((cue) => cue.action === action);
  return row("cues", action, () => (cues.length > 0 ? "drag to move" : "place with +"), ...cues.map(cueMarker));
}

function cueMarker(cue) {
  const remove = () => {
    link.cues = link.cues.filter((other) => other !== cue);
    sceneChanged();
  };
  const marker = html("div", { className: "cue", title: cue.action }, html("span", {}, cue.action),
    html("button", { className: "quiet", ariaLabel: `Remove ${cue.action}`, onclick: remove }, "×"));
  const place = () => {
    marker.style.left = percent(cue.frame);
    marker.classList.toggle("late", fraction(cue.frame) > 0.85);
  };
  place();
  const start = cue.frame;
  onDrag(marker, (event, down) => {
    cue.frame = clamp(start + Math.round((lastFrame * (event.clientX - down.clientX)) / marker.parentElement.clientWidth), 0, lastFrame);
    place();
    loadFrame();
  }, sceneChanged);
  return marker;
}
