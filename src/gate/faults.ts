import { statusOf } from "../github/client.js";
import { InputError } from "../model/errors.js";

/** GitHub also answers 401 and 403 for a revoked token, a suspended installation and its own outages. */
const PASSING_STATUSES = new Set([401, 403, 408, 429]);

/** GitHub has yet to catch up with its own event. */
export class NotYet extends Error {
  override name = "NotYet";
  readonly status = 503;
}

/** A fault that may pass. A refusal of the input will be the same next time. */
export function isPassing(error: unknown): boolean {
  const status = statusOf(error);
  return status === undefined
    ? !(error instanceof InputError)
    : status >= 500 || PASSING_STATUSES.has(status);
}
