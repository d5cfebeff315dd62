// Asks the program. Every address is only a query, so the page works under any path.

import type { Parameter } from "../model/link.ts";
import type { Activity, EaseReply, LinkReply, SheetReply, StatusReply, SurveyReply, TimelineReply } from "../model/replies.ts";
import type { Store } from "../model/store.ts";

interface Replies {
  scenes: StatusReply;
  sheet: SheetReply;
  eases: EaseReply[];
  link: LinkReply;
  survey: SurveyReply;
  timeline: TimelineReply;
  window: Activity;
  steady: boolean;
}

/** A refusal is the program's own words. A request is dropped if it was aborted, or the program has gone. */
export type Answer<T> = { kind: "reply"; body: T } | { kind: "refusal"; why: string } | { kind: "dropped" };

export class Client {
  private sceneRequests = new AbortController();

  constructor(private readonly store: Store) {
    store.subscribe((state, before) => {
      if (state.scene === before.scene) return;
      this.sceneRequests.abort();
      this.sceneRequests = new AbortController();
    });
  }

  /** Is aborted when the viewer leaves the open scene. */
  get whileInScene(): AbortSignal {
    return this.sceneRequests.signal;
  }

  /** Returns null unless there is a reply. */
  async get<What extends keyof Replies>(what: What, parameters: Parameter[] = [], signal?: AbortSignal): Promise<Replies[What] | null> {
    const answer = await this.ask<Replies[What]>({ get: what }, new URLSearchParams(parameters), (response) => response.json(), signal);
    return answer.kind === "reply" ? answer.body : null;
  }

  /** The parameters go in the body, since a draft may be too large for an address. */
  async ask<T>(
    query: Record<string, string>,
    body: URLSearchParams | string,
    read: (response: Response) => Promise<T>,
    signal?: AbortSignal,
  ): Promise<Answer<T>> {
    try {
      const response = await fetch(`?${new URLSearchParams(query)}`, String(body) === "" ? { signal } : { method: "POST", body, signal });
      const { run } = this.store.state.program;
      if ((response.headers.get("Coframe-Run") ?? run) !== run) throw new Error("restarted since the last poll");
      const answer: Answer<T> = response.ok
        ? { kind: "reply", body: await read(response) }
        : { kind: "refusal", why: (await response.text()).trim() };
      return signal?.aborted ? { kind: "dropped" } : answer;
    } catch {
      if (!signal?.aborted && this.store.state.program.running)
        this.store.run(({ program }) => ({ program: { ...program, running: false } }));
      return { kind: "dropped" };
    }
  }
}
