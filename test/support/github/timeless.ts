import timers from "node:timers/promises";
import { spyOnBuiltIn } from "../built-ins.js";

const { setTimeout: sleep } = timers;
const DAY_MS = 86_400_000;

/** Until the test ends, a wait before a retry is over at once, and a deadline for slow work is a day away. */
export function withoutWaits() {
  spyOnBuiltIn(timers, "setTimeout").mockImplementation((milliseconds, value, options) => {
    if (!options) return timers.setImmediate(value);
    return sleep(options.ref === false ? DAY_MS : milliseconds, value, options);
  });
}

/** A delayed job runs when the test drains the queue, and never because the machine was slow. */
export function holdDelayedJobs({ queue }) {
  const add = queue.add.bind(queue);
  queue.add = (job) => add(job.delayMs ? { ...job, delayMs: DAY_MS } : job);
}
