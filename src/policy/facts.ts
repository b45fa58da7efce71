import { describeChange } from "../describe/change.js";
import { describeGrant } from "../describe/grant.js";
import { NO_TRAITS, type Grant } from "../model/capability.js";
import { CHANGE_KINDS, CHANGED_CAPABILITIES, GRANT_KINDS } from "../model/change-kinds.js";
import { flatMap, unique } from "../model/collections.js";
import { NO_CHANGE_TRAITS, toolOf, type Difference } from "../model/difference.js";
import type { InventoryIndex } from "../model/inventory-index.js";
import {
  AGENT_RUNTIMES,
  AGENT_TYPES,
  grantsOf,
  grantsOfKind,
  toolsOf,
  unreadOf,
  type AgentDetails,
  type InventoryObject,
} from "../model/inventory.js";
import { SIDES } from "../model/location.js";
import { UNSEEN } from "../model/network.js";
import { code } from "../model/prose.js";
import { DIRECTIONS } from "../model/review.js";
import { RISKS, type Risk } from "../model/risk.js";
import { nameOf, partsOf, withoutGroup, type Subject } from "../model/subject.js";
import { ALL_TOOLS, CLASS_SOURCES, TOOL_CLASSES, type Tool } from "../model/tool.js";
import { recordAt, textMapAt, type Fields } from "../model/values.js";
import {
  celValue,
  Choices,
  enumerated,
  FactMap,
  Facts,
  shapeOf,
  type Shape,
  type Table,
} from "./lazy-facts.js";

function fieldsOf<Source>(defaults: Fields, valuesOf: (source: Source) => object | undefined): Table<Source> {
  return Object.fromEntries(
    Object.keys(defaults).map((name) => [
      name,
      (source: Source) => (valuesOf(source) as Fields | undefined)?.[name] ?? defaults[name],
    ]),
  );
}

interface ToolSource {
  readonly inventory: InventoryIndex;
  readonly agent: Subject;
  readonly tool: Tool;
}

function runsUnasked(agent: InventoryObject | undefined, { server, name }: Tool): boolean {
  const tools = toolsOf(agent);
  const served = tools.some((own) => own.server === server && (own.name === name || own.name === ALL_TOOLS));
  return served && !tools.some((own) => own.name === name && own.gated);
}

function metadataOf(object: InventoryObject | undefined, key: string): unknown {
  return celValue(textMapAt(unreadOf(object)?.manifest.body, "metadata", key));
}

const TOOL: Table<ToolSource> = {
  name: ({ tool }) => tool.name,
  class: enumerated("tool.class", TOOL_CLASSES, ({ tool }) => tool.class),
  classFrom: enumerated("tool.classFrom", CLASS_SOURCES, ({ tool }) => tool.classFrom),
  gated: ({ tool }) => tool.gated,
  escalates: ({ tool }) => tool.escalates,
  returnsSecrets: ({ tool }) => tool.returnsSecrets,
  server: ({ tool }) => withoutGroup(tool.server),
  serverName: ({ tool }) => nameOf(tool.server),
  serverLabels: ({ inventory, tool }) =>
    metadataOf(inventory.get(tool.server) ?? inventory.get(tool.route?.provider ?? ""), "labels"),
  builtInServer: ({ tool }) => tool.builtInServer,
  via: ({ tool }) => tool.via.map(withoutGroup),
  host: ({ tool }) => tool.route?.to.host ?? "",
  outside: ({ tool }) => tool.route?.to.outside ?? false,
  ungatedIn: ({ inventory, agent, tool }) =>
    [...inventory.below(agent).keys()].filter((sub) => runsUnasked(inventory.get(sub), tool)).map(nameOf),
  actsAsCaller: ({ inventory, tool }) =>
    grantsOf(inventory.get(tool.owner)).some(
      ({ kind, key, values }) =>
        key[0] === tool.server && (kind === "forwarded-header" || values.includes("sent")),
    ),
};

const CAPABILITY: Table<Grant> = {
  kind: enumerated("capability.kind", GRANT_KINDS, ({ kind }) => kind),
  item: ({ item }) => item,
  name: (grant) => describeGrant(grant).what.replaceAll("`", ""),
  value: (grant) =>
    (grant.kind === "image" || grant.kind === "package"
      ? code(grant.name)
      : describeGrant(grant).shown
    ).replaceAll("`", ""),
  ...fieldsOf<Grant>({ ...UNSEEN }, ({ to }) => to),
  ...fieldsOf<Grant>(NO_TRAITS, ({ traits }) => traits),
};

interface AgentSource {
  readonly inventory: InventoryIndex;
  readonly object: InventoryObject;
  readonly agent: AgentDetails;
}

/** The agent and its sub-agents. */
function team({ inventory, object }: AgentSource): (InventoryObject | undefined)[] {
  const delegates = object.capabilities.some(({ kind }) => kind === "delegation");
  return delegates ? [object, ...[...inventory.below(object.subject).keys()].map(inventory.get)] : [object];
}

function shownPrompt({ object }: AgentSource): string {
  return grantsOfKind(object, "prompt")[0]?.text ?? "";
}

/** Its fields are empty where the model cannot be seen. */
function modelFacts({ inventory, object }: AgentSource): unknown {
  const use = grantsOfKind(object, "model").find(
    ({ role, member }) => role === "main" && member === undefined,
  );
  const [endpoint] = grantsOfKind(inventory.get(use?.from ?? ""), "endpoint");
  return celValue({
    provider: endpoint?.of === "model" ? endpoint.provider : "",
    name: use?.config?.model ?? "",
    host: use?.to?.host ?? "",
  });
}

/** Zero-width, bidirectional and tag characters. */
const INVISIBLE = /[\u200B\u202A-\u202E\u2060-\u2069\uFEFF]|\uDB40[\uDC00-\uDDEF]/;

const AGENT: Table<AgentSource> = {
  name: ({ object }) => nameOf(object.subject),
  namespace: ({ object }) => partsOf(object.subject).namespace,
  subject: ({ object }) => withoutGroup(object.subject),
  type: enumerated("agent.type", AGENT_TYPES, ({ agent }) => agent.type),
  labels: ({ object }) => metadataOf(object, "labels"),
  annotations: ({ object }) => metadataOf(object, "annotations"),
  description: ({ agent }) => agent.description,
  // 1.0's `kagent` is the runtime that rules know as `go`.
  runtime: enumerated(
    "agent.runtime",
    AGENT_RUNTIMES.filter((runtime) => runtime !== "kagent"),
    ({ agent }) => (agent.runtime === "kagent" ? "go" : agent.runtime),
  ),
  model: { of: modelFacts, shape: { provider: null, name: null, host: null } },
  prompt: shownPrompt,
  invisibleText: (source) =>
    grantsOfKind(source.object, "prompt").some(({ text = "" }) => INVISIBLE.test(text)) ||
    INVISIBLE.test(source.agent.description),
  promptFromSecret: ({ object }) => grantsOfKind(object, "prompt").some(({ text }) => text === undefined),
  image: ({ agent }) => agent.image,
  serviceAccount: ({ agent }) => agent.serviceAccount,
  egressLimited: ({ agent }) => agent.egressLimited,
  secretTools: (source) =>
    unique(
      flatMap(team(source), (each) =>
        toolsOf(each)
          .filter(({ returnsSecrets }) => returnsSecrets)
          .map(({ name }) => name),
      ),
    ),
  outsideServers: (source) =>
    unique(flatMap(team(source), (each) => flatMap(grantsOfKind(each, "server"), ({ values }) => values))),
  subAgents: ({ object }) => grantsOfKind(object, "delegation").map(({ target }) => withoutGroup(target)),
  tools: {
    of: ({ inventory, object: { subject } }) =>
      inventory.effectiveTools(subject).map((tool) => new FactMap(toolFacts(inventory, subject, tool))),
    shape: shapeOf(TOOL),
  },
  capabilities: {
    of: ({ object }) => grantsOf(object).map((grant) => new FactMap(capabilityFacts(grant))),
    shape: shapeOf(CAPABILITY),
  },
};

export interface ChangeSource {
  readonly change: Difference;
  readonly environment: string;
  /** What the rules that do not ask for it have given. */
  readonly rating: { readonly risk: Risk; readonly rules: readonly string[] };
}

const CHANGE: Table<ChangeSource> = {
  kind: enumerated("change.kind", CHANGE_KINDS, ({ change }) => change.kind),
  subject: ({ change }) => withoutGroup(change.subject ?? ""),
  item: ({ change }) => change.item,
  direction: enumerated("change.direction", DIRECTIONS, ({ change }) => change.direction),
  risk: enumerated("change.risk", RISKS, ({ rating }) => rating.risk),
  rules: ({ rating }) => rating.rules,
  via: ({ change }) => toolOf(change)?.via.map(withoutGroup) ?? [],
  affects: ({ change }) => change.affects?.map(withoutGroup) ?? [],
  environments: ({ environment }) => [environment],
  summary: ({ change }) => describeChange(change).summary,
  location: {
    of: ({ change: { at, side } }) => celValue({ path: at.path, side }),
    shape: { path: null, side: new Choices("change.location.side", SIDES) },
  },
  ...fieldsOf<ChangeSource>(NO_CHANGE_TRAITS, ({ change }) => change.traits),
  capability: enumerated(
    "change.capability",
    CHANGED_CAPABILITIES,
    ({ change }) => change.traits?.capability ?? "",
  ),
};

const SHAPES = {
  change: shapeOf(CHANGE),
  agent: shapeOf(AGENT),
  tool: shapeOf(TOOL),
  capability: shapeOf(CAPABILITY),
  object: null,
  environment: null,
};

/** The variables of each kind of rule. */
export const VARIABLES = {
  change: pick("change", "agent", "tool"),
  agent: pick("agent", "object"),
  tool: pick("tool", "agent", "object"),
  capability: pick("capability", "object"),
  object: pick("object"),
};

function pick(...names: (keyof typeof SHAPES)[]): Shape {
  return Object.fromEntries([...names, "environment" as const].map((name) => [name, SHAPES[name]]));
}

export function toolFacts(inventory: InventoryIndex, agent: Subject, tool: Tool): Facts<ToolSource> {
  return new Facts(TOOL, { inventory, agent, tool });
}

export function capabilityFacts(grant: Grant): Facts<Grant> {
  return new Facts(CAPABILITY, grant);
}

export function agentFacts(
  inventory: InventoryIndex,
  object: InventoryObject | undefined,
): Facts<AgentSource> | undefined {
  return object?.agent && new Facts(AGENT, { inventory, object, agent: object.agent });
}

export function changeFacts(source: ChangeSource): Facts<ChangeSource> {
  return new Facts(CHANGE, source);
}

/** The manifest with the namespace that it is deployed to. */
export function objectFacts(object: InventoryObject, view = (same: unknown): unknown => same): unknown {
  const { body = {}, namespace } = unreadOf(object)?.manifest ?? {};
  return celValue(view({ ...body, metadata: { ...recordAt(body, "metadata"), namespace } }));
}
