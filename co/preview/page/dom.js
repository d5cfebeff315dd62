// Helpers for the other scripts. Strings only ever become text nodes, so a name that holds HTML stays text.
"use strict";

const $ = (id) => document.getElementById(id);

function html(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

function svg(tag, attributes, ...children) {
  const element = setAttributes(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes);
  element.append(...children);
  return element;
}

function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

// setText leaves the same text alone, so that a click on it, or a selection of it, is not lost.
function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

const quietButton = (text, onclick, properties) => html("button", { className: "quiet", onclick, ...properties }, text);

const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const rounded = (value, digits = 3) => Number(value.toFixed(digits));
const counted = (n, noun) => `${n} ${noun}${n === 1 ? "" : "s"}`;
const sleep = (ms) => new Promise((done) => setTimeout(done, ms));

// reconcile gives parent a child for each item. A child is made once for its item's id and then only updated,
// so that no reply ends a drag, a click or some typing. make returns a view: { element, update(item) }.
function reconcile(parent, items, make) {
  const before = parent.views ?? new Map();
  parent.views = new Map(items.map((item) => [item.id, before.get(item.id) ?? make(item)]));
  for (const [id, view] of before) if (!parent.views.has(id)) view.element.remove();
  let next = parent.firstChild;
  for (const item of items) {
    const view = parent.views.get(item.id);
    if (view.element === next) next = next.nextSibling;
    else parent.insertBefore(view.element, next);
    view.update(item);
  }
}

// The press of a pointer that is under way, or null. All the edits of one press are undone together.
let press = null;
addEventListener("pointerdown", (down) => (press = down), true);
for (const type of ["pointerup", "pointercancel"]) {
  addEventListener(type, () => {
    const ended = press;
    setTimeout(() => { // after the click that it makes
      if (press === ended) press = null;
      render();
    });
  }, true);
}

// followDrag calls move until the pointer is let go, and then drop. It listens
// on the window, so the drag goes on whatever becomes of the element under it.
function followDrag(down, move, drop = () => {}) {
  if (down.button !== 0) return;
  down.stopPropagation();
  const drag = new AbortController();
  const end = (event) => {
    drag.abort();
    drop(event);
  };
  addEventListener("pointermove", move, { signal: drag.signal });
  for (const type of ["pointerup", "pointercancel"]) addEventListener(type, end, { signal: drag.signal });
}

// coalesce returns a function that asks for a run of work. Runs never overlap, and
// all the asks during one make a single run after it. So a slow server drops frames and never lags.
function coalesce(work) {
  let running = false;
  let asked = false;
  return async () => {
    asked = true;
    if (running) return;
    running = true;
    try {
      while (asked) {
        asked = false;
        await work();
      }
    } finally {
      running = false;
    }
  };
}

function copyOnClick(button, text) {
  const label = button.textContent;
  button.onclick = async () => {
    try {
      await navigator.clipboard.writeText(text());
      button.textContent = "Copied";
    } catch {
      button.textContent = "Not allowed";
    }
    setTimeout(() => (button.textContent = label), 1200);
  };
}
