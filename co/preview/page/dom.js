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

const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

// onDrag calls move while the pointer is down on element, and then drop.
function onDrag(element, move, drop = () => {}) {
  element.onpointerdown = (down) => {
    if (down.button !== 0 || down.target.closest("button")) return;
    down.stopPropagation();
    element.setPointerCapture(down.pointerId);
    element.onpointermove = (event) => move(event, down);
    element.onlostpointercapture = () => {
      element.onpointermove = null;
      drop();
    };
    move(down, down);
  };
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
