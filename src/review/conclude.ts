import type { Graded } from "../compare/findings.js";
import { joinAgents } from "../describe/agent.js";
import { gateRepair, suggester, type Suggest } from "../fixes/suggestions.js";
import { compareText, groupBy, unique, uniqueBy } from "../model/collections.js";
import { toolOf } from "../model/difference.js";
import { canonical, fingerprint } from "../model/hash.js";
import type { Location, Side } from "../model/location.js";
import { DIRECTIONS, isNewError, type Change, type Finding, type Review } from "../model/review.js";
import { compareRisk, compareSeverity, highestRisk } from "../model/risk.js";
import { withoutGroup } from "../model/subject.js";
import { approvalNeeds } from "../policy/approvals.js";
import type { Tree } from "../tree/tree.js";
import type { Cache } from "./cache.js";
import type { ChangeEntry, FindingEntry, Judgement } from "./judgement.js";
import { locateAll } from "./locate.js";
import type { Wanted } from "./trace.js";

type Locate = <Item extends Wanted>(items: readonly Item[]) => (Item & { readonly location: Location })[];
type SuggestAt = (location: Location, repairs: Parameters<Suggest>[1]) => ReturnType<Suggest>;

const STATES = ["new", "existing", "fixed"];

/** The same change in several environments is one row. */
function joinChanges(entries: readonly ChangeEntry[], locate: Locate, suggest: SuggestAt): Change[] {
  const rows = groupBy(entries, ({ change, text, risk, waived }) =>
    [change.kind, change.subject, text.item, text.summary, text.diff, risk, canonical(waived)].join("\0"),
  );
  const wanted = [...rows.values()].map((row) => ({
    row,
    at: row[0].change.at,
    side: row[0].change.side,
    edit: true,
  }));
  const changes = locate(wanted).map(({ row, location }): Change => {
    const [{ change, text, risk, rules, waived }] = row;
    const { kind, subject, direction } = change;
    return {
      ...text,
      kind,
      subject: subject && withoutGroup(subject),
      direction,
      risk,
      rules,
      via: toolOf(change)?.via.map(withoutGroup) ?? [],
      affects: unique(row.flatMap((entry) => entry.change.affects ?? []).map(withoutGroup)),
      environments: unique(row.flatMap(({ environment }) => environment ?? [])).sort(),
      location,
      suggestion: suggest(
        location,
        row.map((entry) => gateRepair(entry.change)),
      ),
      needsApproval: row.some(({ needs }) => needs.length > 0),
      approvals: uniqueBy(
        row.flatMap(({ needs }) => needs),
        ({ count, from }) => canonical([count, from]),
      ),
      waived,
      fingerprints: unique(row.map((entry) => entry.fingerprint)),
    };
  });
  const direction = (change: Change): number => DIRECTIONS.indexOf(change.direction);
  return changes.sort(
    (a, b) =>
      compareRisk(b.risk, a.risk) ||
      compareText(a.subject ?? "", b.subject ?? "") ||
      direction(a) - direction(b),
  );
}

function joinFindings(all: readonly FindingEntry[], locate: Locate, suggest: SuggestAt): Finding[] {
  const inFile = ({ fingerprint: id, at }: Graded): string => `${id} ${at.path}`;
  // One that is new anywhere is new.
  const fresh = new Set(
    all.filter(({ finding }) => finding.state === "new").map(({ finding }) => inFile(finding)),
  );
  const rows = groupBy(
    all.filter(({ finding }) => finding.state !== "existing" || !fresh.has(inFile(finding))),
    ({ finding, text }) => [inFile(finding), finding.state, finding.severity, text.message].join("\0"),
  );
  const wanted = [...rows.values()].map((row) => {
    const { at, state } = row[0].finding;
    return { row, at, side: state === "fixed" ? "base" : "head", edit: false } as const;
  });
  const findings = locate(wanted).map(({ row, location }): Finding => {
    const [{ finding, text }] = row;
    const { rule, severity, state, subject } = finding;
    return {
      rule,
      severity,
      state,
      subject: subject && withoutGroup(subject),
      environments: unique(row.flatMap(({ environment }) => environment ?? [])).sort(),
      message: text.message,
      fix: text.fix,
      suggestion:
        state === "new"
          ? suggest(
              location,
              row.map((each) => each.finding),
            )
          : undefined,
      location,
      fingerprint: finding.fingerprint,
    };
  });
  return findings.sort(
    (a, b) =>
      STATES.indexOf(a.state) - STATES.indexOf(b.state) ||
      compareSeverity(b.severity, a.severity) ||
      compareText(a.location.path, b.location.path) ||
      a.location.line - b.location.line,
  );
}

/** Joins what the environments gave, works out lines, and gives the verdict. */
export function conclude(
  judgement: Judgement,
  trees: Readonly<Record<Side, Tree>>,
  { lines }: Cache,
  suggestions = true,
): Review {
  const locate: Locate = (items) => locateAll(trees, items, lines);
  const entries = judgement.changes;
  const suggestIn = suggestions ? suggester(trees.head) : undefined;
  const suggest: SuggestAt = ({ repository, path }, repairs) =>
    repository === undefined ? suggestIn?.(path, repairs) : undefined;
  const changes = joinChanges(entries, locate, suggest);
  const findings = joinFindings(judgement.findings, locate, suggest);
  const approvals = approvalNeeds(
    entries.flatMap(({ needs, fingerprint: id }) => needs.map((rule) => ({ ...rule, fingerprints: [id] }))),
  );
  const failed = findings.some(isNewError);
  const agents = groupBy(judgement.agents, ({ subject }) => subject);
  const former = entries.flatMap(({ fingerprint: id, formerFingerprint }) =>
    formerFingerprint ? [[id, formerFingerprint] as const] : [],
  );
  return {
    verdict: failed ? "fail" : approvals.length > 0 ? "needs-approval" : "pass",
    risk: highestRisk(changes.map(({ risk }) => risk)),
    digest:
      approvals.length > 0
        ? fingerprint(unique(approvals.flatMap(({ fingerprints }) => fingerprints)).sort())
        : null,
    changes,
    findings,
    agents: [...agents.values()].map(joinAgents),
    approvals,
    policy: judgement.gate,
    ...(former.length > 0 && { formerFingerprints: Object.fromEntries(former) }),
  };
}
