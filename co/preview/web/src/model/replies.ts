// What the program answers. Each type mirrors the Go type that its comment names. Go writes an empty list as null.

/** `handler.serveScenes` */
export interface StatusReply {
  run: string;
  scenes: string[] | null;
  stuck: string;
  sheet: string;
}

/** `sheetReply` */
export interface SheetReply {
  path: string;
  version: string;
  values: Record<string, string> | null;
  missing: boolean;
  error: string;
}

/** `placementReply` */
export interface Placement {
  frame: number;
  action: string;
}

/** `linkReply` */
export interface LinkReply {
  frame: number;
  values: Record<string, string | null>;
  actions: Placement[];
  choices: Record<string, string>;
  notices: string[] | null;
}

export type Point = readonly [x: number, y: number];

/** `easeReply` */
export interface EaseReply {
  text: string;
  outline: Point[];
  error: string;
}

export type Holds = "number" | "color" | "cue";

/** `knob`. Its values are texts, as a link has them. */
export interface Knob {
  key: string;
  kind: "number" | "duration" | "ease" | "color" | "track" | "then";
  name: string;
  default: string;
  value: string;
  ambiguous: boolean;
  low: number;
  high: number;
  go: string;
  track?: { name: string; holds: Holds; rest: number | null; jumps?: boolean; whole?: boolean; low?: number; high?: number };
  /** `rigValue` */
  owner?: { rig: string; state: string; part: string };
}

/** `playsReply` */
export interface Plays {
  clip: string;
  first: Point[] | null;
  others: Point[][] | null;
  /** The named clips that are nested in it, each at its milliseconds. */
  nested: { clip: string; at: number }[] | null;
}

/** `sceneFailure` */
export interface SceneFailure {
  scene: string;
  how: string;
  error: string;
}

/** `survey` */
export interface SurveyReply {
  knobs: Knob[];
  failures: SceneFailure[];
  complete: boolean;
}

export type Span = readonly [from: number, to: number, wait: number];

/** `bar` */
export interface Bar {
  name: string;
  parent: number;
  task: number;
  groups?: string[];
  from: number;
  to: number;
  end: string;
  spans: Span[] | null;
}

/** `frameEvent` */
export interface FrameEvent {
  name: string;
  frame: number;
  text: string;
}

/** `activity` */
export interface Activity {
  from: number;
  to: number;
  bars: Bar[] | null;
  waits: string[] | null;
  inputs: FrameEvent[] | null;
}

/** `curve` */
export interface Curve {
  name: string;
  from: number;
  samples: (number | null)[];
}

/** `soundReply` */
export interface Sound {
  name: string;
  version: string;
  frames: number[];
}

/** `choiceReply` */
export interface Choice {
  name: string;
  options: string[];
}

/** `partReply` */
export interface RigPart {
  name: string;
  parent: string;
}

/** `rigReply` */
export interface Rig {
  name: string;
  parts: RigPart[];
  states: string[];
}

/** Takes (x, y) to (a·x + b·y + tx, c·x + d·y + ty). */
export type Matrix = readonly [a: number, b: number, tx: number, c: number, d: number, ty: number];

export type Bounds = readonly [left: number, top: number, right: number, bottom: number];

/** `drawnPart` */
export interface DrawnPart {
  matrix: Matrix;
  bounds: Bounds;
  seen: boolean;
}

/** `drawnAnimator` */
export interface DrawnAnimator {
  id: number;
  rig: string;
  root: Matrix;
  state: string;
  at: number;
  parts: DrawnPart[];
}

/** `frameNotes` */
export interface FrameNotes {
  animators?: DrawnAnimator[] | null;
  lines?: Partial<Record<number, string>> | null;
}

/** `timeline` */
export interface TimelineReply {
  last: number;
  activity: Activity;
  isTape: boolean;
  failures: FrameEvent[] | null;
  curves: Curve[] | null;
  knobs: Knob[] | null;
  plays: Plays[] | null;
  rigs: Rig[] | null;
  actions: string[] | null;
  choices: Choice[] | null;
  sounds: Sound[] | null;
  notices: string[] | null;
  error: string;
  failedAt: number;
  broken: boolean;
}
