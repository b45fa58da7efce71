import { capabilityKey } from "../capabilities/held/held.js";
import type { Scene } from "../capabilities/scene.js";
import { toolKey, type Tool } from "../capabilities/tools.js";
import type { Rule } from "../catalogue/rule-file.js";
import type { ClusterObject } from "../kagent/cluster.js";
import type { ResolvedAgent } from "../kagent/resolve/agent.js";
import { placeOf } from "../manifests/manifest.js";
import { lazy } from "../model/collections.js";
import type { Place, Problem } from "../model/problem.js";
import { masked } from "../model/secrets.js";
import { holds, ruleFailure, withinTime } from "./evaluate.js";
import type { Bindings } from "./expression.js";
import { agentFacts, capabilityFacts, objectFacts, toolFacts } from "./facts.js";
import type { Policy } from "./policy.js";

/** A problem with the rule that found it, which may be a repository's own. */
export interface Match extends Problem {
  readonly by?: Rule;
}

/** One thing that a rule is asked about. */
interface Case {
  readonly key: string;
  readonly at: Place;
  readonly bindings: Bindings;
}

function toolPlace({ object, spec }: ResolvedAgent, tool: Tool): Place {
  const edge = spec.delegates.find(({ target }) => target === tool.via[0]);
  return edge ? placeOf(object, [...edge.keys, "name"]) : tool.at;
}

/** A tool rule that skips inherited tools is asked about `ownTool`, so that dense delegation costs it nothing. */
function casesOf(
  scene: Scene,
  object: ClusterObject,
): Record<Rule["each"] | "ownTool", () => readonly Case[]> {
  const { subject } = object;
  const resolved = scene.agent(subject);
  const agent = resolved && agentFacts(scene, resolved);
  const whole = { key: "", at: placeOf(object), bindings: { agent } };
  const toolCases = (tools: Iterable<Tool>): Case[] =>
    resolved
      ? [...tools].map((tool) => ({
          key: toolKey(tool),
          at: toolPlace(resolved, tool),
          bindings: { agent, tool: toolFacts(scene, subject, tool) },
        }))
      : [];
  // What comes with a shared object is that object's finding, not one for each of its users.
  const held = (): Case[] =>
    scene
      .capabilities(subject)
      .filter(({ from, kind }) => from === undefined || kind === "model" || kind === "server")
      .map((each) => ({
        key: [capabilityKey(each), ...(each.uses ?? [])].join("\0"),
        at: each.at,
        bindings: { capability: capabilityFacts(each) },
      }));
  return {
    change: () => [],
    object: () => [whole],
    agent: () => (resolved ? [whole] : []),
    tool: lazy(() => toolCases(scene.effectiveTools(subject).values())),
    ownTool: lazy(() => toolCases(scene.ownTools(subject))),
    capability: lazy(held),
  };
}

/** Runs the rules that judge one tree. */
export function standingProblems(
  policy: Policy,
  scene: Scene,
  environment: string,
  objects: readonly ClusterObject[],
): Match[] {
  const subjects = objects.map((object) => ({
    object,
    cases: casesOf(scene, object),
    whole: objectFacts(object),
    safe: objectFacts(object, masked),
  }));
  return policy.conditions.flatMap((compiled) => {
    const { rule, when } = compiled;
    return withinTime(compiled, () =>
      subjects.flatMap(({ object, cases, whole, safe }) =>
        cases[rule.each === "tool" && !rule.inherited ? "ownTool" : rule.each]().flatMap(
          ({ key, at, bindings }): Match[] => {
            try {
              if (
                !holds(compiled, {
                  ...bindings,
                  environment,
                  object: when.reads.has("object") ? whole() : undefined,
                })
              )
                return [];
              // A message may quote any field, so it sees the manifest with its secrets hidden.
              const message = compiled.message({ ...bindings, environment, object: safe() });
              return [
                {
                  rule: rule.id,
                  by: rule,
                  subject: object.subject,
                  key,
                  message,
                  fix: rule.fix?.trim() ?? "",
                  at,
                },
              ];
            } catch (error) {
              return [{ ...ruleFailure(compiled, object.subject, error), at }];
            }
          },
        ),
      ),
    );
  });
}
