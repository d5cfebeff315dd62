// Turns a drag in the picture, or an arrow key, into keys or a rest pose.

import { setPose, soloMoment } from "../../commands/pose.ts";
import { openSolo } from "../../commands/rigs.ts";
import { follower, type Grabbed, type Handle, nudged } from "../../model/handles.ts";
import { apply, inverse } from "../../model/matrix.ts";
import { partMatrix } from "../../model/pose.ts";
import type { Point } from "../../model/replies.ts";
import type { Store } from "../../model/store.ts";
import { tunedValue, type Value } from "../../model/work.ts";
import { followDrag } from "../pointer.ts";
import type { ShownPart } from "./overlay.ts";
import type { Viewport } from "./viewport.ts";

const FLATTENED = "That cannot be dragged here, since another scale of the part, or a parent's, is 0. Move the playhead, or type a value.";

/**
 * Gets ready to edit a part that was grabbed at a point. In the scene it first shows the part's state alone, at the same
 * moment, since a blend or a play over that state would keep the part from following its keys.
 */
function beginEdit(store: Store, shown: ShownPart, at: Point): Grabbed {
  const { of, root } = shown;
  if (store.state.solo?.rig !== of.rig.name) store.run(openSolo(of.rig.name, shown.moment));
  const page = store.state;
  const moment = soloMoment(page) ?? shown.moment;
  const toPart = inverse(shown.matrix);
  return { page, of, moment, root, from: toPart ? apply(partMatrix(page, of, moment, root), apply(toPart, at)) : at };
}

/** `clicked` is called if the pointer is let go without a move. */
export function dragPart(
  store: Store,
  viewport: Viewport,
  shown: ShownPart,
  down: PointerEvent,
  handle: Handle,
  clicked?: () => void,
): void {
  const at = viewport.pointOf(down);
  let move: ((event: PointerEvent) => void) | undefined;

  function begin(): (event: PointerEvent) => void {
    const grabbed = beginEdit(store, shown, at);
    const follow = follower(grabbed, handle);
    store.set({ isPosing: true });
    if (!follow) return () => store.set({ say: FLATTENED });
    // Each move starts from before the drag. A value that an earlier move has set, and this one does not, goes back.
    const before = new Map<string, Value>();
    return (event) => {
      const change = setPose(grabbed.of, grabbed.moment, follow(viewport.pointOf(event), event.shiftKey))(grabbed.page);
      for (const name of change.values?.keys() ?? []) before.set(name, tunedValue(grabbed.page.work, name));
      store.run(() => ({ ...change, values: new Map([...before, ...(change.values ?? [])]) }), down);
    };
  }

  followDrag(down, {
    move(event: PointerEvent): void {
      move ??= begin();
      move(event);
    },
    drop: (hasMoved) => (hasMoved ? store.set({ isPosing: false }) : clicked?.()),
  });
}

/** `gesture` is the same while the key is held, so that all its repeats are one step to undo. */
export function nudgePart(store: Store, shown: ShownPart, step: Point, gesture: object): void {
  const grabbed = beginEdit(store, shown, [0, 0]);
  const edited = nudged(grabbed, step);
  store.run(edited ? setPose(grabbed.of, grabbed.moment, edited) : () => ({ say: FLATTENED }), gesture);
}
