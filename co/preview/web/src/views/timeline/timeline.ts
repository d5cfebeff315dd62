// The timeline: its ruler, zooming and panning, and the lines that run down it.

import { panTo, zoomBy } from "../../commands/navigate.ts";
import { filterRows } from "../../commands/select.ts";
import { frameAtX, framesInView, MARGIN, wholeSpan, xOf } from "../../model/axis.ts";
import { clamp, RATE, toSeconds } from "../../model/basics.ts";
import { failure, lastFrame, playhead, type State } from "../../model/state.ts";
import type { Store } from "../../model/store.ts";
import type { Pictures } from "../../services/pictures.ts";
import { byId, html, List, place, setText } from "../dom.ts";
import { followDrag, isPressed } from "../pointer.ts";
import { type Scale, scrub } from "./lane.ts";
import { Rows } from "./rows.ts";

/** The gaps between the ruler's marks, in frames, and the pixels that one needs. */
const GAPS = [1, 3, 6, 15, 30, 60, 120, 300, 600, 1800, 3600, 7200, 18000, 36000, 108000, 432000];
const MARK_WIDTH = 56;

/** From a minute on, a mark reads like 4:00 or 4:00.25. */
function markText(frame: number): string {
  const [minutes, rest] = [Math.floor(frame / (60 * RATE)), frame % (60 * RATE)];
  return minutes === 0 ? `${toSeconds(frame)}s` : `${minutes}:${rest < 10 * RATE ? "0" : ""}${toSeconds(rest)}`;
}

export class TimelineView {
  private readonly ruler = byId("scrubber");
  private readonly pan = byId("pan");
  private readonly scale: Scale;
  private readonly rows: Rows;
  private readonly marks: List<{ id: number }>;
  private panPlacedAt = 0;

  constructor(
    private readonly store: Store,
    pictures: Pictures,
  ) {
    const scale: Scale = {
      store,
      axis: { from: 0, span: 1, width: 1 },
      lineOf: (task) => pictures.at(playhead(store.state))?.lines?.[task] ?? "",
      frameUnder: ({ clientX }) => frameAtX(scale.axis, clientX - this.ruler.getBoundingClientRect().left),
    };
    this.scale = scale;
    this.rows = new Rows(scale);
    this.marks = new List(byId("marks"), ({ id: frame }) => {
      const element = html("span", {}, markText(frame));
      return { element, update: () => place(element, { left: xOf(scale.axis, frame) }) };
    });
    this.listen();
    pictures.subscribe(() => store.state.timeline?.isTape && this.rows.showFrame(playhead(store.state)));
  }

  render(state: State): void {
    const { scale, pan } = this;
    const view = isPressed(byId("rows")) ? scale.axis : framesInView(state); // the scale holds still under a drag
    scale.axis = { ...view, width: Math.max(this.ruler.clientWidth - 2 * MARGIN, 1) };
    const { from, span, width } = scale.axis;
    Object.assign(this.ruler.dataset, { from, span });

    const gap = GAPS.find((frames) => (frames / span) * width >= MARK_WIDTH) ?? GAPS[GAPS.length - 1];
    const first = Math.ceil(from / gap);
    this.marks.show(Array.from({ length: Math.floor((from + span) / gap) - first + 1 }, (_, i) => ({ id: (first + i) * gap })));

    const [whole, failed] = [wholeSpan(state), failure(state)];
    place(byId("past-end"), { left: xOf(scale.axis, lastFrame(state)) });
    byId("past-end").hidden = whole <= lastFrame(state);
    place(byId("failure"), { left: xOf(scale.axis, failed?.frame ?? 0) });
    byId("failure").hidden = !failed;

    byId("pan-extent").style.width = `${(100 * whole) / span}%`;
    pan.scrollLeft = (from / whole) * pan.scrollWidth;
    this.panPlacedAt = pan.scrollLeft;

    this.rows.render(state);
    this.renderPlayhead(state);
  }

  /** Is all that changes from frame to frame. */
  renderPlayhead(state: State): void {
    const [frame, last] = [playhead(state), lastFrame(state)];
    byId("playhead").style.translate = `${xOf(this.scale.axis, frame)}px`;
    Object.assign(this.ruler, { ariaValueNow: frame, ariaValueMax: last });
    setText(
      byId("time"),
      `${(frame / RATE).toFixed(2)} / ${(last / RATE).toFixed(2)} s  frame ${String(frame).padEnd(String(last).length)}`,
    );
    this.rows.showFrame(frame);
  }

  private listen(): void {
    const { store, scale, pan } = this;
    const [timeline, filter] = [byId("timeline"), byId<HTMLInputElement>("filter")];
    this.ruler.onpointerdown = (down) => scrub(scale, down);
    byId("zoom-in").onclick = () => store.run(zoomBy(2));
    byId("zoom-out").onclick = () => store.run(zoomBy(1 / 2));
    byId("zoom-fit").onclick = () => store.set({ zoom: null });
    filter.oninput = () => store.run(filterRows(filter.value));
    filter.onkeydown = ({ key }) => {
      if (key === "Enter") filter.blur();
    };
    pan.onscroll = () => {
      if (pan.scrollLeft !== this.panPlacedAt) store.run(panTo((pan.scrollLeft / pan.scrollWidth) * wholeSpan(store.state)));
    };
    timeline.addEventListener("wheel", (event) => this.wheel(event), { passive: false });
    byId("grip").onpointerdown = (down) => {
      const height = timeline.offsetHeight;
      followDrag(down, {
        move: (event) => place(timeline, { height: clamp(height + down.clientY - event.clientY, 90, 0.75 * innerHeight) }),
        cancel: () => place(timeline, { height }),
      });
    };
  }

  private wheel(event: WheelEvent): void {
    const { from, span, width } = this.scale.axis;
    const sideways = event.shiftKey ? event.deltaX || event.deltaY : Math.abs(event.deltaX) > Math.abs(event.deltaY) ? event.deltaX : 0;
    if (event.ctrlKey || event.metaKey) this.store.run(zoomBy(2 ** (-event.deltaY / 240), this.scale.frameUnder(event)));
    else if (sideways) this.store.run(panTo(from + (sideways / width) * span));
    else return;
    event.preventDefault();
  }
}
