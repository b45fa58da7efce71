import { summarise } from "../capabilities/byo.js";
import { changesOf, compare } from "../capabilities/changes/changes.js";
import { chartChanges } from "../capabilities/changes/chart-changes.js";
import { notAnalysed, type Difference } from "../capabilities/changes/difference.js";
import { reachOf } from "../capabilities/reach.js";
import type { Environment } from "../deploy/deployment.js";
import { describeProblem } from "../describe/problem.js";
import { groupBy, unique, uniqueBy } from "../model/collections.js";
import type { Side } from "../model/location.js";
import type { Problem } from "../model/problem.js";
import { code } from "../model/prose.js";
import type { AgentSummary } from "../model/review.js";
import { compareRisk } from "../model/risk.js";
import type { Policy } from "../policy/policy.js";
import { rate, type Rated } from "../policy/rate.js";
import { grade, type Graded } from "./grade.js";
import { inspect, judge } from "./inspect.js";
import { changeWithoutSecrets, problemWithoutSecrets } from "./known-secrets.js";
import { reuseFromBase } from "./reuse.js";
import type { Staged, Staging } from "./stage.js";

/** The part of a review that one environment gives. */
export interface PartialReview {
  /** Undefined for what belongs to no environment, such as the settings. */
  readonly environment?: string;
  readonly changes: readonly Rated[];
  readonly findings: readonly Graded[];
  readonly agents: readonly AgentSummary[];
}

function identity({ rule, subject, key, revision }: Problem): string {
  return [rule, subject, key, revision].join("\0");
}

/** These count even when their finding is waived or switched off. */
export function blindSpots(base: readonly Problem[], head: readonly Problem[]): Difference[] {
  const known = new Set(base.filter(({ hidesCapabilities }) => hidesCapabilities).map(identity));
  return (
    uniqueBy(head, identity)
      .filter((problem) => problem.hidesCapabilities && !known.has(identity(problem)))
      // A new syntax error already fails the check.
      .filter(
        (problem) =>
          problem.rule !== "yaml" ||
          problem.atMost !== undefined ||
          base.some(({ key }) => key === problem.key),
      )
      .map((problem) => ({ ...problem, ...describeProblem(problem) }))
      .map(({ subject, key, revision, message, at }) =>
        notAnalysed(subject, subject ? (key.split(" ")[0] ?? "") : at.path, message, at, [key, revision]),
      )
  );
}

function creation({ name, createdAt: at }: Environment): Difference[] {
  const summary = `A second definition of one object makes ${code(name)} an environment of its own. If both reach one cluster, they overwrite each other.`;
  const cells = { what: `environment ${code(name)}`, before: "", after: "inferred from a duplicate" };
  return at
    ? [
        {
          ...cells,
          kind: "environment-created",
          subject: null,
          item: name,
          direction: "neutral",
          summary,
          at,
          side: "head",
          content: name,
        },
      ]
    : [];
}

/** A rule that already failed on the base blocks nothing by that. It cannot vouch for an edit of that subject either. */
function unjudged(
  base: readonly Problem[],
  head: readonly Problem[],
  edits: readonly Difference[],
): Difference[] {
  const failures = (problems: readonly Problem[]): Problem[] =>
    problems.filter(({ rule }) => rule === "rule-failed");
  const known = new Set(failures(base).map(identity));
  const bySubject = groupBy(edits, ({ subject }) => subject);
  return uniqueBy(failures(head), identity)
    .filter((problem) => known.has(identity(problem)) && bySubject.has(problem.subject))
    .map((problem) => ({ ...problem, ...describeProblem(problem) }))
    .map(({ subject, key, message, at }) =>
      notAnalysed(
        subject,
        key,
        message,
        at,
        bySubject.get(subject)?.map(({ kind, item, content }) => [kind, item, content]),
      ),
    );
}

function withRunningPod(finding: Graded, base: Staged): Graded {
  const breaksRunningAgent =
    finding.state === "new" && finding.rejectsAgent && base.scene.agent(finding.subject ?? "");
  return breaksRunningAgent
    ? { ...finding, message: `${finding.message} Its running pod keeps its old tools and credentials.` }
    : finding;
}

/** With `existing` false, it looks only at what the change can reach. */
export function reviewEnvironment(
  policy: Policy,
  staging: Staging,
  { base, head }: Readonly<Record<Side, Staged>>,
  existing: boolean,
): PartialReview {
  const environment = head.environment.name;
  const scenes = [base.scene, head.scene];
  const changed = reuseFromBase(head, base);
  const isWanted = existing || !changed ? () => true : reachOf(scenes, changed);
  const before = inspect(policy, staging, "base", base, isWanted);
  const after = inspect(policy, staging, "head", head, isWanted);

  const comparison = compare(base.scene, head.scene);
  const objects = [...head.scene.cluster.objects.values(), ...base.scene.cluster.objects.values()].filter(
    isWanted,
  );
  const edits = unique(objects.map(({ subject }) => subject)).flatMap((subject) =>
    changesOf(comparison, subject),
  );
  const { isLayer, unreachedCeiling = "critical" } = head.environment;
  const own = isLayer ? [] : [...chartChanges(comparison), ...creation(head.environment)];
  const differences = [...edits, ...own, ...blindSpots(before, after), ...unjudged(before, after, edits)];
  const { rated, failures } = rate(policy, differences, environment, scenes.toReversed());
  const findings = grade(
    judge(policy, before, environment),
    judge(policy, [...after, ...failures], environment),
    comparison.renames,
  );
  const agents = unique(differences.map(({ subject }) => subject ?? "")).flatMap((subject) => {
    const scene = head.scene.agent(subject) ? head.scene : base.scene;
    const agent = scene.agent(subject);
    return agent ? [{ ...summarise(scene, agent), ...(scene === base.scene && { facts: [] }) }] : [];
  });
  return {
    environment,
    changes: rated.map(({ change, risk, rules }) => ({
      change: changeWithoutSecrets(scenes, change),
      risk: compareRisk(risk, unreachedCeiling) > 0 ? unreachedCeiling : risk,
      rules,
    })),
    findings: findings.map((finding) => problemWithoutSecrets(scenes, withRunningPod(finding, base))),
    agents,
  };
}
