import { setTimeout as sleep } from "node:timers/promises";
import { LRUCache } from "lru-cache";
import { textAt } from "../model/values.js";

/** A longer wait is no use of a job's slot. The call fails, and the job comes back when the wait is over. */
const LONGEST_SLEEP_MS = 65_000;
const DEFAULT_WAIT_MS = 60_000;
const ATTEMPTS = 3;

async function waitAskedBy(response: Response): Promise<number | undefined> {
  const { status, headers } = response;
  const isUsedUp = headers.get("x-ratelimit-remaining") === "0";
  // GraphQL refuses with 200.
  const isRefusedQuery =
    status === 200 &&
    (isUsedUp || headers.has("retry-after")) &&
    /"type":\s*"RATE_LIMIT/.test(await response.clone().text());
  if (status !== 403 && status !== 429 && !isRefusedQuery) return undefined;
  if (headers.has("retry-after")) return Math.max(Number(headers.get("retry-after")) * 1000 || 0, 1000);
  if (isUsedUp) {
    const now = Date.parse(headers.get("date") ?? "") || Date.now();
    return Math.max(Number(headers.get("x-ratelimit-reset")) * 1000 - now || 0, 0) + 1000;
  }
  return status === 429 || /rate limit/i.test(await response.clone().text()) ? DEFAULT_WAIT_MS : undefined;
}

function refusal(waitMs: number): Response {
  const headers = { "retry-after": String(Math.ceil(waitMs / 1000)) };
  return Response.json({ message: "GitHub's rate limit is used up" }, { status: 429, headers });
}

interface Patience {
  readonly longestSleepMs?: number;
  readonly onSleep?: (milliseconds: number) => void;
}

/** Obeys GitHub's rate limits. Once a token is told to wait, no request goes out with it until then. */
export function patientFetch(
  send: typeof fetch,
  { longestSleepMs = LONGEST_SLEEP_MS, onSleep }: Patience = {},
): typeof fetch {
  const heldUntil = new LRUCache<string, number>({ max: 10_000 });
  return async (url, init) => {
    const token = new Headers(init?.headers).get("authorization") ?? "";
    for (let attempt = 0; ; attempt += 1) {
      const remaining = (heldUntil.get(token) ?? 0) - Date.now();
      if (remaining > longestSleepMs || attempt === ATTEMPTS) return refusal(remaining);
      if (remaining > 0) {
        onSleep?.(remaining);
        await sleep(remaining);
      }
      const response = await send(url, init);
      const wait = await waitAskedBy(response);
      if (wait === undefined) return response;
      await response.body?.cancel();
      heldUntil.set(token, Date.now() + wait);
    }
  };
}

/** How long a call that failed asks us to wait. */
export function waitAfter(error: unknown): number | undefined {
  return Number(textAt(error, "response", "headers", "retry-after")) * 1000 || undefined;
}
