// The picture, with its bar of buttons, and the parts that can be picked in it.

import { soloMoment } from "../../commands/pose.ts";
import { lengthOf } from "../../commands/retime.ts";
import { closeSolo, holdSceneAt, selectPart } from "../../commands/rigs.ts";
import { LAST_POSSIBLE_FRAME, RATE, toSeconds } from "../../model/basics.ts";
import { boundsOfGroup, covers, type Handle, isGroup } from "../../model/handles.ts";
import { applyToVector, product, times } from "../../model/matrix.ts";
import { editedText, partMatrix } from "../../model/pose.ts";
import type { DrawnAnimator, Point } from "../../model/replies.ts";
import { rigNamed, rigs, selectedPart, tracksOfClip } from "../../model/rigs.ts";
import { clipOf, REST } from "../../model/solo.ts";
import { playhead, type State } from "../../model/state.ts";
import type { Store } from "../../model/store.ts";
import type { Pictures } from "../../services/pictures.ts";
import type { Picture } from "../../services/stills.ts";
import { type Limits, numberBox } from "../boxes.ts";
import { byId, setText } from "../dom.ts";
import { currentPress } from "../pointer.ts";
import { dragPart, nudgePart } from "./grab.ts";
import { drawSkins, SKINS } from "./onion.ts";
import { handlesOf, outlineOf, pathOf, type ShownPart } from "./overlay.ts";
import { Viewport } from "./viewport.ts";

const SECONDS: Limits = { low: 0, high: LAST_POSSIBLE_FRAME / RATE, step: 0.1 };
const ARROWS: Partial<Record<string, Point>> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** Says why a picture shows nothing of the rig that is shown alone, or returns "". */
function whyUnseen(state: State, picture: Picture | null): string {
  const [rig, moment] = [rigNamed(state, state.solo?.rig), soloMoment(state)];
  if (!state.solo || !rig || !moment || !picture) return "";
  const animator = picture.animators.find((one) => one.rig === rig.name);
  if (!animator)
    return `The scene does not draw ${rig.name} at ${toSeconds(state.solo.held)} s. Hold it at another time, in the bar above.`;
  if (animator.parts.some(({ seen }) => seen)) return "";
  const causes = rig.parts
    .filter(({ parent }) => parent === "")
    .flatMap((part) =>
      ["alpha", "scale", "scale x", "scale y"]
        .filter((property) => editedText(state, { rig, part }, moment, property) === "0")
        .map((property) => `the ${property} of ${part.name} is 0`),
    );
  return causes.length > 0 ? `Nothing is seen at the playhead, since ${causes.join(" and ")}.` : "";
}

export class PictureView {
  private readonly screen = byId("screen");
  private readonly viewport = new Viewport(() => this.render());
  /** Where the pointer hovers, or null. */
  private pointer: Point | null = null;
  /** The pictures that the onion skins were last drawn from. */
  private skinned: (Picture | null)[] = [];
  private nudging = {};
  private readonly held = numberBox(
    "Scene held at",
    "s",
    () => SECONDS,
    (seconds) => this.store.run(holdSceneAt(seconds)),
  );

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
    byId("held").append(this.held.element, "s");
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
    document.body.classList.toggle("is-tape", state.timeline?.isTape ?? false);
    byId("to-scene").hidden = byId("held").hidden = !solo;
    this.held.update(toSeconds(solo?.held ?? 0));
    setText(byId("showing"), solo ? `${solo.rig} · ${solo.state === REST ? "rest pose" : solo.state}` : state.scene);
    byId("viewer").dataset.mode = !solo ? "scene" : solo.state === REST ? "rest" : "state";
    setText(byId("hint"), this.hint(state));
    setText(byId("unseen"), state.playing ? "" : whyUnseen(state, this.pictures.at(playhead(state))));
  }

  private hint(state: State): string {
    const { solo } = state;
    if (rigs(state).length === 0) return "";
    if (!selectedPart(state))
      return solo ? "Click a part to select it, or drag it." : "Click a state on the left to animate it, or drag a part.";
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
    const holdsOthers = isGroup(of, drawn.bounds);
    const bounds = holdsOthers ? boundsOfGroup(state, of, moment, animator.parts) : drawn.bounds;
    return { of, animator: animator.id, moment, root, matrix, bounds, isGroup: holdsOthers };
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
    const { state } = this.store;
    for (const animator of (this.pictures.shown?.animators ?? []).toReversed()) {
      const rig = rigNamed(state, animator.rig);
      if (!rig || (state.solo && state.solo.rig !== rig.name)) continue;
      const index = rig.parts.findLastIndex((part, i) => {
        const drawn = animator.parts.at(i);
        return (
          drawn?.seen && covers(product(this.viewport.matrix, drawn.matrix), drawn.bounds, point) && !isGroup({ rig, part }, drawn.bounds)
        );
      });
      if (index >= 0) return this.partOf(animator, index);
    }
    return null;
  }

  private hover(pointer: Point | null): void {
    this.pointer = pointer;
    const under = pointer && !currentPress() && !this.store.state.playing ? this.partAt(pointer) : null;
    byId("hovered").replaceChildren(...(under ? [outlineOf(under, "outline")] : []));
    this.screen.classList.toggle("over-part", under !== null);
  }

  /** A drag inside a selected group moves the group, and a click there selects what it holds. */
  private press(down: PointerEvent): void {
    const { store, viewport } = this;
    const [point, selected] = [viewport.pointOf(down), this.selected()];
    const under = this.partAt(point);
    const selectUnder = (): void =>
      store.run(selectPart(under && { rig: under.of.rig.name, name: under.of.part.name, animator: under.animator }));
    const dragged = selected?.isGroup && covers(selected.matrix, selected.bounds, point) ? selected : under;
    if (down.button !== 0 || !dragged) {
      viewport.pan(down, () => down.button === 0 && selectUnder());
      return;
    }
    store.set({ playing: false });
    if (dragged === under) selectUnder();
    dragPart(store, viewport, dragged, down, { kind: "move" }, selectUnder);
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
