import type { Graded } from "../compare/findings.js";
import { joinAgents } from "../describe/agent.js";
import { editOf, gateRepair, type Edit, type Repair } from "../fixes/edit.js";
import { suggester } from "../fixes/suggestions.js";
import { compareText, groupBy, unique, uniqueBy } from "../model/collections.js";
import { toolOf } from "../model/difference.js";
import { canonical, fingerprint } from "../model/hash.js";
import type { Location, Side } from "../model/location.js";
import {
  DIRECTIONS,
  isHighRisk,
  isNewError,
  type Change,
  type Finding,
  type Review,
  type Suggestion,
} from "../model/review.js";
import { compareRisk, compareSeverity, highestRisk } from "../model/risk.js";
import { withoutGroup } from "../model/subject.js";
import { approvalNeeds } from "../policy/approvals.js";
import type { Tree } from "../tree/tree.js";
import type { Cache } from "./cache.js";
import type { ChangeEntry, FindingEntry, Judgement } from "./judgement.js";
import { locateAll } from "./locate.js";
import type { Wanted } from "./trace.js";

type Locate = <Item extends Wanted>(items: readonly Item[]) => (Item & { readonly location: Location })[];

/** A change or finding, with its repair in each environment. */
interface Row<Item> {
  readonly item: Item;
  readonly repairs: readonly (Repair | undefined)[];
}

/** A finding whose fix is certain. It has no edit where the file's own text does not hold the value. */
export interface Fixable {
  readonly finding: Finding;
  readonly edit?: Edit;
}

const STATES = ["new", "existing", "fixed"];

/** The same change in several environments is one row. */
function joinChanges(entries: readonly ChangeEntry[], locate: Locate): Row<Change>[] {
  const rows = groupBy(entries, ({ change, text, risk, waived }) =>
    [change.kind, change.subject, text.item, text.summary, text.diff, risk, canonical(waived)].join("\0"),
  );
  const wanted = [...rows.values()].map((row) => ({
    row,
    at: row[0].change.at,
    side: row[0].change.side,
    edit: true,
  }));
  const changes = locate(wanted).map(({ row, location }): Row<Change> => {
    const [{ change, text, risk, rules, waived }] = row;
    const { kind, subject, direction } = change;
    const item: Change = {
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
      needsApproval: row.some(({ needs }) => needs.length > 0),
      approvals: uniqueBy(
        row.flatMap(({ needs }) => needs),
        ({ count, from }) => canonical([count, from]),
      ),
      waived,
      fingerprints: unique(row.map((entry) => entry.fingerprint)),
    };
    return { item, repairs: row.map((entry) => gateRepair(entry.change)) };
  });
  const direction = (change: Change): number => DIRECTIONS.indexOf(change.direction);
  return changes.sort(
    ({ item: a }, { item: b }) =>
      compareRisk(b.risk, a.risk) ||
      compareText(a.subject ?? "", b.subject ?? "") ||
      direction(a) - direction(b),
  );
}

function joinFindings(all: readonly FindingEntry[], locate: Locate): Row<Finding>[] {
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
  const findings = locate(wanted).map(({ row, location }): Row<Finding> => {
    const [{ finding, text }] = row;
    const { rule, severity, state, subject } = finding;
    const item: Finding = {
      rule,
      severity,
      state,
      subject: subject && withoutGroup(subject),
      environments: unique(row.flatMap(({ environment }) => environment ?? [])).sort(),
      message: text.message,
      fix: text.fix,
      location,
      fingerprint: finding.fingerprint,
    };
    return { item, repairs: state === "new" ? row.map((each) => each.finding) : [] };
  });
  return findings.sort(
    ({ item: a }, { item: b }) =>
      STATES.indexOf(a.state) - STATES.indexOf(b.state) ||
      compareSeverity(b.severity, a.severity) ||
      compareText(a.location.path, b.location.path) ||
      a.location.line - b.location.line,
  );
}

function editIn(head: Tree, { item: { location }, repairs }: Row<Change | Finding>): Edit | undefined {
  return location.repository === undefined ? editOf(head, location.path, repairs) : undefined;
}

/** Only those that are offered together are merged: gating a risky tool must not gate a harmless one too. */
function suggestionsFor(
  head: Tree,
  findings: readonly Row<Finding>[],
  changes: readonly Row<Change>[],
): Map<Change | Finding, Suggestion | undefined> {
  const suggest = suggester(head);
  const offers: Row<Change | Finding>[][] = [
    [...findings.filter(({ item }) => isNewError(item)), ...changes.filter(({ item }) => isHighRisk(item))],
    findings.filter(({ item }) => !isNewError(item)),
    ...changes.filter(({ item }) => !isHighRisk(item)).map((row) => [row]),
  ];
  return new Map(
    offers.flatMap((rows) => {
      const edits = rows.map((row) => ({ item: row.item, edit: editIn(head, row) }));
      const suggestions = suggest(edits.flatMap(({ edit }) => edit ?? []));
      return edits.flatMap(({ item, edit }) => (edit ? [[item, suggestions.get(edit)] as const] : []));
    }),
  );
}

export function fixableFindings({ findings }: Judgement, tree: Tree, { lines }: Cache): Fixable[] {
  const certain = new Set(
    findings.filter(({ finding }) => finding.autofix).map(({ finding }) => finding.fingerprint),
  );
  const entries = findings.filter(({ finding }) => certain.has(finding.fingerprint));
  return joinFindings(entries, (items) => locateAll({ base: tree, head: tree }, items, lines))
    .filter(({ repairs }) => repairs.some((repair) => repair?.autofix))
    .map((row) => ({ finding: row.item, edit: editIn(tree, row) }));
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
  const [changeRows, findingRows] = [joinChanges(entries, locate), joinFindings(judgement.findings, locate)];
  const suggested = suggestions ? suggestionsFor(trees.head, findingRows, changeRows) : undefined;
  const changes = changeRows.map(({ item }) => ({ ...item, suggestion: suggested?.get(item) }));
  const findings = findingRows.map(({ item }) => ({ ...item, suggestion: suggested?.get(item) }));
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
