import type { Conversation, MergedPull, MergeRuns, PastRun } from "../../github/merges.js";
import type { AuditRow } from "../../model/audit.js";
import type { Review } from "../../model/review.js";
import { bindingOf, claimsRecord, verifiedRecord, type MergeDecision } from "../approvals/record.js";
import { parseCommands } from "../commands.js";
import { checkStateAt, runAt, type Arrival } from "../evidence/arrivals.js";
import type { Gate } from "../gate.js";

/** Who let a commit in, and how we know. */
export type Account = Pick<AuditRow, "outcome" | "approvers" | "approversFrom" | "override" | "bypass">;

export interface FoundRecord {
  readonly record: AuditRow["record"];
  readonly decision?: MergeDecision;
}

const NOBODY = { approvers: [], approversFrom: null, override: null, bypass: null } as const;

/** A record counts in the App's own comment, under its signature, for this pull request and this move of the branch. */
export function findRecord(
  { api, signingKey: key, repositoryId }: Gate,
  pull: MergedPull,
  { comments }: Conversation,
  { before, commit }: Arrival,
): FoundRecord {
  const signer = key === undefined ? undefined : { key, binding: bindingOf(repositoryId, pull.number) };
  const claims = comments.filter(({ body }) => claimsRecord(body));
  const signed = claims.flatMap(
    ({ login, body }) => (login === api.login && verifiedRecord(body, signer)) || [],
  );
  const decision = signed.find(
    (record) => record.decision?.commit === commit && record.decision.before === before,
  )?.decision;
  if (decision) return { record: "verified", decision };
  // A sound record from before the merge, such as an earlier release's, holds no decision.
  const isSound = claims.length === 0 || signed.some((record) => !record.decision);
  return { record: isSound ? "absent" : "unverifiable" };
}

export function recordedAccount({ outcome, approvers, override, bypass }: MergeDecision): Account {
  return {
    outcome,
    approvers,
    approversFrom: approvers.length > 0 ? "record" : null,
    override: override ?? null,
    bypass: bypass ?? null,
  };
}

export function directAccount({ verdict, policy }: Review, { forced }: Arrival): Account {
  if (verdict === "pass") return { ...NOBODY, outcome: "no-approval-needed" };
  return policy.enforce
    ? { ...NOBODY, outcome: "bypassed", bypass: forced ? "force-push" : "direct-push" }
    : { ...NOBODY, outcome: "not-enforced" };
}

/** Nothing says that these people were qualified, or saw what was merged. */
function reviewersOf({ mergedAt }: MergedPull, { reviews }: Conversation): string[] {
  const decisive = reviews.filter(
    ({ state, submittedAt }) => submittedAt <= mergedAt && state !== "COMMENTED",
  );
  const latest = new Map(decisive.map(({ login, state }) => [login, state]));
  return [...latest].flatMap(([login, state]) =>
    state === "APPROVED" && login && !login.endsWith("[bot]") ? login : [],
  );
}

/** Anyone can write the command. The check's own words say whose counted. */
function overrideIn(
  { summary }: PastRun,
  { head, mergedAt }: MergedPull,
  { comments }: Conversation,
): Account["override"] {
  const [, login] = /^Administrator `([^`]+)` overrode this check/m.exec(summary) ?? [];
  if (login === undefined) return null;
  const command = comments
    .filter((comment) => comment.login === login && comment.createdAt <= mergedAt)
    .flatMap(({ body }) => parseCommands(body))
    .find(({ name, words }) => name === "override" && words.length > 1 && head.startsWith(words[0] ?? "-"));
  return { login, reason: command?.words.slice(1).join(" ") ?? "" };
}

/** From what GitHub still has of a pull request. It deletes checks after a time, so a missing one proves nothing. */
export function reconstructedAccount(
  { verdict, policy }: Review,
  pull: MergedPull,
  conversation: Conversation,
  runs: MergeRuns = { head: [], merge: [] },
): Account {
  const approvers = reviewersOf(pull, conversation);
  const known = {
    ...NOBODY,
    approvers,
    approversFrom: approvers.length > 0 ? ("github-reviews" as const) : null,
  };
  if (verdict === "pass") return { ...known, outcome: "no-approval-needed" };
  if (!policy.enforce) return { ...known, outcome: "not-enforced" };
  const state = checkStateAt(runs, pull.mergedAt);
  if (state === "green") {
    const green = runs.head.filter(({ conclusion }) => conclusion === "success");
    const run = runAt(green, pull.mergedAt);
    const override = run ? overrideIn(run, pull, conversation) : null;
    return { ...known, override, outcome: override ? "overridden" : "check-passed" };
  }
  const isInDoubt = state === "missing-check" || (state === "unfinished-check" && approvers.length > 0);
  return isInDoubt ? { ...known, outcome: "unknown" } : { ...known, outcome: "bypassed", bypass: state };
}
