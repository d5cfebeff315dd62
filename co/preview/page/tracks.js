// The rows for clips and their tracks, in which keys are selected and dragged.
"use strict";

const TRACK_HEIGHTS = { number: 56, color: 30, cue: 26 };
const PADDING = 9; // above and below a curve
const DRAG_THRESHOLD = 3; // pixels, so that a click moves nothing

function clipRows() {
  return [...Map.groupBy(tracks(), ({ name }) => name)].map(([name, members]) => ({
    id: `clip ${name}`, kind: "clip", name, height: 26, members, startsOpen: true, view: clipView,
    children: () => members.map((track) => (
      { id: track.key, kind: "track", name: track.track.name, height: TRACK_HEIGHTS[keysOf(track).length > 0 ? track.track.holds : "cue"], track, view: trackView })),
  }));
}

function clipView({ element, label, lane }) {
  let members = [];
  const back = waysBack(() => members);
  const bar = lane.appendChild(html("div", { className: "extent" }));
  label.append(back.element);
  const length = () => Math.max(0, ...members.map((track) => keysOf(track).at(-1)?.at ?? 0));
  return {
    draw(row) {
      members = row.members;
      back.update(element);
      const [left, right] = [0, length()].map((at) => xOf(frameOf(members[0], at)));
      Object.assign(bar.style, { left: `${left}px`, width: `${right - left}px` });
    },
    readout: () => (members[0].track.played ? `${rounded(length(), 0)} ms` : "not played here"),
  };
}

function trackView({ element, label, lane }) {
  let track, range;
  const back = waysBack(() => [track]);
  const add = html("button", { className: "add-key", title: "Add a key at the playhead (K)", onclick: () => addKey(track, playhead()) }, "◆");
  const [canvas, keyLayer] = [html("canvas", {}), html("div", {})];
  label.append(back.element, add);
  lane.append(canvas, keyLayer);
  label.onpointerdown = () => (activeTrack = track.key);
  lane.onpointerdown = (down) => selectByMarquee(down, track);
  lane.ondblclick = (event) => event.target.matches(".key") || addKey(track, Math.round(frameUnder(event)));
  return {
    draw(row) {
      track = row.track;
      add.ariaLabel = `Add a key to ${row.name}`;
      back.update(element);
      element.classList.toggle("active", activeTrack === track.key);
      if (!range || !$("rows").contains(press?.target ?? null)) range = rangeOf(track); // it holds still under a drag
      const scale = { ...range, height: row.height - 2 * PADDING };
      const yOf = (value) => PADDING + scale.height * (track.track.holds === "number" ? clamp((scale.high - value) / (scale.high - scale.low), -0.1, 1.1) : 0.5);
      drawTrack(penFor(canvas, row.height), track, yOf, row.height);
      const inView = markedKeys(track).map((key, id) => ({ id, key, track, scale, x: xOf(frameOf(track, key.at)), y: yOf(key.value) }))
        .filter(({ key, x }) => key.selected || (x > -MARGIN && x < axis.width + 3 * MARGIN));
      reconcile(keyLayer, inView, keyView);
    },
    readout(frame) {
      const value = valueAt(track, exactTimeOf(track, frame));
      return keysOf(track).length === 0 ? "no keys" : track.track.holds === "number" ? String(rounded(Number(value), 2)) : value ?? "cue";
    },
  };
}

// rangeOf returns the values that a number track's row must have room for, overshoots included.
function rangeOf(track) {
  const keys = keysOf(track);
  const between = keys.slice(1).flatMap((key, i) => [0.2, 0.4, 0.6, 0.8].map((part) => valueAt(track, keys[i].at + part * (key.at - keys[i].at))));
  const values = [...keys.map(({ value }) => value), ...between].map(Number).filter(Number.isFinite);
  const [low, high] = values.length > 0 ? [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))] : [0, 0];
  const spare = high > low ? 0 : Math.max(Math.abs(low) / 2, 1);
  return { low: low - spare, high: high + spare };
}

function drawTrack(pen, track, yOf, height) {
  if (keysOf(track).length === 0 || track.track.holds === "cue") return;
  for (let x = 0; x <= axis.width + 2 * MARGIN; x++) {
    const value = valueAt(track, exactTimeOf(track, frameAtX(x)));
    if (track.track.holds === "number") {
      pen.lineTo(x, yOf(Number(value)));
    } else {
      pen.fillStyle = value;
      pen.fillRect(x, PADDING, 1, height - 2 * PADDING);
    }
  }
  Object.assign(pen, { strokeStyle: "#b79bff", lineWidth: 1.5 }).stroke();
}

function keyView(item) {
  const element = html("div", { className: "key", onpointerdown: (down) => grabKey(down, item) });
  return {
    element,
    update(newer) {
      item = newer;
      element.title = [`${item.key.at} ms`, item.key.value].filter(Boolean).join(": ");
      element.classList.toggle("selected", item.key.selected);
      Object.assign(element.style, { left: `${item.x}px`, top: `${item.y}px` });
    },
  };
}

const addsToSelection = (event) => event.shiftKey || event.ctrlKey || event.metaKey;
const distanceBetween = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

function select(track, index) {
  selection.set(track.key, (selection.get(track.key) ?? new Set()).add(index));
}

// grabKey drags the selected keys: sideways in time, or up and down in value, whichever way the drag begins.
function grabKey(down, { id, key, track, scale }) {
  document.activeElement.settle?.(); // what is half typed is for the keys that were selected
  activeTrack = track.key;
  if (!key.selected && !addsToSelection(down)) selection.clear();
  select(track, id);
  render();

  const from = selectedTracks();
  let direction = null;
  const move = (event) => {
    if (!direction && distanceBetween(event, down) < DRAG_THRESHOLD) return;
    const rise = down.clientY - event.clientY;
    direction ??= track.track.holds === "number" && Math.abs(rise) > Math.abs(event.clientX - down.clientX) ? "value" : "time";
    if (direction === "time") {
      const frame = frameOf(track, key.at);
      return nudge(Math.round(frame + frameUnder(event) - frameUnder(down)) - frame, from);
    }
    const perPixel = (scale.high - scale.low) / scale.height;
    const digits = clamp(Math.ceil(-Math.log10(perPixel)), 0, 9);
    editSelected(({ value }) => ({ value: String(rounded(Number(value) + rise * perPixel, digits)) }),
      { from: from.filter((other) => other.track.key === track.key) });
  };
  followDrag(down, move, () => {
    if (direction || !key.selected) return;
    if (addsToSelection(down)) return selection.get(track.key).delete(id);
    selection.clear();
    select(track, id);
  });
}

// selectByMarquee selects the keys that a drag encloses. A mere click moves the playhead.
function selectByMarquee(down, track) {
  document.activeElement.settle?.();
  activeTrack = track.key;
  const kept = structuredClone(addsToSelection(down) ? selection : new Map());
  const selectWithin = (box) => {
    selection.clear();
    for (const [key, indexes] of kept) selection.set(key, new Set(indexes));
    for (const row of $("rows").querySelectorAll(".track .lane > div")) {
      for (const [index, { element }] of row.views) {
        const { left, right, top, bottom } = element.getBoundingClientRect();
        if (box && right > box.left && left < box.right && bottom > box.top && top < box.bottom) select({ key: row.closest(".row").dataset.id }, index);
      }
    }
    render();
  };
  followDrag(down, (event) => {
    if ($("marquee").hidden && distanceBetween(event, down) < DRAG_THRESHOLD) return;
    const box = new DOMRect(down.clientX, down.clientY, event.clientX - down.clientX, event.clientY - down.clientY);
    $("marquee").hidden = false;
    Object.assign($("marquee").style, { left: `${box.left}px`, top: `${box.top}px`, width: `${box.right - box.left}px`, height: `${box.bottom - box.top}px` });
    selectWithin(box);
  }, () => {
    if ($("marquee").hidden) {
      selectWithin(null);
      scrubTo(Math.round(frameUnder(down)));
    }
    $("marquee").hidden = true;
  });
}
