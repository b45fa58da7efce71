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
import { ALL_TOOLS, power, type Tool } from "../model/tool.js";
import { textAt } from "../model/values.js";
import { readTree, type SingleTree } from "../review/single-tree.js";
import type { Organisation } from "../settings/organisation.js";
import { unmount, withRepositoryNames } from "../tree/mounts.js";
import type { Tree } from "../tree/tree.js";
import { listDependencies } from "./behind.js";
import { unreadParts } from "./unread.js";

export interface AgentsInput extends Organisation {
  readonly tree: Tree;
  /** Where the settings come from, if not from `tree`. */
  readonly base?: Tree;
  readonly name?: string;
  /** Only the agents that can call it, or may: a BYO agent's tools are unknown. */
  readonly tool?: string;
  readonly now: Date;
}

const RUNS_AGENTS = /Agent$|^(AgentHarness|Team)$/;

function mayBe(tool: Tool, name: string | undefined): boolean {
  return (
    name === undefined ||
    tool.name === name ||
    (tool.name === ALL_TOOLS && (tool.offers?.includes(name) ?? true))
  );
}

function listedTool(tool: Tool): ListedTool {
  const { name, server, class: toolClass, classFrom, escalates, returnsSecrets, gated, via } = tool;
  return {
    name,
    server: withoutGroup(server) || null,
    class: toolClass,
    classFrom,
    escalates,
    returnsSecrets,
    gated,
    via: via.map(withoutGroup),
    summary: describeTool(tool),
  };
}

function listing(
  inventory: InventoryIndex,
  object: InventoryObject,
  agent: AgentDetails,
  wanted: string | undefined,
): Omit<ListedAgent, "environments" | "location"> {
  const { subject } = object;
  const tools = inventory.effectiveTools(subject).filter((tool) => mayBe(tool, wanted));
  const summary = describeAgent(inventory, subject, agent);
  const used = [
    ...tools.map(({ server }) => server),
    ...(wanted === undefined ? object.dependsOn.filter((each) => inventory.get(each)?.role === "model") : []),
  ];
  return {
    ...summary,
    facts: wanted === undefined ? summary.facts : [],
    tools: tools.sort((a, b) => power(b) - power(a) || Number(a.gated) - Number(b.gated)).map(listedTool),
    capabilities: (wanted === undefined ? grantsOf(object) : [])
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

/** What each agent can do. An agent that is the same in several environments is listed once. */
export function listAgents({ tree, base, name, tool, now, ...organisation }: AgentsInput): AgentList {
  const read = readTree(tree, now, { ...organisation, base });
  const unread = [...unreadParts(read), ...unreadAgents(read)].map(({ path, message }) => ({
    path: withRepositoryNames(path),
    message: withRepositoryNames(message),
  }));
  const all = read.environments.flatMap(({ environment, inventory }) =>
    inventory.objects.flatMap((object) => {
      const { agent, subject, provenance } = object;
      const assumed =
        provenance === "assumed" && (name !== undefined || inventory.users(subject).some(isUnderReview));
      return agent && (assumed || isUnderReview(object))
        ? [{ environment: environment.name, inventory, object, agent }]
        : [];
    }),
  );
  const named = all.filter(
    ({ object }) => name === undefined || isCalled(withoutGroup(object.subject), name),
  );
  if (name !== undefined && named.length === 0) {
    const meant = nearest(
      name,
      all.map(({ object }) => nameOf(object.subject)),
      3,
    );
    const paths = unreadPaths(unread);
    const doubt = paths.length > 0 ? ` It may be in what could not be read: ${codeList(paths)}.` : "";
    throw new InputError(`There is no agent named ${name}.${meant ? ` Did you mean ${meant}?` : ""}${doubt}`);
  }
  const found = named
    .map(({ environment, inventory, object, agent }) => ({
      environment,
      object,
      at: object.at,
      listed: listing(inventory, object, agent, tool),
    }))
    .filter(({ listed }) => tool === undefined || listed.tools.length > 0 || listed.type === "BYO");
  const lines = findLines(
    read.tree,
    found.map(({ at }) => at),
  );
  const agents = [...groupBy(found, ({ listed }) => JSON.stringify(listed)).values()]
    .map((same): ListedAgent => {
      const [{ object, at, listed }] = same;
      const location = isUnderReview(object)
        ? ({ ...unmount(at.path), line: lines.get(at) ?? 1, side: "head" } as const)
        : null;
      return {
        ...listed,
        environments: unique(same.map(({ environment }) => environment)).sort(),
        location,
      };
    })
    .sort((a, b) => compareText(a.subject, b.subject));
  return { agents, unread };
}
