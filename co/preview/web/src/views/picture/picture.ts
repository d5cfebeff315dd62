// The picture, with its bar of buttons, and the parts that can be picked in it.

import { soloMoment } from "../../commands/pose.ts";
import { lengthOf } from "../../commands/retime.ts";
import { closeSolo, selectPart } from "../../commands/rigs.ts";
import { toSeconds } from "../../model/basics.ts";
import { covers, type Handle } from "../../model/handles.ts";
import { applyToVector, product, times } from "../../model/matrix.ts";
import { partMatrix } from "../../model/pose.ts";
import type { DrawnAnimator, Point } from "../../model/replies.ts";
import { rigNamed, rigs, selectedPart, tracksOfClip } from "../../model/rigs.ts";
import { clipOf, REST } from "../../model/solo.ts";
import { playhead, type State } from "../../model/state.ts";
import type { Store } from "../../model/store.ts";
import type { Pictures } from "../../services/pictures.ts";
import type { Picture } from "../../services/stills.ts";
import { byId, setText } from "../dom.ts";
import { currentPress } from "../pointer.ts";
import { dragPart, nudgePart } from "./grab.ts";
import { drawSkins, SKINS } from "./onion.ts";
import { handlesOf, outlineOf, pathOf, type ShownPart } from "./overlay.ts";
import { Viewport } from "./viewport.ts";

const ARROWS: Partial<Record<string, Point>> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class PictureView {
  private readonly screen = byId("screen");
  private readonly viewport = new Viewport(() => this.render());
  /** Where the pointer hovers, or null. */
  private pointer: Point | null = null;
  /** The pictures that the onion skins were last drawn from. */
  private skinned: (Picture | null)[] = [];
  private nudging = {};

  constructor(
    private readonly store: Store,
    private readonly pictures: Pictures,
  ) {
    const { screen } = this;
    pictures.subscribe(() => this.render());
    store.subscribe((state, before) => state.scene !== before.scene && this.viewport.fit());
    screen.onpointerdown = (down) => this.press(down);
    screen.onpointermove = (event) => this.hover(this.viewport.pointOf(event));
    screen.onpointerleave = () => this.hover(null);
    screen.onkeydown = (event) => this.nudge(event);
    screen.onfocus = screen.onblur = () => this.renderBar(store.state);
    byId("onion").onclick = () => store.run(({ showsSkins }) => ({ showsSkins: !showsSkins }));
    byId("to-scene").onclick = () => store.run(closeSolo);
  }

  private render(): void {
    const { state } = this.store;
    this.viewport.layOut();
    this.screen.classList.toggle("posing", state.isPosing);
    this.renderBar(state);
    this.renderSkins(state);
    const shown = this.selected();
    const grab = (down: PointerEvent, handle: Handle): void => {
      if (shown) dragPart(this.store, this.viewport, shown, down, handle);
    };
    byId("selection").replaceChildren(
      ...(shown ? [...pathOf(state, shown), outlineOf(shown, "outline")] : []),
      ...(shown && !state.playing ? handlesOf(state, shown, grab) : []),
    );
    this.hover(this.pointer);
  }

  private renderBar(state: State): void {
    const { solo } = state;
    byId("onion").ariaPressed = String(state.showsSkins);
    byId("to-scene").hidden = !solo;
    setText(byId("showing"), solo ? `${solo.rig} · ${solo.state === REST ? "rest pose" : solo.state}` : state.scene);
    byId("viewer").dataset.mode = !solo ? "scene" : solo.state === REST ? "rest" : "state";
    setText(byId("hint"), this.hint(state));
  }

  private hint(state: State): string {
    const { solo } = state;
    const { shown } = this.pictures;
    if (rigs(state).length === 0 || !shown) return "";
    if (solo && !shown.animators.some(({ rig }) => rig === solo.rig))
      return `The scene does not draw ${solo.rig} at ${toSeconds(solo.held)} s. Go back to it, and put the playhead where it does.`;
    if (!selectedPart(state)) return solo ? "Click a part to select it, or drag it." : "Click a state on the left to animate it.";
    const effect = solo?.state === REST ? "Drag to set the rest pose" : "Drag to set keys";
    return `${effect} · Shift constrains${document.activeElement === this.screen ? " · arrows nudge" : ""}`;
  }

  private renderSkins(state: State): void {
    const canvas = byId<HTMLCanvasElement>("skins");
    const wanted = [0, ...SKINS.map(({ offset }) => offset)].map((offset) => this.pictures.at(playhead(state) + offset));
    const [shown, ...neighbours] = wanted;
    canvas.hidden = !state.showsSkins || state.playing || !shown;
    if (canvas.hidden || !shown || wanted.every((picture, i) => picture === this.skinned[i])) return;
    this.skinned = wanted;
    drawSkins(canvas, shown, neighbours);
  }

  /** Returns a part of an animator in the picture. That of a stopped solo is worked out here, so that it never lags behind a drag. */
  private partOf(animator: DrawnAnimator, index: number): ShownPart | null {
    const { state } = this.store;
    const rig = rigNamed(state, animator.rig);
    const [part, drawn] = [rig?.parts[index], animator.parts[index]];
    if (!rig || !part || !drawn) return null;
    const [of, root] = [{ rig, part }, product(this.viewport.matrix, animator.root)];
    const alone = state.solo?.rig === rig.name && !state.playing ? soloMoment(state) : null;
    const matrix = alone ? partMatrix(state, of, alone, root) : product(this.viewport.matrix, drawn.matrix);
    const length = lengthOf(tracksOfClip(state, clipOf({ rig: rig.name, state: animator.state })));
    const moment = alone ?? { state: animator.state, at: Math.min(animator.at, length) };
    return { of, animator: animator.id, moment, root, matrix, bounds: drawn.bounds };
  }

  /** Returns the selected part: in the animator that was clicked, or else in any of its rig. */
  private selected(): ShownPart | null {
    const { state } = this.store;
    const of = selectedPart(state);
    const ofRig = (this.pictures.shown?.animators ?? []).filter(({ rig }) => rig === of?.rig.name);
    const animator = ofRig.findLast(({ id }) => id === state.part?.animator) ?? ofRig.at(0);
    return of && animator ? this.partOf(animator, of.rig.parts.indexOf(of.part)) : null;
  }

  /** Returns the topmost part at a point. While a state is shown alone, only its rig has any. */
  private partAt(point: Point): ShownPart | null {
    const { solo } = this.store.state;
    for (const animator of (this.pictures.shown?.animators ?? []).toReversed()) {
      const index = animator.parts.findLastIndex(
        ({ seen, matrix, bounds }) => seen && covers(product(this.viewport.matrix, matrix), bounds, point),
      );
      if (index >= 0 && (!solo || solo.rig === animator.rig)) return this.partOf(animator, index);
    }
    return null;
  }

  private hover(pointer: Point | null): void {
    this.pointer = pointer;
    const under = pointer && !currentPress() && !this.store.state.playing ? this.partAt(pointer) : null;
    byId("hovered").replaceChildren(...(under ? [outlineOf(under, "outline")] : []));
    this.screen.classList.toggle("over-part", under !== null);
  }

  private press(down: PointerEvent): void {
    const { store, viewport } = this;
    const under = down.button === 0 ? this.partAt(viewport.pointOf(down)) : null;
    if (!under) {
      viewport.pan(down, () => down.button === 0 && store.run(selectPart(null)));
      return;
    }
    store.set({ playing: false });
    store.run(selectPart({ rig: under.of.rig.name, name: under.of.part.name, animator: under.animator }));
    dragPart(store, viewport, under, down, { kind: "move" });
  }

  /** The arrows are the selected part's while the picture has the focus, and otherwise the playhead's. */
  private nudge(event: KeyboardEvent): void {
    const [arrow, shown] = [ARROWS[event.key], this.selected()];
    if (!arrow || !shown || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    if (!event.repeat) this.nudging = {};
    this.store.set({ playing: false });
    nudgePart(this.store, shown, applyToVector(this.viewport.matrix, times(arrow, event.shiftKey ? 10 : 1)), this.nudging);
  }
}
