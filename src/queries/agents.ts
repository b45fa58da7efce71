import { describeAgent } from "../describe/agent.js";
import { describeGrant } from "../describe/grant.js";
import { describeTool } from "../describe/tool.js";
import { findLines } from "../manifests/locate.js";
import {
  isCalled,
  unreadPaths,
  type AgentList,
  type ListedAgent,
  type ListedTool,
  type Unread,
} from "../model/agent-list.js";
import { allowsAnyEgress } from "../model/capability.js";
import { compareText, groupBy, unique, uniqueBy } from "../model/collections.js";
import { InputError } from "../model/errors.js";
import type { InventoryIndex } from "../model/inventory-index.js";
import {
  grantsOf,
  isUnderReview,
  unreadOf,
  type AgentDetails,
  type InventoryObject,
} from "../model/inventory.js";
import { nearest } from "../model/nearest.js";
import { code, codeList } from "../model/prose.js";
import { redact } from "../model/secrets.js";
import { nameOf, partsOf, withoutGroup } from "../model/subject.js";
import { ALL_TOOLS, power } from "../model/tool.js";
import { textAt } from "../model/values.js";
import { readingsOf, type InventoriedEnvironment, type SingleTree } from "../review/single-tree.js";
import type { Organisation } from "../settings/organisation.js";
import { unmount, withRepositoryNames } from "../tree/mounts.js";
import type { Tree } from "../tree/tree.js";
import { listDependencies } from "./behind.js";
import { doubtsAbout, joinDoubts } from "./doubts.js";
import { reachedTools, shellOf, type Reached } from "./reach.js";
import { serverMeant } from "./servers.js";
import { isFiltered, matcherOf, selector, type ToolFilter } from "./tool-filter.js";
import { unreadParts } from "./unread.js";

export interface AgentsInput extends Organisation, ToolFilter {
  readonly tree: Tree;
  /** Where the settings come from, if not from `tree`. */
  readonly base?: Tree;
  readonly name?: string;
  /** A name or a pattern. */
  readonly environment?: string;
  /** For a list that shows nothing but tools. A filter implies it. */
  readonly shellAsTool?: boolean;
  /** List all agents of the linked repositories, not only those that bear on this one. */
  readonly isWhole?: boolean;
  readonly now: Date;
}

const RUNS_AGENTS = /Agent$|^(AgentHarness|Team)$/;

function byPower(tools: readonly Reached[]): ListedTool[] {
  return tools.toSorted((a, b) => power(b) - power(a) || Number(a.gated) - Number(b.gated)).map(listedTool);
}

function listedTool(tool: Reached): ListedTool {
  const { name, server, class: toolClass, classFrom, escalates, returnsSecrets, gated, via } = tool;
  const isUnlisted = name !== ALL_TOOLS && tool.served?.has(name) === false;
  return {
    name,
    server: withoutGroup(server) || null,
    host: redact(tool.route?.to.host ?? ""),
    class: toolClass,
    classFrom,
    escalates,
    returnsSecrets,
    gated,
    via: via.map(withoutGroup),
    summary: describeTool(tool) + (isUnlisted ? ", which its server's saved list lacks" : ""),
    ...(tool.includes && { includes: byPower(tool.includes), listKnown: !tool.isOpenEnded }),
  };
}

function listing(
  inventory: InventoryIndex,
  object: InventoryObject,
  agent: AgentDetails,
  tools: readonly Reached[],
  isWhole: boolean,
): Omit<ListedAgent, "environments" | "location"> {
  const { subject } = object;
  const summary = describeAgent(inventory, subject, agent);
  const used = [
    ...tools.map(({ server }) => server),
    ...(isWhole ? object.dependsOn.filter((each) => inventory.get(each)?.role === "model") : []),
  ];
  return {
    ...summary,
    facts: isWhole ? summary.facts : [],
    tools: byPower(tools),
    capabilities: (isWhole ? grantsOf(object) : [])
      .filter((grant) => grant.kind !== "prompt" && !allowsAnyEgress(grant))
      .filter((grant) => grant.kind !== "command" || !grant.traits?.stock)
      .map((grant) => ({
        kind: grant.kind,
        item: redact(grant.item),
        summary: redact(describeGrant(grant).does),
      })),
    dependencies: listDependencies(inventory, used),
    callers: inventory.agentsAbove(subject).map(withoutGroup),
  };
}

/** Agents of a kind or version that we cannot read, which would otherwise be missing without a word. */
function unreadAgents({ environments }: SingleTree): Unread[] {
  const parts = environments
    .flatMap(({ inventory }) => inventory.objects)
    .filter((object) => object.role === "unreadable" && isUnderReview(object))
    .filter(({ subject }) => RUNS_AGENTS.test(partsOf(subject).kind))
    .map((object) => {
      const { kind, name } = partsOf(object.subject);
      const type = `${textAt(unreadOf(object)?.manifest.body, "apiVersion")} ${kind}`;
      const message = `${code(name)} is left out, as ${code(type)} is not a type whose effect we can work out.`;
      return { path: object.at.path, message: redact(message) };
    });
  return uniqueBy(parts, ({ path, message }) => `${path}\0${message}`);
}

/** An agent in one environment, as each reading of the tree has it. */
interface Found {
  readonly object: InventoryObject;
  readonly agent: AgentDetails;
  readonly readings: readonly [InventoriedEnvironment, ...InventoriedEnvironment[]];
}

function agentsIn(environments: readonly InventoriedEnvironment[], withUnused: boolean): Found[] {
  const all = environments.flatMap((reading) =>
    reading.inventory.objects.flatMap((object) => {
      const { agent, subject, provenance } = object;
      const assumed =
        provenance === "assumed" && (withUnused || reading.inventory.users(subject).some(isUnderReview));
      return agent && (assumed || isUnderReview(object)) ? [{ reading, object, agent }] : [];
    }),
  );
  return [
    ...groupBy(all, ({ reading, object }) => `${reading.environment.name}\0${object.subject}`).values(),
  ].map(([{ reading, object, agent }, ...others]) => ({
    object,
    agent,
    readings: [reading, ...others.map((each) => each.reading)],
  }));
}

function notFound(what: string, hint: string, unread: readonly Unread[]): InputError {
  const paths = unreadPaths(unread);
  const doubt = paths.length > 0 ? ` It may be in what could not be read: ${codeList(paths)}.` : "";
  return new InputError(`There is no ${what}.${hint}${doubt}`);
}

function didYouMean(meant: string | undefined): string {
  return meant ? ` Did you mean ${meant}?` : "";
}

function environmentsCalled(
  all: readonly InventoriedEnvironment[],
  pattern: string | undefined,
  unread: readonly Unread[],
): readonly InventoriedEnvironment[] {
  const isWanted = matcherOf(pattern);
  const wanted = all.filter(({ environment }) => isWanted(environment.name));
  if (pattern === undefined || wanted.length > 0) return wanted;
  const names = unique(all.map(({ environment }) => environment.name)).sort();
  const meant =
    nearest(pattern, names) ?? names.find((name) => name.includes(pattern) || pattern.includes(name));
  const known = names.length > 0 ? ` The environments are ${codeList(names, 20)}.` : "";
  throw notFound(`environment named ${pattern}`, didYouMean(meant) + known, unread);
}

/** What each agent can do. An agent that is the same in several environments is listed once. */
export function listAgents(input: AgentsInput): AgentList {
  const { tree, name, now, server } = input;
  const reads = readingsOf(tree, now, input);
  const unread = uniqueBy(
    reads.flatMap((read) => [...unreadParts(read), ...unreadAgents(read)]),
    ({ path, message }) => `${path}\0${message}`,
  ).map(({ path, message }) => ({ path: withRepositoryNames(path), message: withRepositoryNames(message) }));
  const environments = reads.flatMap((read) => read.environments);
  // That a repository does not use some server is a fair answer, so only a near miss is refused.
  const meant = server === undefined ? undefined : serverMeant(environments, server);
  if (meant) throw notFound(`server named ${server ?? ""}`, didYouMean(meant), unread);
  const all = agentsIn(environmentsCalled(environments, input.environment, unread), name !== undefined);
  const named = all.filter(
    ({ object }) => name === undefined || isCalled(withoutGroup(object.subject), name),
  );
  if (name !== undefined && named.length === 0) {
    const names = all.map(({ object }) => nameOf(object.subject));
    throw notFound(`agent named ${name}`, didYouMean(nearest(name, names, 3)), unread);
  }

  const [select, isNarrowed] = [selector(input), isFiltered(input)];
  const selected = named.map((each) => {
    const { object, readings } = each;
    const shell = isNarrowed || input.shellAsTool ? shellOf(readings[0], object.subject) : [];
    return { ...each, selection: select([...reachedTools(readings, object.subject), ...shell]) };
  });
  const found = selected
    .filter(({ agent, selection }) => !isNarrowed || selection.tools.length > 0 || agent.type === "BYO")
    .map(({ object, agent, readings: [{ environment, inventory }], selection }) => ({
      environment: environment.name,
      object,
      listed: listing(inventory, object, agent, selection.tools, !isNarrowed),
    }));
  const lines = findLines(
    reads[0]?.tree ?? tree,
    found.map(({ object }) => object.at),
  );
  const agents = [...groupBy(found, ({ listed }) => JSON.stringify(listed)).values()]
    .map((same): ListedAgent => {
      const [{ object, listed }] = same;
      const { at } = object;
      return {
        ...listed,
        environments: unique(same.map(({ environment }) => environment)).sort(),
        location: isUnderReview(object)
          ? { ...unmount(at.path), line: lines.get(at) ?? 1, side: "head" }
          : null,
      };
    })
    .sort((a, b) => compareText(a.subject, b.subject));
  const doubts = selected.flatMap(({ object, readings, selection }) =>
    doubtsAbout(readings[0].inventory, object.subject, selection, input),
  );
  return { agents, unread, incomplete: joinDoubts(doubts) };
}
