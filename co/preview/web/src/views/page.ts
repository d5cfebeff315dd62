import { openScene } from "../commands/navigate.ts";
import { revealValues } from "../commands/rigs.ts";
import type { State } from "../model/state.ts";
import type { Store } from "../model/store.ts";
import type { Client } from "../services/client.ts";
import type { GIFRecorder } from "../services/gif.ts";
import type { Saver } from "../services/saving.ts";
import { settleTyping } from "./boxes.ts";

/** What the views are given. */
export interface Page {
  store: Store;
  client: Client;
  saver: Saver;
  recorder: GIFRecorder;
}

/** Draws a part of the page. It changes no state. */
export type Render = (state: State) => void;

/** Saves what is half typed too. */
export async function save({ saver }: Page): Promise<void> {
  await settleTyping();
  saver.save();
}

/** Goes to the scene or the state in which the step was made, so that it can be seen. */
export function travel({ store }: Page, direction: "undo" | "redo"): void {
  const step = store.state.work[direction].at(-1);
  const scene = store.travel(direction);
  const { selection, program } = store.state;
  if (scene !== null && program.scenes.includes(scene)) store.run((state) => ({ ...openScene(scene)(state), selection }));
  store.run(revealValues(Object.keys(step?.after.slots ?? {})));
}
