// Keeps what the program knows of the open scene up to date.

import { closeLostSolo } from "../commands/rigs.ts";
import { isInWindow } from "../model/bars.ts";
import { toSeconds } from "../model/basics.ts";
import { bezierOf } from "../model/eases.ts";
import type { Parameter } from "../model/link.ts";
import { isInSheet } from "../model/names.ts";
import type { TimelineReply } from "../model/replies.ts";
import { edition, knobs, playhead, type State, sceneQuery, shownValue, tracks } from "../model/state.ts";
import type { Store } from "../model/store.ts";
import type { Client } from "./client.ts";
import { coalesce, sleep } from "./pacing.ts";

/** A request that plays whole scenes waits until the viewer has done nothing for this long, and gives way when they do. */
const CALM_MS = 700;

const NOTHING: TimelineReply = {
  last: 0,
  activity: { from: 0, to: -1, bars: null, waits: null, inputs: null },
  isTape: false,
  failures: null,
  curves: null,
  knobs: null,
  plays: null,
  rigs: null,
  actions: null,
  choices: null,
  sounds: null,
  notices: null,
  error: "",
  failedAt: 0,
  broken: true,
};

export function keepLoaded(store: Store, client: Client): void {
  const loaders = [timelineLoader, windowLoader, outlineLoader, steadinessLoader, surveyLoader].map((make) =>
    coalesce(make(store, client)),
  );
  store.subscribe(({ program, scene }) => {
    if (program.running && program.scenes.includes(scene)) for (const load of loaders) load();
  });
}

const hasViewerActed = ({ work, frames, playing }: State, before: State): boolean =>
  work !== before.work || (!playing && frames !== before.frames);

/** Returns a function that waits for calm. It gives a signal that is aborted when the calm ends. */
function watchCalm(store: Store): () => Promise<AbortSignal> {
  let calm = new AbortController();
  store.subscribe((state, before) => {
    if (!hasViewerActed(state, before)) return;
    calm.abort();
    calm = new AbortController();
  });
  return async () => {
    for (;;) {
      const { signal } = calm;
      await sleep(CALM_MS);
      if (!signal.aborted) return signal;
    }
  };
}

type Loader = () => Promise<void>;

/** The playhead says which window of a busy scene to record. It is not cut down to the old timeline, since the new one may be longer. */
const aroundPlayhead = (state: State): Parameter[] => [...sceneQuery(state), ["t", toSeconds(state.frames.get(state.scene) ?? 0)]];

function timelineLoader(store: Store, client: Client): Loader {
  return async () => {
    const asked = store.state;
    if (asked.timeline?.edition === edition(asked)) return;
    if (asked.isPosing && asked.timeline?.solo === asked.solo) return; // the page knows the new keys, so the program is left to draw
    const answer = await client.ask<TimelineReply>(
      { get: "timeline" },
      new URLSearchParams(aroundPlayhead(asked)),
      (response) => response.json(),
      client.whileInScene,
    );
    if (answer.kind === "dropped" || store.state.scene !== asked.scene) return;
    const reply = answer.kind === "reply" ? answer.body : { ...NOTHING, error: answer.why };
    store.run(({ timeline, frames, scene }) => {
      // The next restart may mend a failure, so until then the ruler keeps its length and the playhead its place.
      const last = reply.error ? Math.max(reply.last, timeline?.last ?? 0, frames.get(scene) ?? 0) : reply.last;
      return { timeline: { ...reply, last, run: asked.program.run, edition: edition(asked), work: asked.work, solo: asked.solo } };
    });
    if (edition(store.state) === edition(asked)) store.run(closeLostSolo);
  };
}

/** Asks for another window of the tasks' activity, once the playhead has come to rest outside this one. */
function windowLoader(store: Store, client: Client): Loader {
  const calm = watchCalm(store);
  const placeOf = (state: State): string => `${playhead(state)} ${edition(state)}`;
  let tried = "";
  const isWanted = (state: State): boolean =>
    state.timeline?.edition === edition(state) &&
    !state.playing &&
    !isInWindow(state.timeline.activity, playhead(state)) &&
    tried !== placeOf(state);
  return async () => {
    if (!isWanted(store.state)) return;
    const whileCalm = await calm();
    const asked = store.state;
    if (!isWanted(asked)) return;
    const activity = await client.get("window", aroundPlayhead(asked), AbortSignal.any([whileCalm, client.whileInScene]));
    if (!activity) return;
    tried = placeOf(asked); // a scene may be too busy for any window to hold this frame
    store.run(({ timeline }) => (timeline?.edition === edition(asked) ? { timeline: { ...timeline, activity } } : {}));
  };
}

function easesInUse(state: State): Set<string> {
  const ofKnobs = knobs(state)
    .filter(({ kind }) => kind === "ease")
    .map((knob) => shownValue(state, knob));
  return new Set([...ofKnobs, ...tracks(state).flatMap(({ keys }) => keys.map(({ ease }) => ease))]);
}

function outlineLoader(store: Store, client: Client): Loader {
  let seen: ReturnType<typeof tracks> | null = null;
  return async () => {
    const { state } = store;
    if (seen === tracks(state)) return;
    const texts = [...easesInUse(state)].filter((ease) => !state.outlines.has(ease) && !bezierOf(ease));
    const replies =
      texts.length === 0
        ? []
        : await client.get(
            "eases",
            texts.map((text): Parameter => ["text", text]),
          );
    if (!replies) return;
    seen = tracks(state);
    const found = replies.flatMap(({ outline, error }, i) => (error ? [] : [[texts[i], outline] as const]));
    if (found.length > 0) store.run(({ outlines }) => ({ outlines: new Map([...outlines, ...found]) }));
  };
}

/** Chance is the code's doing, so a scene is tried once for each of its settings, and not for each edit. A tape checks itself. */
function steadinessLoader(store: Store, client: Client): Loader {
  const subject = (state: State): string =>
    JSON.stringify([state.program.run, sceneQuery(state).filter(([name]) => /^(scene$|rig$|at$|choice\.)/.test(name))]);
  const calm = watchCalm(store);
  let checked = "";
  return async () => {
    if (!store.state.timeline || store.state.timeline.isTape || checked === subject(store.state)) return;
    const whileCalm = await calm();
    const asked = store.state;
    const isSteady = await client.get("steady", sceneQuery(asked), AbortSignal.any([whileCalm, client.whileInScene]));
    if (isSteady === null) return;
    checked = subject(asked);
    store.set({ isUnsteady: !isSteady });
  };
}

function surveyLoader(store: Store, client: Client): Loader {
  const namesIn = ({ work }: State): string[] => [...new Set([...Object.keys(work.file.values), ...work.edits.keys()])].filter(isInSheet);
  const calm = watchCalm(store);
  let surveyed = { run: "", names: new Set<string>() };
  return async () => {
    const { program, timeline } = store.state;
    const isKnown = (name: string): boolean =>
      knobs(store.state).some(({ key }) => key === name) || (surveyed.run === program.run && surveyed.names.has(name));
    if (store.state.survey && surveyed.run !== program.run) store.set({ survey: null });
    if (!timeline || timeline.isTape || store.state.playing || namesIn(store.state).every(isKnown)) return;
    const whileCalm = await calm();
    const asked = store.state;
    const survey = await client.get("survey", sceneQuery(asked), whileCalm);
    if (!survey) return;
    surveyed = { run: asked.program.run, names: new Set([...namesIn(asked), ...survey.knobs.map(({ key }) => key)]) };
    store.set({ survey });
  };
}
