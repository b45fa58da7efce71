import { groupBy, unique, uniqueBy } from "../../model/collections.js";
import { canonical } from "../../model/hash.js";
import { IN_PRIVATE, PRIVATE, type Location } from "../../model/location.js";
import { code, type Prose } from "../../model/prose.js";
import type { ApprovalRule, Change, Finding, Review } from "../../model/review.js";
import { nameOf, partsOf, withoutGroup, type Subject } from "../../model/subject.js";
import type { Linking } from "./linking.js";

// The pull request is reviewed a second time without the private repositories. Every word comes from that review, or
// from this file. The full review gives only ratings, approvers, hashes and counts.

/** What readers may know. */
interface Open {
  readonly review: Review;
  readonly subjects: ReadonlySet<Subject>;
  readonly environments: ReadonlySet<string>;
  readonly isPrivate: (location: Location) => boolean;
}

function inPrivate(subjects: readonly (Subject | null)[]): string {
  const distinct = unique(subjects);
  const noun = distinct.every((each) => /^\w*Agent\//.test(each ?? "")) ? "agent" : "object";
  return distinct.length === 1
    ? `1 ${noun} in a private repository`
    : `${distinct.length} ${noun}s in private repositories`;
}

function openRule<Rule extends ApprovalRule>(rule: Rule, { subjects }: Open): Rule {
  return rule.servers ? { ...rule, servers: rule.servers.filter((server) => subjects.has(server)) } : rule;
}

/** A private repository may have given the object its namespace. */
function identity({ subject, location }: Change | Finding): unknown[] {
  return [subject && partsOf(subject).kind, subject ? nameOf(subject) : location.path];
}

function twinFinder<Row extends Change | Finding>(
  open: Open,
  rows: readonly Row[],
  keyOf: (row: Row) => unknown[],
  textOf: (row: Row) => string,
): (row: Row) => Row | undefined {
  const idOf = (row: Row): string => canonical([identity(row), keyOf(row)]);
  const groups = groupBy(rows, idOf);
  return (row) => {
    const alike = groups.get(idOf(row)) ?? [];
    const same = alike.filter(({ subject }) => subject === row.subject);
    const isOpen = !open.isPrivate(row.location) && !open.subjects.has(row.subject ?? "");
    return same.find((each) => textOf(each) === textOf(row)) ?? same[0] ?? (isOpen ? alike[0] : undefined);
  };
}

function placed(
  open: Open,
  { subject, location, environments }: Change | Finding,
): Pick<Change, "subject" | "location" | "environments"> {
  return {
    subject: subject !== null && open.subjects.has(subject) ? subject : null,
    location: open.isPrivate(location) ? IN_PRIVATE : location,
    environments: environments.filter((name) => open.environments.has(name)),
  };
}

function rating(
  open: Open,
  rows: readonly [Change, ...Change[]],
): Pick<
  Change,
  | "kind"
  | "direction"
  | "risk"
  | "rules"
  | "needsApproval"
  | "approvals"
  | "fingerprints"
  | "affects"
  | "waived"
> {
  const [{ kind, direction, risk, rules, needsApproval, waived }] = rows;
  return {
    kind,
    direction,
    risk,
    rules,
    needsApproval,
    approvals: uniqueBy(
      rows.flatMap(({ approvals = [] }) => approvals),
      ({ count, from }) => canonical([count, from]),
    ).map((rule) => openRule(rule, open)),
    fingerprints: unique(rows.flatMap(({ fingerprints }) => fingerprints)),
    affects: unique(rows.flatMap(({ affects }) => affects)).filter((agent) => open.subjects.has(agent)),
    waived: waived && { rule: waived.rule, subject: "*", reason: "see the waiver", until: waived.until },
  };
}

function reaching(open: Open, rows: readonly Change[]): Prose {
  const hidden = rows.flatMap(({ affects }) => affects).filter((agent) => !open.subjects.has(agent));
  return hidden.length > 0 ? ` It reaches ${inPrivate(hidden)}.` : "";
}

function openChanges(changes: readonly Change[], open: Open): Change[] {
  const twinOf = twinFinder(
    open,
    open.review.changes,
    ({ kind, item, direction }) => [kind, item, direction],
    ({ summary }) => summary,
  );
  const groups = groupBy(changes, (change) => {
    const { kind, direction, risk, rules, needsApproval, waived } = change;
    const { subject, location } = placed(open, change);
    return twinOf(change)
      ? change
      : canonical([kind, direction, risk, rules, needsApproval, waived?.rule, subject, location]);
  });
  return [...groups.values()].map((rows): Change => {
    const [first] = rows;
    const [twin, rated, place] = [twinOf(first), rating(open, rows), placed(open, first)];
    if (twin) {
      const more =
        reaching(open, rows) || (twin.summary === first.summary ? "" : " A private repository bears on it.");
      return {
        ...twin,
        ...rated,
        environments: place.environments.length > 0 ? place.environments : twin.environments,
        waived: first.waived && (twin.waived ?? rated.waived),
        summary: twin.summary + more,
        what: more
          ? `${twin.what} (${more
              .trim()
              .replace(/^./, (letter) => letter.toLowerCase())
              .slice(0, -1)})`
          : twin.what,
      };
    }
    const who = place.subject ? code(place.subject) : inPrivate(rows.map(({ subject }) => subject));
    const what = `${code(first.kind)}, for ${who}`;
    return {
      ...rated,
      ...place,
      environments: unique(rows.flatMap((row) => placed(open, row).environments)),
      item: "",
      via: [],
      summary: `A change of kind ${what}. Its details rest on a private repository.${reaching(open, rows)}`,
      what: `${what}.${reaching(open, rows)}`.slice(0, -1),
      before: "",
      after: "",
    };
  });
}

function genericMessage(rows: readonly [Finding, ...Finding[]], subject: Subject | null): Prose {
  const [{ rule, severity, state }] = rows;
  const who = subject ? code(subject) : inPrivate(rows.map((row) => row.subject));
  const isOne = subject !== null || unique(rows.map((row) => row.subject)).length === 1;
  const verb =
    state === "new" && severity === "error"
      ? isOne
        ? "breaks"
        : "break"
      : isOne
        ? "has a finding"
        : "have findings";
  return `${who} ${verb}, by rule ${code(rule)}. The details rest on a private repository.`;
}

function openFindings(findings: readonly Finding[], open: Open): Finding[] {
  const twinOf = twinFinder(
    open,
    open.review.findings,
    ({ rule, state }) => [rule, state],
    ({ message }) => message,
  );
  const groups = groupBy(findings, (finding) => {
    const { subject, location } = placed(open, finding);
    return twinOf(finding)
      ? finding
      : canonical([finding.rule, finding.severity, finding.state, subject, location]);
  });
  return [...groups.values()].map((rows): Finding => {
    const [first] = rows;
    const { rule, severity, state, fingerprint } = first;
    const [twin, place] = [twinOf(first), placed(open, first)];
    if (twin)
      return {
        ...twin,
        severity,
        fingerprint,
        environments: place.environments.length > 0 ? place.environments : twin.environments,
      };
    return {
      ...place,
      rule,
      severity,
      state,
      fingerprint,
      message: genericMessage(rows, place.subject),
      fix: "Someone who can read it gets them from `kagent-review diff --with`.",
    };
  });
}

/** `full` with nothing of the private repositories but counts. `without` is the review that `linking` gave without them. */
export function withoutPrivate(full: Review, without: Review, linking: Linking): Review {
  const open: Open = {
    review: without,
    subjects: new Set(linking.environments.flatMap(({ all }) => [...all.keys()].map(withoutGroup))),
    environments: new Set(linking.environments.map(({ name }) => name)),
    isPrivate: ({ repository }) =>
      repository === PRIVATE || linking.privateNames.has(repository?.toLowerCase() ?? ""),
  };
  const changes = openChanges(full.changes, open);
  const changed = new Set(changes.map(({ subject }) => subject));
  return {
    ...full,
    changes,
    findings: openFindings(full.findings, open),
    agents: without.agents.filter(({ subject }) => changed.has(withoutGroup(subject))),
    approvals: full.approvals.map((need) => openRule(need, open)),
  };
}
