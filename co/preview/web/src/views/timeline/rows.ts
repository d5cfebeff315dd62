// The rows of the timeline. Only those in view are on the page, so a scene with thousands costs no more.

import { foldRow } from "../../commands/select.ts";
import { type Content, listRows, type Row, soundRows } from "../../model/rows.ts";
import { playhead, type State } from "../../model/state.ts";
import { byId, html, List, place, setText, type View } from "../dom.ts";
import { isPressed } from "../pointer.ts";
import { actionsHeight, actionsView } from "./actions.ts";
import { clipView } from "./clip.ts";
import { eventsView } from "./events.ts";
import { type LaneView, type PlacedRow, type RowElements, type Scale, scrub } from "./lane.ts";
import { partView } from "./part.ts";
import { curveView, soundView, taskView } from "./plots.ts";
import { trackHeight, trackView } from "./track.ts";

/** Pixels above and below the view in which rows are kept too. */
const OVERSCAN = 50;

const headingView = (): LaneView => ({ draw(): void {}, showFrame: () => "" });

const LANES: Record<Content["kind"], (scale: Scale, parts: RowElements) => LaneView> = {
  actions: actionsView,
  sound: soundView,
  clip: clipView,
  part: partView,
  unkeyed: headingView,
  group: headingView,
  inputs: eventsView,
  failures: eventsView,
  track: trackView,
  curve: curveView,
  task: taskView,
};

function heightOf(scale: Scale, { content, name }: Row): number {
  if (content.kind === "actions") return actionsHeight(scale, name);
  if (content.kind === "track") return trackHeight(content.track);
  return { sound: 32, clip: 28, part: 24, unkeyed: 22, group: 22, inputs: 22, failures: 22, curve: 34, task: 22 }[content.kind];
}

function whyNoRows({ filter, solo }: State): string {
  if (filter.trim() !== "") return `No row has "${filter.trim()}" in its name.`;
  return solo ? "The rest pose has no keys. Each state's keys count from it." : "";
}

interface RowView extends View<PlacedRow> {
  showFrame(frame: number): void;
}

function rowView(scale: Scale, first: PlacedRow): RowView {
  const fold = html("button", { className: "fold", onclick: () => scale.store.run(foldRow(first.id, fold.ariaExpanded !== "true")) });
  const [name, output] = [html("span", { className: "name" }), html("output", { ariaLive: "off" })];
  const label = html("div", { className: "label" }, fold, name, output);
  const lane = html("div", { className: "lane", onpointerdown: (down) => scrub(scale, down) });
  const element = html("div", { className: `row ${first.content.kind}` }, label, lane);
  element.dataset.id = first.id;
  const inner = LANES[first.content.kind](scale, { element, label, lane });
  return {
    element,
    update(row: PlacedRow): void {
      place(element, { top: row.top, height: row.height });
      label.style.paddingLeft = `${4 + 14 * Math.min(row.depth, 8)}px`;
      Object.assign(fold, {
        disabled: !row.children?.length,
        ariaExpanded: String(row.open),
        ariaLabel: `${row.open ? "Fold" : "Unfold"} ${row.name}`,
      });
      inner.draw(row);
    },
    showFrame(frame: number): void {
      name.title = inner.nameAt?.(frame) ?? first.name;
      output.title = inner.showFrame(frame);
      setText(name, name.title);
      setText(output, output.title);
    },
  };
}

export class Rows {
  private readonly scroller = byId("scroller");
  private readonly list: List<PlacedRow, RowView>;
  private readonly sounds: List<PlacedRow, RowView>;
  private placed: PlacedRow[] = [];
  private activeTrack: string | null = null;

  constructor(private readonly scale: Scale) {
    this.list = new List(byId("rows"), (row) => rowView(scale, row));
    this.sounds = new List(byId("sounds"), (row) => rowView(scale, row));
    this.scroller.onscroll = () => this.showInView();
  }

  render(state: State): void {
    this.sounds.show(this.stack(soundRows(state), byId("sounds")));
    this.placed = this.stack(listRows(state), byId("rows"));
    setText(byId("no-rows"), this.placed.length === 0 ? whyNoRows(state) : "");
    if (state.activeTrack !== this.activeTrack && !isPressed(this.scroller)) this.reveal(state.activeTrack);
    this.activeTrack = state.activeTrack;
    this.showInView();
  }

  showFrame(frame: number): void {
    for (const view of [...this.sounds.views.values(), ...this.list.views.values()]) view.showFrame(frame);
  }

  private stack(rows: Row[], parent: HTMLElement): PlacedRow[] {
    let bottom = 0;
    const placed = rows.map((row) => {
      const height = heightOf(this.scale, row);
      bottom += height;
      return { ...row, top: bottom - height, height };
    });
    place(parent, { height: bottom });
    return placed;
  }

  private reveal(id: string | null): void {
    const { scroller } = this;
    const row = this.placed.find((one) => one.id === id);
    if (row) scroller.scrollTop = Math.min(Math.max(scroller.scrollTop, row.top + row.height - scroller.clientHeight), row.top);
  }

  private showInView(): void {
    const { scrollTop, clientHeight } = this.scroller;
    this.list.show(
      this.placed.filter(({ top, height }) => top + height > scrollTop - OVERSCAN && top < scrollTop + clientHeight + OVERSCAN),
    );
    this.showFrame(playhead(this.scale.store.state));
  }
}
