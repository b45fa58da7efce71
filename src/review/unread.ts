import { uniqueBy } from "../model/collections.js";
import type { Unread } from "../model/inventory.js";
import { redact } from "../model/secrets.js";
import type { Policy } from "../policy/policy.js";
import { settingsProblems } from "./own-files.js";
import type { Staging } from "./stage.js";

/** What a list of agents may be wrong about. A review has findings to say so, and a list has only this. */
export function unreadParts(policy: Policy, { head, deployed }: Staging): Unread[] {
  const hiding = [deployed.head, ...head.values()]
    .flatMap((part) => part?.problems ?? [])
    .filter(({ hidesCapabilities }) => hidesCapabilities);
  const parts = [...settingsProblems(policy), ...hiding].map(({ at, message }) => ({
    path: at.path,
    message: redact(message),
  }));
  return uniqueBy(parts, ({ path, message }) => `${path}\0${message}`);
}
