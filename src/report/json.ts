import type { Location } from "../model/location.js";
import type { Change, Finding, Review } from "../model/review.js";
import { INVISIBLE } from "./plain.js";

// Scripts rely on these fields, so each is named here: a new field of `Review` stays private until it is added.

export function renderJson(review: Review, added: object = {}): string {
  const report = {
    schemaVersion: 1,
    verdict: review.verdict,
    risk: review.risk,
    digest: review.digest,
    changes: review.changes.map(publicChange),
    findings: review.findings.map(publicFinding),
    ...added,
  };
  return jsonText(report);
}

export function jsonText(value: unknown): string {
  return `${JSON.stringify(value, null, 2).replace(INVISIBLE, escaped)}\n`;
}

function publicChange(change: Change): object {
  const {
    kind,
    subject,
    item,
    direction,
    risk,
    rules,
    via,
    affects,
    environments,
    summary,
    needsApproval,
    diff,
  } = change;
  const location = publicLocation(change.location);
  return {
    kind,
    subject,
    item,
    direction,
    risk,
    needsApproval,
    approvals: change.approvals?.map(({ count, from }) => ({ count, from })) ?? [],
    waived: change.waived ?? null,
    rules,
    via,
    affects,
    environments,
    summary,
    location,
    diff,
  };
}

function publicFinding({
  rule,
  severity,
  state,
  subject,
  environments,
  message,
  fix,
  location,
}: Finding): object {
  return { rule, severity, state, subject, environments, message, fix, location: publicLocation(location) };
}

function publicLocation({ path, line, side, repository }: Location): Location {
  return { path, line, side, repository };
}

/** JSON.stringify leaves 8-bit terminal escapes and bidirectional marks raw. The only raw newlines are its own. */
function escaped(character: string): string {
  if (character === "\n") return character;
  return character.replace(/[^]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}
