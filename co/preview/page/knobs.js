// The panel of knobs. A control is built once and then updated, so that a reply does not end a drag.
"use strict";

let knobViews = [];
let knobShape = "";

function showKnobs(knobs) {
  const shape = JSON.stringify([link.scene, knobs.map((k) => [k.key, k.default, k.low, k.high])]);
  if (shape !== knobShape) {
    knobShape = shape;
    knobViews = knobs.map(knobView);
    $("knobs").replaceChildren(...knobViews.map((view) => view.element));
    if (knobs.length === 0) $("knobs").append(html("p", { className: "empty" }, "This scene has no knobs."));
  }
  knobs.forEach((knob, i) => knobViews[i].update(knob));

  const changed = knobs.filter((knob) => knob.value !== knob.default);
  $("go").textContent = changed.map((knob) => knob.go).join("\n");
  $("changes").hidden = changed.length === 0;
  $("reset").disabled = link.tuning.size === 0;
}

function knobView(knob) {
  const set = (value) => {
    if (value === knob.default) link.tuning.delete(knob.key);
    else link.tuning.set(knob.key, value);
    sceneChanged();
  };
  const control = { number: numberControl, duration: durationControl, ease: easeControl, color: colorControl }[knob.kind](knob, set);
  const reset = html("button", { className: "quiet", onclick: () => set(knob.default) }, "Reset");
  const unit = { duration: "ms", ease: "ease" }[knob.kind] ?? "";
  const title = html("span", {}, html("b", {}, knob.name), html("small", {}, unit));
  const element = html("section", { className: "knob" }, html("header", {}, title, reset), control.element);
  element.dataset.key = knob.key;
  return {
    element,
    update(knob) {
      element.classList.toggle("changed", knob.value !== knob.default);
      control.update(knob);
    },
  };
}

function input(type, label, properties, onValue) {
  const element = html("input", { type, ariaLabel: label, ...properties });
  element.oninput = () => element.value !== "" && onValue(element.value);
  return element;
}

// fill leaves alone the input that is being typed in or dragged.
function fill(element, value) {
  if (element !== document.activeElement) element.value = value;
}

function sliderControl(knob, set, slider) {
  const range = input("range", knob.name, slider, set);
  const field = input("number", knob.name, { min: knob.low, max: knob.high, step: "any" }, set);
  return {
    element: html("div", { className: "controls" }, range, field),
    update: (knob) => [range, field].forEach((element) => fill(element, knob.value)),
  };
}

function numberControl(knob, set) {
  const step = 10 ** Math.floor(Math.log10((knob.high - knob.low) / 100 || 1));
  return sliderControl(knob, set, { min: knob.low, max: knob.high, step });
}

function durationControl(knob, set) {
  return sliderControl(knob, set, { min: 0, max: clamp(4 * knob.default, 500, knob.high), step: 5 });
}

function colorControl(knob, set) {
  const send = () => set(rgb.value.slice(1) + Number(alpha.value).toString(16).padStart(2, "0"));
  const rgb = input("color", knob.name, {}, send);
  const alpha = input("range", `${knob.name}: opacity`, { min: 0, max: 255 }, send);
  return {
    element: html("div", { className: "controls" }, rgb, html("span", { className: "empty" }, "opacity"), alpha),
    update(knob) {
      fill(rgb, "#" + knob.value.slice(0, 6));
      fill(alpha, parseInt(knob.value.slice(6), 16));
    },
  };
}

function easeControl(knob, set) {
  const BEZIER = "bezier";
  let points = [0.25, 0.1, 0.25, 1];
  const setPoints = () => set(points.join());

  const menu = html("select", { ariaLabel: knob.name, onchange: () => (menu.value === BEZIER ? setPoints() : set(menu.value)) });
  if (knob.default === "") menu.add(new Option("As written", ""));
  menu.append(new Option("Cubic Bézier", BEZIER), ...program.eases.map((name) => new Option(name)));

  const fields = ["x1", "y1", "x2", "y2"].map((name, i) =>
    input("number", `${knob.name}: ${name}`, { title: name, step: 0.01 }, (value) => {
      points[i] = Number(value);
      setPoints();
    }));
  const fieldGrid = html("div", { className: "points" }, ...fields);

  // The plot's units are the ease's own, with y upward and room for an overshoot.
  const line = svg("polyline", {});
  const arms = [0, 1].map((end) => svg("line", { x1: end, y1: end }));
  const handles = [0, 1].map(() => svg("circle", { r: 0.08 }));
  const grips = svg("g", {}, ...arms, ...handles);
  const plot = svg("g", { transform: "scale(1 -1)" }, svg("rect", { width: 1, height: 1 }), line, grips);
  handles.forEach((handle, end) => onDrag(handle, (event) => {
    const at = new DOMPoint(event.clientX, event.clientY).matrixTransform(plot.getScreenCTM().inverse());
    points.splice(2 * end, 2, ...[clamp(at.x, 0, 1), clamp(at.y, -1, 2)].map((v) => Number(v.toFixed(2))));
    setPoints();
  }));

  return {
    element: html("div", { className: "controls ease" }, svg("svg", { viewBox: "-0.4 -1.4 1.8 1.8" }, plot), html("div", {}, menu, fieldGrid)),
    update(knob) {
      const bezier = knob.value.includes(",");
      if (bezier) points = knob.value.split(",").map(Number);
      menu.value = bezier ? BEZIER : knob.value;
      for (const element of [fieldGrid, grips]) element.toggleAttribute("hidden", !bezier);
      fields.forEach((field, i) => fill(field, points[i]));
      line.setAttribute("points", knob.curve.map((y, i) => `${i / (knob.curve.length - 1)},${y ?? 0}`).join(" "));
      for (const end of [0, 1]) {
        const [x, y] = points.slice(2 * end);
        setAttributes(arms[end], { x2: x, y2: y });
        setAttributes(handles[end], { cx: x, cy: clamp(y, -0.35, 1.35) });
      }
    },
  };
}
