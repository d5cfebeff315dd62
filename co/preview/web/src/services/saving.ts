// Moves work from a visit to the draft, and from the draft to the file.

import { counted } from "../model/basics.ts";
import { fileName } from "../model/file.ts";
import { queryOf } from "../model/link.ts";
import { isInSheet, titleOf } from "../model/names.ts";
import { allKnobs } from "../model/renames.ts";
import type { SceneFailure, SheetReply } from "../model/replies.ts";
import { knobs, type State, sceneQuery } from "../model/state.ts";
import type { Store } from "../model/store.ts";
import { inRange, vet } from "../model/vet.ts";
import { clashingNames, type Edit, unsavedNames, type Work } from "../model/work.ts";
import type { Answer, Client } from "./client.ts";
import { coalesce } from "./pacing.ts";

/** After trying the scenes for this long, the page offers to save without that, since a scene may never answer. */
const SLOW_TRIAL_MS = 3000;

function whyNotSave({ work, visit }: State): string | null {
  const clashes = clashingNames(work).length;
  if (visit !== null) return "this is a visit to a link, so take it into your draft first";
  if (work.file.trouble) return `${fileName(work.file)} ${work.file.trouble === "gone" ? "has gone" : "cannot be read"}`;
  return clashes > 0 ? `first choose whose to keep of the ${counted(clashes, "value")} that someone else has changed` : null;
}

function describeFailures(failures: readonly SceneFailure[]): string {
  const [{ scene, how, error }] = failures;
  const others = new Set(failures.map((failure) => failure.scene)).size - 1;
  const also = others > 0 ? `, and ${counted(others, "other scene")} too` : "";
  const [reason] = error.replace(/^preview: scene ".*?": /, "").split("\n");
  return `Not saved yet: your changes make the scene "${scene}" fail${how && ` ${how}`}${also}. The game may fail as well. The error is: ${reason}`;
}

export class Saver {
  readonly save = coalesce(() => this.saveOnce());
  /** Is aborted when the viewer says to save whatever the scenes do with the draft. */
  private trial = new AbortController();

  constructor(
    private readonly store: Store,
    private readonly client: Client,
  ) {}

  /** Answers the state's `saveDoubt`. */
  saveAnyway(): void {
    this.trial.abort();
    if (!this.store.state.work.sending) this.save();
  }

  /** Makes a file that has gone anew. The draft stays unsaved. */
  async remakeFile(holding: "its last values" | "nothing"): Promise<void> {
    const lastValues = this.store.state.work.file.values;
    const values = holding === "nothing" ? [] : Object.entries(lastValues);
    const answer = await this.post(
      values.map(([name, value]) => [name, { value, base: null }]),
      false,
    );
    if (answer.kind !== "reply") this.refuse(answer);
    else if (holding === "nothing") this.store.takeEmptiedFile(answer.body, lastValues);
    else this.store.takeFile(answer.body);
  }

  /** Ends the visit, and adds to the draft what the scenes showed of it. That is one step to undo. */
  async takeInVisit(): Promise<void> {
    const { store } = this;
    const { visit } = store.state;
    const survey = await this.client.get("survey", sceneQuery(store.state));
    const { work } = store.state;
    if (!survey || visit === null || store.state.visit !== visit) return;

    const { kept, dropped } = vet(work, { ...survey, knobs: [...survey.knobs, ...knobs(store.state)] });
    store.takeInVisit(kept);
    if (dropped.length > 0)
      store.set({ say: `No scene has a use for the link's ${dropped.map(titleOf).join(", ")}, so that is left out.` });
  }

  private async saveOnce(): Promise<void> {
    try {
      await this.tryAndSave();
    } finally {
      this.trial = new AbortController();
    }
  }

  private async tryAndSave(): Promise<void> {
    const { store } = this;
    store.syncDraft();
    store.set({ saveDoubt: null });
    const why = whyNotSave(store.state);
    if (why) return this.refuse({ kind: "refusal", why });
    if (unsavedNames(store.state.work).length === 0) return;

    store.beginSave();
    const { work } = store.state;
    const known = allKnobs(store.state);
    const failures = await this.failuresOfDraft(store.state);
    if (failures.length > 0) {
      store.finishSave(null);
      return store.set({ saveDoubt: describeFailures(failures) });
    }

    const answer = await this.post(
      [...(work.sending ?? [])].map(([name, { value, base }]) => [name, { value: inRange(known.get(name), value), base }]),
      work.file.exists,
    );
    store.finishSave(answer.kind === "reply" ? answer.body : null);
    if (answer.kind === "reply") store.set({ message: null });
    else this.refuse(answer);
  }

  /** Returns the ways in which scenes fail with the draft, and not without it. There are none if the viewer has said to save anyway. */
  private async failuresOfDraft({ work, scene }: State): Promise<SceneFailure[]> {
    const { signal } = this.trial;
    const failuresOf = async (tried: Work): Promise<SceneFailure[]> =>
      (await this.client.get("survey", queryOf(tried, scene), signal))?.failures ?? [];
    const saveDoubt = "Not saved yet: your changes are still being tried on every scene.";
    const slow = setInterval(() => this.store.set({ saveDoubt }), SLOW_TRIAL_MS); // again and again, since an edit drops the notice

    const withDraft = await failuresOf(work);
    const settings = new Map([...work.edits].filter(([name]) => !isInSheet(name)));
    const without = withDraft.length > 0 ? await failuresOf({ ...work, edits: settings }) : [];
    clearInterval(slow);
    this.store.set({ saveDoubt: null });
    // A scene that fails as it opens is played in no other way.
    const isOld = ({ scene: name, how }: SceneFailure): boolean => without.some((old) => old.scene === name && [how, ""].includes(old.how));
    return signal.aborted ? [] : withDraft.filter((failure) => !isOld(failure));
  }

  private post(edits: [string, Edit][], fileExists: boolean): Promise<Answer<SheetReply>> {
    return this.client.ask({ expect: fileExists ? "file" : "none" }, JSON.stringify(Object.fromEntries(edits)), (response) =>
      response.json(),
    );
  }

  private refuse(answer: Answer<SheetReply>): void {
    this.store.set({
      say: `Not saved: ${answer.kind === "refusal" ? answer.why : "the program is not running"}. Your changes are still here.`,
    });
  }
}
