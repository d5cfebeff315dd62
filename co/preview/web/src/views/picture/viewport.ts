// Zooms and pans the picture.

import { clamp } from "../../model/basics.ts";
import { minus, plus, times } from "../../model/matrix.ts";
import type { Matrix, Point } from "../../model/replies.ts";
import { byId, place, setText } from "../dom.ts";
import { followDrag } from "../pointer.ts";

/** Pixels that a fitted picture leaves on each side. */
const MARGIN = 12;
const [LEAST_ZOOM, MOST_ZOOM, MOST_FITTED_ZOOM] = [1 / 16, 32, 4];
/** Panning leaves this many pixels of the picture in view. */
const KEPT_IN_VIEW = 40;

interface Framing {
  zoom: number;
  /** Where the picture's top left corner is in the viewport. */
  corner: Point;
}

export class Viewport {
  private readonly screen = byId("screen");
  private readonly picture = byId<HTMLCanvasElement>("picture");
  /** Is null while the picture is fitted. */
  private chosen: Framing | null = null;
  private size: Point = [0, 0];

  /** `changed` is called when the picture must be laid out again. */
  constructor(private readonly changed: () => void) {
    new ResizeObserver(() => {
      this.size = [this.screen.clientWidth, this.screen.clientHeight];
      changed();
    }).observe(this.screen);
    this.screen.addEventListener("wheel", (event) => this.wheel(event), { passive: false });
    byId("picture-in").onclick = () => this.zoomBy(2, times(this.size, 0.5));
    byId("picture-out").onclick = () => this.zoomBy(1 / 2, times(this.size, 0.5));
    byId("picture-zoom").onclick = () => this.zoomBy(1 / this.framing.zoom, times(this.size, 0.5));
    byId("picture-fit").onclick = () => this.fit();
  }

  /** Takes the picture's pixels to the viewport's. */
  get matrix(): Matrix {
    const { zoom, corner } = this.framing;
    return [zoom, 0, corner[0], 0, zoom, corner[1]];
  }

  /** Returns where the pointer is in the viewport. */
  pointOf({ clientX, clientY }: MouseEvent): Point {
    const { left, top } = this.screen.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }

  fit(): void {
    this.choose(null);
  }

  /** Pans while the pointer is down. `clicked` is called if it is let go without a move. */
  pan(down: PointerEvent, clicked: () => void): void {
    const [before, { zoom, corner }] = [this.chosen, this.framing];
    followDrag(down, {
      anyButton: true,
      move: (event) => this.choose({ zoom, corner: plus(corner, minus(this.pointOf(event), this.pointOf(down))) }),
      drop: (hasMoved) => hasMoved || clicked(),
      cancel: () => this.choose(before),
    });
  }

  layOut(): void {
    const { zoom, corner } = this.framing;
    const frame = byId("frame");
    place(frame, { left: corner[0], top: corner[1], width: zoom * this.picture.width, height: zoom * this.picture.height });
    frame.classList.toggle("magnified", zoom >= 2);
    setText(byId("picture-zoom"), `${Math.round(100 * zoom)}%`);
  }

  private get framing(): Framing {
    const [[width, height], picture] = [this.size, this.picture];
    if (this.chosen) {
      const { zoom, corner } = this.chosen;
      const within = (at: number, side: number, room: number): number => clamp(at, KEPT_IN_VIEW - zoom * side, room - KEPT_IN_VIEW);
      return { zoom, corner: [within(corner[0], picture.width, width), within(corner[1], picture.height, height)] };
    }
    const room = Math.min((width - 2 * MARGIN) / picture.width, (height - 2 * MARGIN) / picture.height);
    const even = room >= 2 ? Math.floor(room) : room >= 1 ? Math.floor(2 * room) / 2 : room; // so that pixel art stays sharp
    const zoom = picture.width === 0 ? 1 : clamp(even, LEAST_ZOOM, MOST_FITTED_ZOOM);
    return { zoom, corner: [Math.round((width - zoom * picture.width) / 2), Math.round((height - zoom * picture.height) / 2)] };
  }

  private choose(framing: Framing | null): void {
    this.chosen = framing;
    this.changed();
  }

  private zoomBy(factor: number, around: Point): void {
    const { zoom: before, corner } = this.framing;
    const zoom = clamp(before * factor, LEAST_ZOOM, MOST_ZOOM);
    this.choose({ zoom, corner: plus(around, times(minus(corner, around), zoom / before)) });
  }

  private wheel(event: WheelEvent): void {
    event.preventDefault();
    this.zoomBy(2 ** (-event.deltaY / 360), this.pointOf(event));
  }
}
