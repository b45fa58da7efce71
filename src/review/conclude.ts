import { compareText, groupBy, memoize, unique, uniqueBy } from "../model/collections.js";
import { fingerprint } from "../model/hash.js";
import type { Location, Side } from "../model/location.js";
import { isNewError, type ApprovalRule, type Change, type Finding, type Review } from "../model/review.js";
import { compareRisk, compareSeverity, highestRisk } from "../model/risk.js";
import { redact } from "../model/secrets.js";
import type { Rated } from "../policy/rate.js";
import type { Settings } from "../settings/settings.js";
import type { Tree } from "../tree/tree.js";
import { approvalNeeds, approvalRule, strictestRules } from "../policy/approvals.js";
import { locateAll, type Wanted } from "./locate.js";
import type { Cache } from "./cache.js";
import type { PartialReview } from "./environment.js";
import { gateRepair, suggester, type Suggest } from "../fixes/suggestions.js";

/** A rated change in one environment. */
interface Entry extends Rated {
  readonly environment?: string;
  readonly fingerprint: string;
  readonly needs: readonly ApprovalRule[];
}

type Locate = <Item extends Wanted>(items: readonly Item[]) => (Item & { readonly location: Location })[];

const STATES = ["new", "existing", "fixed"];
const DIRECTIONS = ["wider", "neutral", "narrower"];

function entriesOf({ environment, changes }: PartialReview, settings: Settings): Entry[] {
  return changes.map((rated) => {
    const { kind, subject, item, content } = rated.change;
    const guardsSettings =
      subject === null && environment === undefined && compareRisk(rated.risk, "high") >= 0;
    const needs = guardsSettings
      ? strictestRules(settings)
      : [approvalRule(settings, rated.risk, environment)].filter(({ count }) => count > 0);
    return {
      ...rated,
      environment,
      needs,
      fingerprint: fingerprint([environment, kind, subject, subject && item, content, rated.risk]),
    };
  });
}

/** The same change in several environments is one row. */
function joinChanges(entries: readonly Entry[], locate: Locate, suggest: Suggest): Change[] {
  const rows = groupBy(entries, ({ change, risk }) =>
    [change.kind, change.subject, change.item, change.summary, change.diff, risk].join("\0"),
  );
  const wanted = [...rows.values()].map((row) => ({
    row,
    at: row[0].change.at,
    side: row[0].change.side,
    edit: true,
  }));
  const changes = locate(wanted).map(({ row, location }): Change => {
    const [{ change, risk, rules }] = row;
    const { kind, subject, item, direction, via = [], diff, flow } = change;
    return {
      kind,
      subject,
      item: redact(item),
      direction,
      risk,
      rules,
      via,
      affects: unique(row.flatMap((entry) => entry.change.affects ?? [])),
      environments: unique(row.flatMap(({ environment }) => environment ?? [])).sort(),
      summary: redact(change.summary),
      location,
      what: redact(change.what),
      before: redact(change.before),
      after: redact(change.after),
      diff,
      flow,
      suggestion: suggest(
        location.path,
        row.map((entry) => gateRepair(entry.change)),
      ),
      needsApproval: row.some(({ needs }) => needs.length > 0),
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

function joinFindings(parts: readonly PartialReview[], locate: Locate, suggest: Suggest): Finding[] {
  const rows = groupBy(
    parts.flatMap(({ findings }) => findings),
    (each) => [each.fingerprint, each.state, each.severity, each.message, each.at.path].join("\0"),
  );
  const wanted = [...rows.values()].map(
    (row) => ({ row, at: row[0].at, side: row[0].state === "fixed" ? "base" : "head", edit: false }) as const,
  );
  const redactFix = memoize(redact);
  const findings = locate(wanted).map(({ row, location }): Finding => {
    const [{ rule, severity, state, subject, message, fix, fingerprint: id }] = row;
    const environments = unique(row.flatMap(({ environment }) => environment ?? [])).sort();
    return {
      rule,
      severity,
      state,
      subject,
      environments,
      message: redact(message),
      fix: redactFix(fix),
      suggestion: state === "new" ? suggest(location.path, row) : undefined,
      location,
      fingerprint: id,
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
  parts: readonly PartialReview[],
  settings: Settings,
  trees: Readonly<Record<Side, Tree>>,
  { lines }: Cache,
): Review {
  const locate: Locate = (items) => locateAll(trees, items, lines);
  const entries = parts.flatMap((part) => entriesOf(part, settings));
  const suggest = suggester(trees.head);
  const changes = joinChanges(entries, locate, suggest);
  const findings = joinFindings(parts, locate, suggest);
  const approvals = approvalNeeds(
    entries.flatMap(({ needs, fingerprint: id }) => needs.map((rule) => ({ ...rule, fingerprints: [id] }))),
  );
  const failed = findings.some(isNewError);
  const agents = uniqueBy(
    parts.flatMap((part) => part.agents),
    ({ subject }) => subject,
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
    agents: agents.map((agent) => ({
      ...agent,
      facts: agent.facts.map(({ label, text }) => ({ label, text: redact(text) })),
    })),
    approvals,
    policy: {
      enforce: settings.enforce,
      selfApproval: settings.approvals.selfApproval,
      override: settings.approvals.override,
      riskLabel: settings.riskLabel,
    },
  };
}
