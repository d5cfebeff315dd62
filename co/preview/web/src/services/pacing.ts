export const sleep = (ms: number): Promise<void> => new Promise((done) => setTimeout(done, ms));

/**
 * Returns a function that asks for a run of work. Runs never overlap, and all the calls
 * during one run lead to a single run after it. So a slow program drops requests and never lags.
 */
export function coalesce(work: () => Promise<void>): () => void {
  let running = false;
  let asked = false;
  async function drain(): Promise<void> {
    running = true;
    try {
      while (asked) {
        asked = false;
        await work();
      }
    } finally {
      running = false;
    }
  }
  return () => {
    asked = true;
    if (!running) void drain();
  };
}
