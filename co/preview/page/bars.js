// The rows for tasks, and under them for their branches and named steps. activity.go says what a bar holds.
"use strict";

const SHORT_LIVED = 1 / 5; // of the scene

function taskRows() {
  if (!timeline.activity?.bars) return [];
  timeline.taskRows ??= packBars(growTree(timeline.activity.bars), "task");
  return timeline.taskRows;
}

// growTree gives each bar its children, and returns the tasks.
function growTree(bars) {
  for (const bar of bars) Object.assign(bar, { children: [], spans: bar.spans ?? [] });
  for (const bar of bars) bars[bar.parent]?.children.push(bar);
  return bars.filter((bar) => bar.parent < 0);
}

// packBars puts bars that do not overlap in one row if they have the same name, or are both short-lived tasks.
function packBars(bars, path) {
  const rowsByKin = new Map();
  const rows = [];
  for (const bar of bars) {
    const kin = bar.parent < 0 && bar.to - bar.from < SHORT_LIVED * lastFrame() ? "" : `:${bar.name}`;
    if (!rowsByKin.has(kin)) rowsByKin.set(kin, []);
    const kinRows = rowsByKin.get(kin);
    let row = kinRows.find((other) => other.bars.at(-1).to <= bar.from && other.bars.at(-1).from < bar.from);
    if (!row) {
      row = { id: `${path}/${kin}#${kinRows.length}`, kind: "task", name: bar.name, height: 24, bars: [], view: barView };
      kinRows.push(row);
      rows.push(row);
    }
    row.bars.push(bar);
  }
  for (const row of rows) {
    let children, names;
    row.names = () => (names ??= [...new Set(row.bars.flatMap((bar) => [bar.name, ...bar.spans.map(waitOf)]))]);
    if (row.bars.some((bar) => bar.children.length > 0)) {
      row.children = () => (children ??= packBars(row.bars.flatMap((bar) => bar.children), row.id));
      row.startsOpen = rows.length <= 3 && bars[0].parent < 0;
    }
  }
  return rows;
}

const waitOf = (span) => timeline.activity.waits[span[2]];

// barAt returns the last bar of the row to have begun.
const barAt = (row, frame) => row.bars.findLast((bar) => bar.from <= frame);

function stateAt(row, frame) {
  const bar = barAt(row, frame);
  if (!bar) return "";
  if (frame >= bar.to) return bar.end;
  const span = bar.spans.find(([from, to]) => from <= frame && frame < to);
  return span ? waitOf(span) : "running";
}

function barView({ lane }) {
  const canvas = lane.appendChild(html("canvas", {}));
  let row;
  lane.onpointermove = (event) => {
    const frame = Math.floor(frameUnder(event));
    lane.title = barAt(row, frame) ? `${barAt(row, frame).name}: ${stateAt(row, frame)}` : "";
  };
  return {
    draw(newer) {
      row = newer;
      const pen = Object.assign(penFor(canvas, row.height), { font: "11px system-ui, sans-serif", textBaseline: "middle" });
      for (const bar of row.bars) drawBar(pen, bar, row);
    },
    nameAt: (frame) => (barAt(row, frame) ?? row.bars[0]).name,
    readout: (frame) => stateAt(row, frame),
  };
}

function drawBar(pen, bar, row) {
  const shades = bar.parent < 0 ? ["#46609f", "#5677c4"] : ["#3d4a73", "#4a5a8c"];
  const block = (from, to, color) => {
    pen.fillStyle = color;
    pen.fillRect(from, 4, Math.max(to - from - 1, 1), row.height - 8);
  };
  if (bar.spans.length === 0) block(xOf(bar.from), xOf(bar.to), shades[0]);
  bar.spans.forEach((span, i) => {
    const [left, right] = [Math.max(xOf(span[0]), 0), Math.min(xOf(span[1]), axis.width + 2 * MARGIN)];
    if (right < left) return;
    block(left, right, shades[i % 2]);
    if (right - left < 40) return;
    pen.save();
    pen.beginPath();
    pen.rect(left, 0, right - left - 4, row.height);
    pen.clip();
    pen.fillStyle = "#dfe6fb";
    pen.fillText(waitOf(span), left + 5, row.height / 2);
    pen.restore();
  });
  if (bar.end === "failed") block(xOf(bar.to) - 2, xOf(bar.to) + 3, "#ff6b7a");
}
