import type { Graded } from "../compare/findings.js";
import { joinAgents } from "../describe/agent.js";
import { gateRepair, suggester, type Suggest } from "../fixes/suggestions.js";
import { compareText, groupBy, unique } from "../model/collections.js";
import { toolOf } from "../model/difference.js";
import { fingerprint } from "../model/hash.js";
import type { Location, Side } from "../model/location.js";
import { isNewError, type ApprovalRule, type Change, type Finding, type Review } from "../model/review.js";
import { compareRisk, compareSeverity, highestRisk } from "../model/risk.js";
import { withoutGroup } from "../model/subject.js";
import { approvalNeeds, approvalRule, strictestRules } from "../policy/approvals.js";
import type { Rated } from "../policy/rate.js";
import type { Settings } from "../settings/settings.js";
import type { Tree } from "../tree/tree.js";
import type { Cache } from "./cache.js";
import { locateAll } from "./locate.js";
import type { PartialReview } from "./part.js";
import type { Wanted } from "./trace.js";

/** A rated change in one environment. */
interface Entry extends Rated {
  readonly text: PartialReview["changes"][number]["text"];
  readonly environment?: string;
  readonly fingerprint: string;
  readonly needs: readonly ApprovalRule[];
}

type Locate = <Item extends Wanted>(items: readonly Item[]) => (Item & { readonly location: Location })[];

const STATES = ["new", "existing", "fixed"];
const DIRECTIONS = ["wider", "neutral", "narrower"];

function entriesOf({ environment, changes }: PartialReview, settings: Settings): Entry[] {
  return changes.map((rated) => {
    const { kind, item, content } = rated.change;
    const subject = rated.change.subject && withoutGroup(rated.change.subject);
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
  const rows = groupBy(entries, ({ change, text, risk }) =>
    [change.kind, change.subject, text.item, text.summary, text.diff, risk].join("\0"),
  );
  const wanted = [...rows.values()].map((row) => ({
    row,
    at: row[0].change.at,
    side: row[0].change.side,
    edit: true,
  }));
  const changes = locate(wanted).map(({ row, location }): Change => {
    const [{ change, text, risk, rules }] = row;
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
  const all = parts.flatMap(({ environment, findings }) =>
    findings.map(({ finding, text }) => ({ environment, finding, text })),
  );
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
              location.path,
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
  parts: readonly PartialReview[],
  settings: Settings,
  trees: Readonly<Record<Side, Tree>>,
  { lines }: Cache,
  suggestions = true,
): Review {
  const locate: Locate = (items) => locateAll(trees, items, lines);
  const entries = parts.flatMap((part) => entriesOf(part, settings));
  const suggest: Suggest = suggestions ? suggester(trees.head) : () => undefined;
  const changes = joinChanges(entries, locate, suggest);
  const findings = joinFindings(parts, locate, suggest);
  const approvals = approvalNeeds(
    entries.flatMap(({ needs, fingerprint: id }) => needs.map((rule) => ({ ...rule, fingerprints: [id] }))),
  );
  const failed = findings.some(isNewError);
  const agents = groupBy(
    parts.flatMap(({ environment = "", agents: own }) => own.map((agent) => ({ ...agent, environment }))),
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
    agents: [...agents.values()].map(joinAgents),
    approvals,
    policy: {
      enforce: settings.enforce,
      selfApproval: settings.approvals.selfApproval,
      override: settings.approvals.override,
      riskLabel: settings.riskLabel,
    },
  };
}
