import type { Capability, Grant, GrantOf, UnreadFields } from "./capability.js";
import type { Exposure } from "./exposure.js";
import type { EgressPath, Labels } from "./network.js";
import type { Place } from "./problem.js";
import type { DependencySetting } from "./setting.js";
import type { Subject } from "./subject.js";
import type { Tool } from "./tool.js";

/** `manifest` and `chart` objects are under review. The others only serve references. */
export type Provenance = "manifest" | "chart" | "assumed" | "snapshot" | "neighbour";

export const AGENT_TYPES = ["Declarative", "BYO"] as const;
export type AgentType = (typeof AGENT_TYPES)[number];

/** Those of 0.x, where a BYO agent has none, and then those of 1.0. */
export const AGENT_RUNTIMES = ["go", "python", "", "kagent", "claude", "codex", "byo"] as const;

/** No diff shows a BYO agent's tools, so this is all that bounds them. */
export interface ByoBounds {
  readonly image?: {
    readonly registry: string;
    readonly repository: string;
    readonly tag: string;
    readonly pinned: boolean;
  };
  readonly command: readonly string[];
  readonly secrets: readonly Subject[];
  readonly account: {
    readonly subject: Subject;
    readonly generated: boolean;
    readonly roles: readonly Subject[];
    readonly cloudIdentity: readonly string[];
  };
  /** Undefined when no NetworkPolicy limits it. */
  readonly egress?: {
    readonly policies: readonly string[];
    readonly paths: readonly EgressPath[];
    readonly servers: readonly Subject[];
    /** How many servers have pods that we cannot see. */
    readonly unknownServers: number;
  };
}

export interface AgentDetails {
  readonly type: AgentType;
  readonly typeAt: Place;
  readonly description: string;
  readonly runtime: (typeof AGENT_RUNTIMES)[number];
  readonly image: string;
  readonly serviceAccount: string;
  readonly egressLimited: boolean;
  readonly byo?: ByoBounds;
}

/** An agent, or an object that agents share or depend on. */
export interface InventoryObject {
  readonly subject: Subject;
  /** `unreadable` is a kagent kind or version whose effect we cannot work out. A `part` is a template, Harness or policy, which acts
   * only through agents. A `dependency` is any other object. */
  readonly role:
    | "agent"
    | "server"
    | "model"
    | "part"
    | "sandbox"
    | "unreadable"
    | "service"
    | "secret"
    | "namespace"
    | "dependency";
  readonly provenance: Provenance;
  readonly at: Place;
  /** What it names, whether that exists or not, and the objects that make those. */
  readonly dependsOn: readonly Subject[];
  /** Those of `dependsOn` that it does not name: selected pods, routes, policies. */
  readonly attached?: readonly Subject[];
  /** The rules of routes that its requests take. */
  readonly rules?: readonly string[];
  /** For a dependency: it runs pods. */
  readonly pods?: boolean;
  readonly capabilities: readonly Capability[];
  readonly agent?: AgentDetails;
  /** For a Namespace. */
  readonly labels?: { readonly values: Labels; readonly at: Place };
}

/** A value of the chart that gives its own workloads power, such as the tool server's RBAC. */
export interface ChartSetting {
  /** The values key. */
  readonly item: string;
  /** What `values` are. */
  readonly form: "text" | "namespaces" | "tools" | "rbac" | "identity";
  /** All that it allows, or `*`. A subset is narrower. */
  readonly values: readonly string[];
  /** Whose users it reaches. Undefined means every agent. */
  readonly server?: Subject;
  /** For an image: where it comes from, or empty for the chart's own repository. */
  readonly source?: string;
  /** Another setting follows it, and that one's row tells of both. */
  readonly isFollowed?: boolean;
  readonly at: Place;
}

/** The chart's other values and its post-renderers, as far as they are not known to be harmless. */
export interface ChartValues {
  readonly settings: readonly DependencySetting[];
  /** The keys of parts that are switched off. */
  readonly off: readonly string[];
  /** The keys that are written, and that this version does not read. */
  readonly ignored: readonly string[];
  /** The switches of parts that guard others. */
  readonly guards: readonly string[];
  /** The settings when no value is written. */
  readonly defaults: readonly DependencySetting[];
  /** From a key of the other generation to the one that does its job here. */
  readonly moved: Readonly<Record<string, string>>;
}

export interface AccountGrants {
  readonly account: Subject;
  readonly grants: readonly Grant[];
}

/** kagent 0.x, or 1.0 and later. */
export type Generation = 0 | 1;

export interface InstalledChart {
  /** No release was found, so this is the chart's default. */
  readonly assumed: boolean;
  readonly generation: Generation;
  readonly version: string;
  readonly at: Place;
  readonly defaultModel: Subject;
  readonly settings: readonly ChartSetting[];
  readonly values: ChartValues;
}

/** What the agents of one environment can do. It is plain data, and all that later stages know of manifests. */
export interface Inventory {
  readonly objects: readonly InventoryObject[];
  readonly installation: InstalledChart & {
    /** The 1.x chart beside a 0.x one. */
    readonly beside?: InstalledChart;
    readonly exposures: readonly Exposure[];
    readonly accounts: readonly AccountGrants[];
  };
}

export function isUnderReview<Object extends { readonly provenance: Provenance }>(
  object: Object | undefined,
): object is Object {
  return object?.provenance === "manifest" || object?.provenance === "chart";
}

/** One of kagent's own objects that we can read. */
export function isReadObject({ role }: InventoryObject): boolean {
  return role === "agent" || role === "server" || role === "model" || role === "part" || role === "sandbox";
}

export function isKagentObject(object: InventoryObject): boolean {
  return isReadObject(object) || object.role === "unreadable";
}

export function toolsOf(object: InventoryObject | undefined): Tool[] {
  return object?.capabilities.filter((each) => each.kind === "tool") ?? [];
}

export function grantsOf(object: InventoryObject | undefined): Grant[] {
  return (
    object?.capabilities.filter(
      (each) => each.kind !== "tool" && each.kind !== "unread" && each.kind !== "setting",
    ) ?? []
  );
}

export function grantsOfKind<Kind extends Grant["kind"]>(
  object: InventoryObject | undefined,
  kind: Kind,
): GrantOf<Kind>[] {
  return object?.capabilities.filter((each): each is GrantOf<Kind> => each.kind === kind) ?? [];
}

export function unreadOf(object: InventoryObject | undefined): UnreadFields | undefined {
  return object?.capabilities.findLast((each) => each.kind === "unread");
}

export function settingsOfObject(object: InventoryObject | undefined): DependencySetting[] {
  return object?.capabilities.filter((each) => each.kind === "setting") ?? [];
}
