import { groupBy, unique } from "../../model/collections.js";
import { fingerprint } from "../../model/hash.js";
import type { Review } from "../../model/review.js";
import type { Subject } from "../../model/subject.js";

/** By subject: a hash of what the pull request does to its prompts. */
export type Prompts = Readonly<Record<Subject, string>>;

export function promptsOf({ changes }: Review): Prompts {
  const edits = changes.filter(
    ({ kind, diff }) => kind === "prompt-changed" || (kind === "agent-added" && diff !== undefined),
  );
  return Object.fromEntries(
    [...groupBy(edits, ({ subject }) => subject ?? "")].map(([subject, own]) => [
      subject,
      // A new agent's fingerprint leaves out its prompt, and a prompt in a Secret has no diff.
      fingerprint(own.map(({ diff, fingerprints }) => diff ?? fingerprints.join()).sort()),
    ]),
  );
}

/** An edit that was taken back counts: it may have been the safeguard that the approver relied on. */
export function editedPrompts(seen: Prompts, now: Prompts): Subject[] {
  return unique([...Object.keys(now), ...Object.keys(seen)]).filter((each) => seen[each] !== now[each]);
}
