import { writeSync } from "node:fs";
import { Worker } from "node:worker_threads";

export const STATE = { working: 0, printing: 1, done: 2 } as const;
export const CLEAR_LINE = "\r\x1b[K";

export interface Progress {
  readonly label: string;
  /** One of `STATE`, shared with the thread. */
  readonly state: Int32Array;
}

/** On a terminal, counts the seconds once `work` has taken one. It takes a thread, since the engine never yields. */
export function withProgress<Result>(label: string, work: () => Result): Result {
  if (!process.stderr.isTTY || process.env.TERM === "dumb") return work();
  const workerData: Progress = { label, state: new Int32Array(new SharedArrayBuffer(4)) };
  new Worker(new URL("progress-thread.js", import.meta.url), { workerData }).unref();
  try {
    return work();
  } finally {
    const { state } = workerData;
    while (Atomics.compareExchange(state, 0, STATE.working, STATE.done) !== STATE.working)
      Atomics.wait(state, 0, STATE.printing, 1);
    writeSync(process.stderr.fd, CLEAR_LINE);
  }
}
