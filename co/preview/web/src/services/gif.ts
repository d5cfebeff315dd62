// Records a GIF. It is of the scene as it was when the button was pressed, whatever the viewer does meanwhile.

import { sceneQuery } from "../model/state.ts";
import type { Store } from "../model/store.ts";
import type { Client } from "./client.ts";

const DOT = ".".charCodeAt(0);

/** Reports the dots that count the percents, and returns what follows them. */
async function readFilm(response: Response, progress: (percent: number) => void): Promise<Blob> {
  const reader = response.body?.getReader();
  const rest: Uint8Array<ArrayBuffer>[] = [];
  let percent = 0;
  for (let read = await reader?.read(); read?.value; read = await reader?.read()) {
    let dots = 0;
    while (rest.length === 0 && read.value[dots] === DOT) dots++;
    if (dots < read.value.length) rest.push(read.value.subarray(dots));
    percent += dots;
    progress(percent);
  }
  return new Blob(rest, { type: "image/gif" });
}

function download(file: Blob, name: string): void {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export class GIFRecorder {
  private recording: AbortController | null = null;

  constructor(
    private readonly store: Store,
    private readonly client: Client,
  ) {}

  /** Begins a recording, or cancels the one that is under way. */
  async toggle(): Promise<void> {
    if (this.recording) return this.recording.abort();
    const { store } = this;
    const { scene } = store.state;
    const progress = (percent: number): void => store.set({ recording: { scene, percent } });
    this.recording = new AbortController();
    const { signal } = this.recording;
    progress(0);
    const answer = await this.client.ask(
      { get: "film" },
      new URLSearchParams(sceneQuery(store.state)),
      (response) => readFilm(response, progress),
      signal,
    );
    this.recording = null;
    store.set({ recording: null });
    if (signal.aborted) return;
    if (answer.kind === "reply" && (await answer.body.slice(0, 3).text()) === "GIF") return download(answer.body, `${scene}.gif`);
    const why = answer.kind === "reply" ? await answer.body.text() : answer.kind === "refusal" ? answer.why : "the program has stopped";
    store.set({ say: `The GIF of "${scene}" was not recorded: ${why.split("\n")[0]}` });
  }
}
