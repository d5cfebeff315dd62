// The rows of the timeline. Only those in view are on the page, so a scene with thousands costs no more.
//
// A row is { id, kind, name, height, view }, and may have children, a function that returns the rows under it.
// Its view function is given the label and the lane, and returns { draw(row), readout(frame) }.
"use strict";

const toggledRows = new Set(); // the ids of those that are not as they start out, open or folded

const isOpen = (row) => Boolean(row.startsOpen) !== toggledRows.has(row.id);

// listRows flattens the tree. A filter keeps the rows that match, what is under them, and the rows that lead to them.
function listRows(rows, filter, depth = 0) {
  return rows.flatMap((row) => {
    const matches = filter === "" || (row.names?.() ?? [row.name]).some((name) => name.toLowerCase().includes(filter));
    const under = row.children && (!matches || isOpen(row)) ? listRows(row.children(), matches ? "" : filter, depth + 1) : [];
    return matches || under.length > 0 ? [{ ...row, depth, open: under.length > 0 }, ...under] : [];
  });
}

let listedRows = [];

function renderRows() {
  listedRows = listRows([...actionRows(), ...clipRows(), ...curveRows(), ...taskRows()], $("filter").value.trim().toLowerCase());
  let top = 0;
  for (const row of listedRows) {
    row.top = top;
    top += row.height;
  }
  $("rows").style.height = `${top}px`;
  renderRowsInView();
}

function renderRowsInView() {
  const { scrollTop, clientHeight } = $("scroller");
  reconcile($("rows"), listedRows.filter((row) => row.top + row.height > scrollTop - 50 && row.top < scrollTop + clientHeight + 50), rowView);
  renderPlayhead();
}

function rowView(row) {
  const toggle = () => {
    if (!toggledRows.delete(row.id)) toggledRows.add(row.id);
    render();
  };
  const fold = html("button", { className: "fold", onclick: toggle });
  const [name, output] = [html("span", { className: "name" }), html("output", {})];
  const label = html("div", { className: "label" }, fold, name, output);
  const lane = html("div", { className: "lane", onpointerdown: scrub });
  const element = html("div", { className: `row ${row.kind}` }, label, lane);
  element.dataset.id = row.id;
  const inner = row.view({ element, label, lane });
  return {
    element,
    update(newer) {
      row = newer;
      Object.assign(element.style, { top: `${row.top}px`, height: `${row.height}px` });
      label.style.paddingLeft = `${4 + 14 * Math.min(row.depth, 8)}px`;
      Object.assign(fold, { disabled: !row.children, ariaExpanded: String(row.open), ariaLabel: `${row.open ? "Fold" : "Unfold"} ${row.name}` });
      inner.draw(row);
    },
    showFrame(frame) {
      setText(name, (name.title = inner.nameAt?.(frame) ?? row.name));
      setText(output, (output.title = inner.readout(frame)));
    },
  };
}

// penFor clears a canvas that fills its lane, and returns a context whose units are the page's pixels.
function penFor(canvas, height) {
  Object.assign(canvas, { width: (axis.width + 2 * MARGIN) * devicePixelRatio, height: height * devicePixelRatio });
  const pen = canvas.getContext("2d");
  pen.scale(devicePixelRatio, devicePixelRatio);
  return pen;
}

// A watched value has a row with its curve.
function curveRows() {
  return (timeline.curves ?? []).map((curve) => ({ id: `curve ${curve.name}`, kind: "curve", name: curve.name, height: 44, curve, view: curveView }));
}

function curveView({ lane }) {
  const canvas = lane.appendChild(html("canvas", {}));
  let curve;
  return {
    draw(row) {
      curve = row.curve;
      const known = curve.samples.filter((value) => value !== null);
      const [low, high] = [known.reduce((a, b) => Math.min(a, b), Infinity), known.reduce((a, b) => Math.max(a, b), -Infinity)];
      const pen = Object.assign(penFor(canvas, row.height), { strokeStyle: "#5fd6a8", lineWidth: 1.5 });
      curve.samples.forEach((value, i) => {
        if (value === null) return;
        const y = 5 + (row.height - 10) * (high > low ? (high - value) / (high - low) : 0.5);
        pen[(curve.samples[i - 1] ?? null) === null ? "moveTo" : "lineTo"](xOf(curve.from + i), y);
      });
      pen.stroke();
    },
    readout(frame) {
      const value = curve.samples[frame - curve.from];
      return value === null ? "not finite" : value === undefined ? "" : String(rounded(value));
    },
  };
}

$("scroller").onscroll = renderRowsInView;
$("filter").oninput = () => render();
