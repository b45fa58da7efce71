import { setTimeout as sleep } from "node:timers/promises";
import { statusOf } from "./client.js";

const RETRY_WAITS_MS = [250, 1000, 4000];

/**
 * A write that must not happen twice. GitHub can answer 502 after a write took effect, so Octokit's
 * retries are turned off (pass `request` on), and `findEffect` is asked before each new attempt.
 */
export async function writeOnce<Result>(
  write: (request: { retries: 0 }) => Promise<Result>,
  findEffect: () => Promise<Result | undefined>,
): Promise<Result> {
  for (const wait of RETRY_WAITS_MS) {
    try {
      return await write({ retries: 0 });
    } catch (error) {
      if ((statusOf(error) ?? 0) < 500) throw error;
    }
    await sleep(wait);
    const effect = await findEffect();
    if (effect !== undefined) return effect;
  }
  return write({ retries: 0 });
}
