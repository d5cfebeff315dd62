// The controls for one value. Each takes set, which it calls with a link's text, and has an update for such a text.
"use strict";

// numberBox applies what is typed only when it is finished, and then always shows the value that is in use.
function numberBox(label, limits, set) {
  const box = html("input", { type: "number", ariaLabel: label, step: "any" });
  let inUse = "";
  const settle = () => {
    const [wasTyping, typed] = [box.typing, box.valueAsNumber];
    box.typing = false;
    if (wasTyping && Number.isFinite(typed)) set(clamp(typed, limits().low ?? -Infinity, limits().high ?? Infinity));
    box.value = inUse;
  };
  box.oninput = () => (box.typing = true);
  box.onchange = () => {
    box.typing = true;
    settle();
  };
  box.onblur = box.settle = settle;
  box.onkeydown = (event) => {
    if (event.key === "Escape") box.typing = false;
    if (event.key === "Escape" || event.key === "Enter") settle();
  };
  return {
    element: box,
    update(text) {
      inUse = String(text);
      if (!box.typing && box.value !== inUse) box.value = inUse;
    },
  };
}

// slider leaves its thumb, and its range, to the viewer while it is dragged.
function slider(label, set) {
  const range = html("input", { type: "range", ariaLabel: label, oninput: () => set(range.valueAsNumber) });
  return {
    element: range,
    update(value, scale) {
      if (press?.target !== range) Object.assign(range, scale, { value });
    },
  };
}

// sliderControl is given functions for the limits of the value, and for the scale of its slider.
function sliderControl(label, limits, scale, set) {
  const setNumber = (value) => set(String(value));
  const [range, box] = [slider(label, setNumber), numberBox(label, limits, setNumber)];
  return {
    element: html("div", { className: "controls" }, range.element, box.element),
    update(text) {
      range.update(text, scale(Number(text)));
      box.update(text);
    },
  };
}

function colorControl(label, set) {
  let hex = "000000ff";
  let picking = {}; // all that is tried while the picker is open is one gesture
  const rgb = html("input", { type: "color", ariaLabel: label, onchange: () => (picking = {}) });
  rgb.oninput = () => set(rgb.value.slice(1) + hex.slice(6), picking);
  const box = html("input", { type: "text", className: "hex", ariaLabel: `${label}: hex`, spellcheck: false, oninput: () => (box.typing = true) });
  box.onchange = box.onblur = box.settle = () => {
    const digits = box.value.trim().replace("#", "").toLowerCase();
    const isColor = box.typing && /^[0-9a-f]{6}([0-9a-f]{2})?$/.test(digits);
    box.typing = false;
    if (isColor) set(digits.padEnd(8, "f"));
    box.value = `#${hex}`;
  };
  const alpha = slider(`${label}: opacity`, (value) => set(hex.slice(0, 6) + value.toString(16).padStart(2, "0")));
  alpha.element.title = "Opacity";
  return {
    element: html("div", { className: "controls" }, rgb, alpha.element, box),
    update(text) {
      hex = /^[0-9a-f]{8}$/.test(text) ? text : hex;
      if (rgb.value !== `#${hex.slice(0, 6)}`) rgb.value = `#${hex.slice(0, 6)}`;
      if (!box.typing && box.value !== `#${hex}`) box.value = `#${hex}`;
      alpha.update(parseInt(hex.slice(6), 16), { min: 0, max: 255 });
    },
  };
}

function easeControl(label, set) {
  const [BEZIER, OWN] = ["bezier", "own"];
  let ease = "Linear";
  const points = () => (isBezier(ease) ? ease.split(",").map(Number) : bezierNear(ease));
  const setPoints = (from, ...values) => set(points().toSpliced(from, values.length, ...values).join());

  const own = Object.assign(new Option("Its own curve", OWN), { disabled: true });
  const menu = html("select", { ariaLabel: label, onchange: () => (menu.value === BEZIER ? setPoints(0) : set(menu.value)) },
    own, new Option("Cubic Bézier", BEZIER), ...[...namedEases.keys()].map((name) => new Option(name)));

  const boxes = ["x1", "y1", "x2", "y2"].map((name, i) => {
    const box = numberBox(`${label}: ${name}`, () => (i % 2 === 0 ? { low: 0, high: 1 } : {}), (value) => setPoints(i, value));
    Object.assign(box.element, { title: name, step: 0.01 });
    return box;
  });
  const boxGrid = html("div", { className: "points" }, ...boxes.map((box) => box.element));

  // The plot's units are the ease's own, with y upward and room for an overshoot.
  const line = svg("polyline", {});
  const arms = [0, 1].map((end) => svg("line", { x1: end, y1: end }));
  const handles = [0, 1].map(() => svg("circle", { r: 0.08 }));
  const grips = svg("g", {}, ...arms, ...handles);
  const plot = svg("g", { transform: "scale(1 -1)" }, svg("rect", { width: 1, height: 1 }), line, grips);
  handles.forEach((handle, end) => (handle.onpointerdown = (down) => followDrag(down, (event) => {
    const at = new DOMPoint(event.clientX, event.clientY).matrixTransform(plot.getScreenCTM().inverse());
    setPoints(2 * end, rounded(clamp(at.x, 0, 1), 2), rounded(clamp(at.y, -1, 2), 2));
  })));

  return {
    element: html("div", { className: "controls ease" }, svg("svg", { viewBox: "-0.4 -1.4 1.8 1.8" }, plot), html("div", {}, menu, boxGrid)),
    update(text) {
      ease = text;
      const choice = isBezier(ease) ? BEZIER : namedEases.has(ease) ? ease : OWN;
      if (menu.value !== choice) menu.value = choice;
      own.hidden = choice !== OWN;
      for (const element of [boxGrid, grips]) element.toggleAttribute("hidden", choice !== BEZIER);
      const curve = easeFunction(ease);
      line.setAttribute("points", Array.from({ length: 65 }, (_, i) => `${i / 64},${curve(i / 64) || 0}`).join(" "));
      if (choice !== BEZIER) return;
      boxes.forEach((box, i) => box.update(points()[i]));
      for (const end of [0, 1]) {
        const [x, y] = points().slice(2 * end).map((v) => v || 0);
        setAttributes(arms[end], { x2: x, y2: y });
        setAttributes(handles[end], { cx: x, cy: clamp(y, -0.35, 1.35) });
      }
    },
  };
}
