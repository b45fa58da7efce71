import { groupBy, unique } from "../model/collections.js";
import { canonical, fingerprint } from "../model/hash.js";
import type { AgentSummary, ApprovalRule, GatePolicy } from "../model/review.js";
import { compareRisk, compareSeverity } from "../model/risk.js";
import { withoutGroup } from "../model/subject.js";
import { withoutImplied } from "../policy/approvals.js";
import type { Settings } from "../settings/settings.js";
import { approvalRule, asksAtLeast, strictestRules } from "../settings/tiers.js";
import type { PartialReview } from "./part.js";

/** A rated change in one environment. */
export type ChangeEntry = PartialReview["changes"][number] & {
  readonly environment?: string;
  readonly fingerprint: string;
  readonly formerFingerprint?: string;
  readonly needs: readonly ApprovalRule[];
};

export type FindingEntry = PartialReview["findings"][number] & { readonly environment?: string };

/** A pull request as one set of settings and rules judges it. */
export interface Judgement {
  readonly changes: readonly ChangeEntry[];
  readonly findings: readonly FindingEntry[];
  readonly agents: readonly (AgentSummary & { readonly environment: string })[];
  readonly gate: GatePolicy;
}

const STATES = ["fixed", "existing", "new"];

function entriesOf({ environment, ownName, changes }: PartialReview, settings: Settings): ChangeEntry[] {
  // Linking a repository neither voids an approval nor lifts what its settings ask for an environment.
  const names = unique([
    environment,
    ...(ownName !== undefined && Object.hasOwn(settings.environments, ownName) ? [ownName] : []),
  ]);
  return changes.map((rated) => {
    const { risk, owners, change } = rated;
    const { kind, item, content, wholeFile, editsPolicy } = change;
    const subject = change.subject && withoutGroup(change.subject);
    const guardsSettings = subject === null && environment === undefined && compareRisk(risk, "high") >= 0;
    const tiers =
      guardsSettings || editsPolicy
        ? strictestRules(settings)
        : names.map((name) => approvalRule(settings, risk, name)).filter(({ count }) => count > 0);
    const hash = (bound: unknown): string =>
      fingerprint([ownName ?? environment, kind, subject, subject && item, bound, risk]);
    return {
      ...rated,
      environment,
      needs: [...tiers, ...owners],
      fingerprint: hash(content),
      formerFingerprint: wholeFile && hash(wholeFile.content),
    };
  });
}

export function judgementOf(parts: readonly PartialReview[], settings: Settings): Judgement {
  const { enforce, riskLabel, approvals } = settings;
  return {
    changes: parts.flatMap((part) => entriesOf(part, settings)),
    findings: parts.flatMap(({ environment, findings }) =>
      findings.map((each) => ({ ...each, environment })),
    ),
    agents: parts.flatMap(({ environment = "", agents }) =>
      agents.map((agent) => ({ ...agent, environment })),
    ),
    gate: { enforce, selfApproval: approvals.selfApproval, override: approvals.override, riskLabel },
  };
}

/** Pairs what is the same thing under both judgements: first by `detailOf`, which settings can alter, then by order. */
function paired<Item>(
  floor: readonly Item[],
  own: readonly Item[],
  keyOf: (item: Item) => string,
  detailOf: (item: Item) => unknown,
): [Item | undefined, Item | undefined][] {
  const left = new Set(own);
  const twins = new Map<Item, Item>();
  for (const idOf of [(item: Item): string => `${keyOf(item)}\0${canonical(detailOf(item))}`, keyOf]) {
    const groups = groupBy(left, idOf);
    for (const item of floor) {
      const twin = twins.has(item) ? undefined : groups.get(idOf(item))?.shift();
      if (twin && left.delete(twin)) twins.set(item, twin);
    }
  }
  return [
    ...floor.map((item): [Item, Item | undefined] => [item, twins.get(item)]),
    ...[...left].map((item): [undefined, Item] => [undefined, item]),
  ];
}

function changePairs(floor: Judgement, own: Judgement): [ChangeEntry | undefined, ChangeEntry | undefined][] {
  return paired(
    floor.changes,
    own.changes,
    ({ environment, change }) => [environment, change.kind, change.subject, change.item].join("\0"),
    ({ change }) => change.content,
  );
}

function findingPairs(
  floor: Judgement,
  own: Judgement,
): [FindingEntry | undefined, FindingEntry | undefined][] {
  return paired(
    floor.findings,
    own.findings,
    ({ environment, finding }) => [environment, finding.fingerprint, finding.at.path].join("\0"),
    ({ finding }) => finding.at,
  );
}

/** Negative when `a` is the milder. */
function compareFindings({ finding: a }: FindingEntry, { finding: b }: FindingEntry): number {
  return STATES.indexOf(a.state) - STATES.indexOf(b.state) || compareSeverity(a.severity, b.severity);
}

function stricterChange(floor: ChangeEntry, own: ChangeEntry): ChangeEntry {
  const owners = groupBy([...floor.owners, ...own.owners], canonical);
  const tiers = [floor, own].flatMap(({ needs }) => needs.filter(({ servers }) => !servers));
  // A repository's waiver shows only if the policy does not apply that rule itself.
  const waived = floor.waived ?? (floor.rules.includes(own.waived?.rule ?? "") ? undefined : own.waived);
  return {
    ...(compareRisk(own.risk, floor.risk) > 0 ? own : floor),
    waived,
    needs: [...withoutImplied(tiers), ...[...owners.values()].map(([first]) => first)],
  };
}

/** Each change and finding takes the stricter of its results, and both sets of approvers are needed. */
export function stricterOf(floor: Judgement, own: Judgement): Judgement {
  const both = <Item>(
    pair: readonly [Item | undefined, Item | undefined],
    pick: (a: Item, b: Item) => Item,
  ): Item[] => (pair[0] && pair[1] ? [pick(pair[0], pair[1])] : pair.filter((item) => item !== undefined));
  const described = new Set(floor.agents.map(({ environment, subject }) => `${environment}\0${subject}`));
  return {
    changes: changePairs(floor, own).flatMap((pair) => both(pair, stricterChange)),
    findings: findingPairs(floor, own).flatMap((pair) =>
      both(pair, (a, b) => (compareFindings(b, a) > 0 ? b : a)),
    ),
    agents: [
      ...floor.agents,
      ...own.agents.filter(({ environment, subject }) => !described.has(`${environment}\0${subject}`)),
    ],
    gate: {
      enforce: floor.gate.enforce || own.gate.enforce,
      selfApproval: floor.gate.selfApproval && own.gate.selfApproval,
      override: floor.gate.override && own.gate.override,
      riskLabel: own.gate.riskLabel,
    },
  };
}

/** Whether the repository's own settings would have let this pull request off more lightly. */
export function isOverruled(floor: Judgement, own: Judgement): boolean {
  const isMilder = (mine: ChangeEntry | undefined, { risk, needs }: ChangeEntry): boolean =>
    !mine ||
    compareRisk(mine.risk, risk) < 0 ||
    needs.some((need) => !mine.needs.some((each) => asksAtLeast(each, need)));
  const isHeld =
    floor.changes.some(({ needs }) => needs.length > 0) ||
    floor.findings.some(({ finding }) => finding.state === "new" && finding.severity === "error");
  return (
    (isHeld && canonical(stricterOf(floor, own).gate) !== canonical(own.gate)) ||
    changePairs(floor, own).some(([strict, mine]) => strict && isMilder(mine, strict)) ||
    findingPairs(floor, own).some(
      ([strict, mine]) => strict?.finding.state === "new" && (!mine || compareFindings(mine, strict) < 0),
    )
  );
}
