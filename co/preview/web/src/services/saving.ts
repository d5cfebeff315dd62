// Moves work from a visit to the draft, and from the draft to the file.

import { counted } from "../model/basics.ts";
import { fileName } from "../model/file.ts";
import { titleOf } from "../model/names.ts";
import type { SheetReply } from "../model/replies.ts";
import { knobs, type State, sceneQuery } from "../model/state.ts";
import type { Store } from "../model/store.ts";
import { inRange, vet } from "../model/vet.ts";
import { clashingNames, type Edit, unsavedNames } from "../model/work.ts";
import type { Answer, Client } from "./client.ts";
import { coalesce } from "./pacing.ts";

function whyNotSave({ work, visit }: State): string | null {
  const clashes = clashingNames(work).length;
  if (visit !== null) return "this is a visit to a link, so take it into your draft first";
  if (work.file.trouble) return `${fileName(work.file)} ${work.file.trouble === "gone" ? "has gone" : "cannot be read"}`;
  return clashes > 0 ? `first choose whose to keep of the ${counted(clashes, "value")} that someone else has changed` : null;
}

export class Saver {
  readonly save = coalesce(() => this.saveOnce());

  constructor(
    private readonly store: Store,
    private readonly client: Client,
  ) {}

  /** Makes a file that has gone anew. The draft stays unsaved. */
  async remakeFile(holding: "its last values" | "nothing"): Promise<void> {
    const values = holding === "nothing" ? [] : Object.entries(this.store.state.work.file.values);
    const answer = await this.post(
      values.map(([name, value]) => [name, { value, base: null }]),
      false,
    );
    if (answer.kind === "reply") this.store.takeFile(answer.body);
    else this.refuse(answer);
  }

  /** Ends the visit, and adds to the draft what the scenes showed of it. That is one step to undo. */
  async takeInVisit(): Promise<void> {
    const { store } = this;
    const { visit } = store.state;
    const survey = await this.client.get("survey", sceneQuery(store.state));
    const { work } = store.state;
    if (!survey || visit === null || store.state.visit !== visit) return;

    const { kept, dropped } = vet(work, [...survey.knobs, ...knobs(store.state)]);
    store.takeInVisit(kept);
    if (dropped.length > 0)
      store.set({ say: `No scene has a use for the link's ${dropped.map(titleOf).join(", ")}, so that is left out.` });
  }

  private async saveOnce(): Promise<void> {
    const { store } = this;
    store.syncDraft();
    const why = whyNotSave(store.state);
    if (why) return this.refuse({ kind: "refusal", why });
    if (unsavedNames(store.state.work).length === 0) return;

    store.beginSave();
    const { work, survey } = store.state;
    const known = new Map([...(survey?.knobs ?? []), ...knobs(store.state)].map((knob) => [knob.key, knob]));
    const answer = await this.post(
      [...(work.sending ?? [])].map(([name, { value, base }]) => [name, { value: inRange(known.get(name), value), base }]),
      work.file.exists,
    );
    store.finishSave(answer.kind === "reply" ? answer.body : null);
    if (answer.kind === "reply") store.set({ message: null });
    else this.refuse(answer);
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
