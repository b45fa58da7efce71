import { capabilityKey } from "../capabilities/held/held.js";
import type { Scene } from "../capabilities/scene.js";
import { toolKey, type Tool } from "../capabilities/tools.js";
import type { Rule } from "../catalogue/rule-file.js";
import type { ClusterObject } from "../kagent/cluster.js";
import type { ResolvedAgent } from "../kagent/v0/resolve/agent.js";
import { placeOf } from "../manifests/manifest.js";
import { groupBy, lazy } from "../model/collections.js";
import type { Place, Problem } from "../model/problem.js";
import { masked } from "../model/secrets.js";
import { holds, ruleFailure, withinTime } from "./evaluate.js";
import type { Bindings } from "./expression.js";
import { agentFacts, capabilityFacts, objectFacts, toolFacts } from "./facts.js";
import type { CompiledRule, Policy } from "./policy.js";

/** A problem with the rule that found it, which may be a repository's own. */
export interface Match extends Problem {
  readonly by?: Rule;
}

/** One thing that a rule is asked about. Few match, so its key and place are worked out on demand. */
interface Case {
  readonly bindings: Bindings;
  readonly identify: () => Pick<Problem, "key" | "at">;
}

/** A tool rule that skips inherited tools is asked about `ownTool`, so that dense delegation costs it nothing. */
type Cases = Record<Rule["each"] | "ownTool", () => readonly Case[]>;

function toolPlace({ object, spec }: ResolvedAgent, tool: Tool): Place {
  const edge = spec.delegates.find(({ target }) => target === tool.via[0]);
  return edge ? placeOf(object, [...edge.keys, "name"]) : tool.at;
}

function casesOf(scene: Scene, environment: string, manifest: ClusterObject): Cases {
  const { subject } = manifest;
  const resolved = scene.agent(subject);
  const agent = resolved && agentFacts(scene, resolved);
  const object = lazy(() => objectFacts(manifest));
  const whole = [
    { bindings: { environment, object, agent }, identify: () => ({ key: "", at: placeOf(manifest) }) },
  ];
  const toolCases = (tools: Iterable<Tool>): Case[] =>
    resolved
      ? Array.from(tools, (tool) => ({
          bindings: { environment, object, agent, tool: toolFacts(scene, subject, tool) },
          identify: () => ({ key: toolKey(tool), at: toolPlace(resolved, tool) }),
        }))
      : [];
  // What comes with a shared object is that object's finding, not one for each of its users.
  const held = (): Case[] =>
    scene
      .capabilities(subject)
      .filter(({ from, kind }) => from === undefined || kind === "model" || kind === "server")
      .map((each) => ({
        bindings: { environment, object, capability: capabilityFacts(each) },
        identify: () => ({ key: [capabilityKey(each), ...(each.uses ?? [])].join("\0"), at: each.at }),
      }));
  return {
    change: () => [],
    object: () => whole,
    agent: () => (resolved ? whole : []),
    tool: lazy(() => toolCases(scene.effectiveTools(subject).values())),
    ownTool: lazy(() => toolCases(scene.ownTools(subject))),
    capability: lazy(held),
  };
}

function matchOf(
  compiled: CompiledRule,
  object: ClusterObject,
  { bindings, identify }: Case,
): Match | undefined {
  const { rule } = compiled;
  try {
    if (!holds(compiled, bindings)) return undefined;
    // A message may quote any field, so it sees the manifest with its secrets hidden.
    const message = compiled.message({ ...bindings, object: lazy(() => objectFacts(object, masked)) });
    return {
      ...identify(),
      rule: rule.id,
      by: rule,
      subject: object.subject,
      message,
      fix: rule.fix?.trim() ?? "",
    };
  } catch (error) {
    return { ...ruleFailure(compiled, object.subject, error), at: identify().at };
  }
}

function matchesOf(rules: readonly CompiledRule[], object: ClusterObject, cases: Cases): Match[] {
  const matches: Match[] = [];
  for (const compiled of rules) {
    const { each, inherited } = compiled.rule;
    for (const asked of cases[each === "tool" && !inherited ? "ownTool" : each]()) {
      const match = matchOf(compiled, object, asked);
      if (match) matches.push(match);
    }
  }
  return matches;
}

/** Runs the rules that judge one tree. The built-in ones run together, and each of the repository's has its own time limit. */
export function standingProblems(
  policy: Policy,
  scene: Scene,
  environment: string,
  objects: readonly ClusterObject[],
): Match[] {
  const standing = policy.conditions.filter(({ rule }) => rule.each !== "change");
  return [...groupBy(standing, ({ rule }) => rule.path ?? "built in")].flatMap(([source, rules]) => {
    const matches = scene.cluster.queries.memoize(`rules: ${source}`, (subject) => {
      const object = scene.cluster.objects.get(subject);
      return object ? matchesOf(rules, object, casesOf(scene, environment, object)) : [];
    });
    return withinTime(rules[0], () => objects.flatMap(({ subject }) => matches(subject)));
  });
}
