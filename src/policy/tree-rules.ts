import type { Rule } from "../catalogue/rule-file.js";
import { grantKey, type Grant } from "../model/capability.js";
import { groupBy, lazy } from "../model/collections.js";
import type { InventoryIndex } from "../model/inventory-index.js";
import { grantsOf, grantsOfKind, toolsOf, type InventoryObject } from "../model/inventory.js";
import type { Problem } from "../model/problem.js";
import { masked } from "../model/secrets.js";
import type { Subject } from "../model/subject.js";
import { toolKey, type Tool } from "../model/tool.js";
import { holds, ruleFailure, withinTime } from "./evaluate.js";
import type { Bindings } from "./expression.js";
import { agentFacts, capabilityFacts, objectFacts, toolFacts } from "./facts.js";
import type { CompiledRule, Policy } from "./policy.js";

/** A problem with the rule that found it, which may be a repository's own. */
export interface Match extends Problem {
  readonly by?: Rule;
}

/** What the rules of one file gave for an object. It rests on that object and its sub-agents alone. */
export type RememberMatches = (file: string, subject: Subject, compute: () => Match[]) => Match[];

/** One thing that a rule is asked about. */
interface Case {
  readonly bindings: Bindings;
  readonly about?: Tool | Grant;
}

function identify(object: InventoryObject, { about }: Case): Pick<Problem, "key" | "item" | "at"> {
  if (!about) return { key: "", at: object.at };
  if (about.kind !== "tool")
    return { key: [grantKey(about), ...(about.uses ?? [])].join("\0"), item: about.item, at: about.at };
  const edge = grantsOfKind(object, "delegation").find(({ target }) => target === about.via[0]);
  return { key: toolKey(about), item: about.name, at: edge?.at ?? about.at };
}

/** A tool rule that skips inherited tools is asked about `ownTool`, so that dense delegation costs it nothing. */
type Scope = Rule["each"] | "ownTool";

function casesOf(
  inventory: InventoryIndex,
  environment: string,
  subject: InventoryObject,
  scope: Scope,
): Case[] {
  const agent = agentFacts(inventory, subject);
  const object = lazy(() => objectFacts(subject));
  if (scope === "object" || scope === "agent")
    return agent || scope === "object" ? [{ bindings: { environment, object, agent } }] : [];
  // What comes with a shared object is that object's finding, not one for each of its users.
  if (scope === "capability")
    return grantsOf(subject)
      .filter(({ from, kind }) => from === undefined || kind === "model" || kind === "server")
      .map((about) => ({ about, bindings: { environment, object, capability: capabilityFacts(about) } }));
  const tools = scope === "ownTool" ? toolsOf(subject) : inventory.effectiveTools(subject.subject);
  return tools.map((about) => ({
    about,
    bindings: { environment, object, agent, tool: toolFacts(inventory, subject.subject, about) },
  }));
}

function matchOf(compiled: CompiledRule, object: InventoryObject, asked: Case): Match | undefined {
  const { rule } = compiled;
  const { subject } = object;
  try {
    if (!holds(compiled, asked.bindings)) return undefined;
    // A message may quote any field, so it sees the manifest with its secrets hidden.
    const message = compiled.message({ ...asked.bindings, object: lazy(() => objectFacts(object, masked)) });
    const cause = { type: "rule-matched", message, fix: rule.fix?.trim() ?? "" } as const;
    return { ...identify(object, asked), rule: rule.id, by: rule, subject, cause };
  } catch (error) {
    return { ...ruleFailure(compiled, subject, error), at: identify(object, asked).at };
  }
}

/** Runs the rules that judge one tree. The built-in ones run together, and each of the repository's has its own time limit. */
export function ruleMatches(
  policy: Policy,
  inventory: InventoryIndex,
  environment: string,
  objects: readonly InventoryObject[],
  remember: RememberMatches,
): Match[] {
  function matchesOf(rules: readonly CompiledRule[], object: InventoryObject): Match[] {
    const cases: Partial<Record<Scope, Case[]>> = {};
    const matches: Match[] = [];
    for (const compiled of rules) {
      const { each, inherited } = compiled.rule;
      const scope = each === "tool" && !inherited ? "ownTool" : each;
      for (const asked of (cases[scope] ??= casesOf(inventory, environment, object, scope))) {
        const match = matchOf(compiled, object, asked);
        if (match) matches.push(match);
      }
    }
    return matches;
  }
  if (objects.length === 0) return [];
  const onTrees = policy.conditions.filter(({ rule }) => rule.each !== "change");
  return [...groupBy(onTrees, ({ rule }) => rule.path ?? "")].flatMap(([file, rules]) =>
    withinTime(rules[0], () =>
      objects.flatMap((object) => remember(file, object.subject, () => matchesOf(rules, object))),
    ),
  );
}
