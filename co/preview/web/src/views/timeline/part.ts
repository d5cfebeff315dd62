// The row of a part in a state. It has one diamond for all the keys that the part's tracks have at one time.

import { dragKeys } from "../../commands/move.ts";
import { selectPart } from "../../commands/rigs.ts";
import { activateClip, selectionOf } from "../../commands/select.ts";
import { laneWidth, MARGIN, xOf } from "../../model/axis.ts";
import { rounded } from "../../model/basics.ts";
import { frameOf } from "../../model/pace.ts";
import type { Content } from "../../model/rows.ts";
import { tracks } from "../../model/state.ts";
import type { Key, Track } from "../../model/track.ts";
import { html, List, place, type View } from "../dom.ts";
import { addsToSelection, followDrag } from "../pointer.ts";
import type { LaneView, PlacedRow, RowElements, Scale } from "./lane.ts";

/** The keys of a part at one time. */
interface Column {
  /** Its index in the row. */
  id: number;
  at: number;
  members: Track[];
}

const keysIn = ({ at, members }: Column): Key[] => members.flatMap(({ keys }) => keys.filter((key) => key.at === at));

function grabColumn(scale: Scale, down: PointerEvent, column: Column): void {
  const { store } = scale;
  const [track, [key]] = [column.members[0], keysIn(column)];
  const keepsOthers = addsToSelection(down) || keysIn(column).every(({ selected }) => selected);
  const isInColumn = (one: Key, { id }: Track): boolean => one.at === column.at && column.members.some((member) => member.id === id);
  store.run((state) => ({
    selection: selectionOf(tracks(state), (one, owner) => isInColumn(one, owner) || (keepsOthers && one.selected)),
  }));
  const from = store.state;
  followDrag(down, {
    move(event: PointerEvent): void {
      store.run(() => dragKeys(track, key, scale.frameUnder(event) - scale.frameUnder(down))(from), down);
    },
  });
}

function columnView(scale: Scale, first: Column): View<Column> {
  let column = first;
  const element = html("div", { className: "key", role: "button", onpointerdown: (down) => grabColumn(scale, down, column) });
  return {
    element,
    update(newer: Column): void {
      column = newer;
      element.title = `${rounded(column.at)} ms`;
      element.ariaPressed = String(keysIn(column).some(({ selected }) => selected));
      place(element, { left: xOf(scale.axis, frameOf(column.members[0].pace, column.at)) });
    },
  };
}

export function partView(scale: Scale, { element, label, lane }: RowElements): LaneView {
  const { store } = scale;
  const columns = new List<Column>(lane, (column) => columnView(scale, column));
  let shown: Extract<Content, { kind: "part" }> | null = null;
  label.onclick = ({ target }) => {
    if (!shown || target instanceof HTMLButtonElement) return;
    store.run(selectPart({ rig: shown.rig, name: shown.part, animator: store.state.part?.animator ?? 0 }));
    store.run(activateClip(shown.tracks[0].clip));
  };
  return {
    draw({ content }: PlacedRow): void {
      if (content.kind !== "part") return;
      shown = content;
      const { part } = store.state;
      const members = content.tracks;
      element.classList.toggle("chosen", part?.rig === content.rig && part.name === content.part);
      const times = [...new Set(members.flatMap(({ keys }) => keys.map(({ at }) => at)))].sort((a, b) => a - b);
      const isInView = ({ at }: Column): boolean => {
        const x = xOf(scale.axis, frameOf(members[0].pace, at));
        return x > -MARGIN && x < laneWidth(scale.axis) + MARGIN;
      };
      columns.show(times.map((at, id) => ({ id, at, members })).filter(isInView));
    },
    showFrame: () => "",
  };
}
