import { NO_TRAITS, type Capability } from "../capabilities/capability.js";
import { NO_CHANGE_TRAITS, type Difference } from "../capabilities/changes/difference.js";
import type { Scene } from "../capabilities/scene.js";
import type { Tool } from "../capabilities/tools.js";
import type { ClusterObject } from "../kagent/cluster.js";
import type { ResolvedAgent } from "../kagent/v0/resolve/agent.js";
import { workloadOf } from "../kagent/workload.js";
import { unique } from "../model/collections.js";
import type { Risk } from "../model/risk.js";
import { nameOf } from "../model/subject.js";
import { ALL_TOOLS } from "../model/tool.js";
import { isRecord, textMapAt } from "../model/values.js";

/** How one fact is worked out, and the fields of its value (or of its items) if it has known ones. */
type Field<Source> =
  ((source: Source) => unknown) | { readonly of: (source: Source) => unknown; readonly fields: Shape };
type Table<Source> = Readonly<Record<string, Field<Source>>>;

/** The field names that a rule may use. Null stands for a value whose fields are not checked. */
export interface Shape {
  readonly [field: string]: Shape | null;
}

/** Works a fact out when a rule first asks for it: inherited tools are costly, and few rules need them. */
class Facts<Source> extends Map<string, unknown> {
  constructor(
    private readonly table: Table<Source>,
    private readonly source: Source,
  ) {
    super();
  }

  override has(name: string): boolean {
    return Object.hasOwn(this.table, name);
  }

  override get(name: string): unknown {
    let value = super.get(name);
    const field = value === undefined && this.has(name) ? this.table[name] : undefined;
    if (field)
      this.set(name, (value = typeof field === "function" ? field(this.source) : field.of(this.source)));
    return value;
  }
}

function shapeOf<Source>(table: Table<Source>): Shape {
  return Object.fromEntries(
    Object.entries(table).map(([name, field]) => [name, typeof field === "function" ? null : field.fields]),
  );
}

/** JSON as CEL sees it in an admission policy: whole numbers are ints. */
function celValue(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(celValue);
  if (isRecord(value)) return new Map(Object.entries(value).map(([key, item]) => [key, celValue(item)]));
  return Number.isSafeInteger(value) ? BigInt(value as number) : value;
}

function traitFields<Source extends { readonly traits?: object }>(
  defaults: Readonly<Record<string, unknown>>,
): Table<Source> {
  return Object.fromEntries(
    Object.keys(defaults).map((name) => [
      name,
      ({ traits }: Source) => (traits as Record<string, unknown> | undefined)?.[name] ?? defaults[name],
    ]),
  );
}

interface ToolSource {
  readonly scene: Scene;
  readonly agent: string;
  readonly tool: Tool;
}

const TOOL: Table<ToolSource> = {
  name: ({ tool }) => tool.name,
  class: ({ tool }) => tool.class,
  classFrom: ({ tool }) => tool.classFrom,
  gated: ({ tool }) => tool.gated,
  escalates: ({ tool }) => tool.escalates,
  returnsSecrets: ({ tool }) => tool.returnsSecrets,
  server: ({ tool }) => tool.server,
  serverName: ({ tool }) => nameOf(tool.server),
  builtInServer: ({ tool }) => tool.builtInServer,
  via: ({ tool }) => tool.via,
  host: (source) => destinationOf(source).host,
  outside: (source) => destinationOf(source).outside,
  ungatedIn: ({ scene, agent, tool }) =>
    [...scene.graph.below(agent).keys()].filter((sub) => runsUnasked(scene, sub, tool)).map(nameOf),
  actsAsCaller: ({ scene, tool }) =>
    heldFor(scene, tool).some(({ kind, grants }) => kind === "forwarded-header" || grants.includes("sent")),
};

function destinationOf({ scene, tool }: ToolSource): { host: string; outside: boolean } {
  const owner = scene.agent(tool.owner);
  return scene.locate(
    owner?.connections.find(({ server }) => server.subject === tool.server)?.server.url,
    owner?.object.namespace ?? "",
  );
}

function runsUnasked(scene: Scene, agent: string, { server, name }: Tool): boolean {
  const tools = scene.ownTools(agent);
  const served = tools.some((own) => own.server === server && (own.name === name || own.name === ALL_TOOLS));
  return served && !tools.some((own) => own.name === name && own.gated);
}

function heldFor(scene: Scene, tool: Tool): Capability[] {
  return scene.capabilities(tool.owner).filter(({ id }) => id[0] === tool.server);
}

const CAPABILITY: Table<Capability> = {
  kind: ({ kind }) => kind,
  item: ({ item }) => item,
  name: ({ what }) => what.replaceAll("`", ""),
  value: ({ shown }) => shown.replaceAll("`", "").replace(" (not pinned)", ""),
  ...traitFields(NO_TRAITS),
};

interface AgentSource extends ResolvedAgent {
  readonly scene: Scene;
}

function reach({ scene, object }: AgentSource): string[] {
  return [object.subject, ...scene.graph.below(object.subject).keys()];
}

function shownPrompt({ prompt }: AgentSource): string {
  return prompt && !prompt.secret ? prompt.text : "";
}

/** Zero-width, bidirectional and tag characters. */
const INVISIBLE = /[\u200B\u202A-\u202E\u2060-\u2069\uFEFF]|\uDB40[\uDC00-\uDDEF]/;

const AGENT: Table<AgentSource> = {
  name: ({ object }) => object.name,
  namespace: ({ object }) => object.namespace,
  subject: ({ object }) => object.subject,
  type: ({ spec }) => spec.type,
  labels: ({ object }) => celValue(textMapAt(object.body, "metadata", "labels")),
  annotations: ({ object }) => celValue(textMapAt(object.body, "metadata", "annotations")),
  description: ({ spec }) => spec.description.name,
  runtime: ({ spec, runtime }) => (spec.type === "BYO" ? "" : runtime),
  prompt: shownPrompt,
  invisibleText: (agent) => INVISIBLE.test(shownPrompt(agent)) || INVISIBLE.test(agent.spec.description.name),
  promptFromSecret: ({ prompt }) => prompt?.secret ?? false,
  image: ({ spec }) => spec.pod.image?.name ?? "",
  serviceAccount: ({ spec, object }) => spec.pod.serviceAccount?.name ?? object.name,
  egressLimited: ({ scene, object, spec }) =>
    scene.egress.of(workloadOf(scene.cluster, object, spec)) !== undefined,
  secretTools: (agent) =>
    unique(
      reach(agent).flatMap((each) =>
        agent.scene
          .ownTools(each)
          .filter(({ returnsSecrets }) => returnsSecrets)
          .map(({ name }) => name),
      ),
    ),
  outsideServers: (agent) =>
    unique(
      reach(agent).flatMap((each) =>
        agent.scene
          .capabilities(each)
          .filter(({ kind }) => kind === "server")
          .flatMap(({ grants }) => grants),
      ),
    ),
  subAgents: ({ spec }) => spec.delegates.map(({ target }) => target),
  tools: {
    of: ({ scene, object }) =>
      [...scene.effectiveTools(object.subject).values()].map((tool) =>
        toolFacts(scene, object.subject, tool),
      ),
    fields: shapeOf(TOOL),
  },
  capabilities: {
    of: ({ scene, object }) => scene.capabilities(object.subject).map(capabilityFacts),
    fields: shapeOf(CAPABILITY),
  },
};

export interface ChangeSource extends Difference {
  readonly environment: string;
  /** What the rules that do not ask for it have given. */
  readonly rating: { readonly risk: Risk; readonly rules: readonly string[] };
}

const CHANGE: Table<ChangeSource> = {
  kind: ({ kind }) => kind,
  subject: ({ subject }) => subject ?? "",
  item: ({ item }) => item,
  direction: ({ direction }) => direction,
  risk: ({ rating }) => rating.risk,
  rules: ({ rating }) => rating.rules,
  via: ({ via }) => via ?? [],
  affects: ({ affects }) => affects ?? [],
  environments: ({ environment }) => [environment],
  summary: ({ summary }) => summary,
  location: { of: ({ at, side }) => celValue({ path: at.path, side }), fields: { path: null, side: null } },
  ...traitFields(NO_CHANGE_TRAITS),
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

export function toolFacts(scene: Scene, agent: string, tool: Tool): unknown {
  return new Facts(TOOL, { scene, agent, tool });
}

export function capabilityFacts(held: Capability): unknown {
  return new Facts(CAPABILITY, held);
}

export function agentFacts(scene: Scene, agent: ResolvedAgent): unknown {
  return new Facts(AGENT, { ...agent, scene });
}

export function changeFacts(source: ChangeSource): unknown {
  return new Facts(CHANGE, source);
}

/** The manifest with the namespace that it is deployed to. */
export function objectFacts(
  { body, namespace }: ClusterObject,
  view = (same: unknown): unknown => same,
): unknown {
  return celValue(
    view({ ...body, metadata: { ...(isRecord(body.metadata) ? body.metadata : {}), namespace } }),
  );
}
