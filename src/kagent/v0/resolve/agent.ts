import type { ClusterObject } from "../../../cluster/cluster.js";
import { TOKEN_HEADER } from "../../../model/capability.js";
import type { KeyPath } from "../../../model/location.js";
import { query } from "../../../model/query-cache.js";
import type { EnvironmentModel } from "../../environment-model.js";
import type { AgentSpec, Runtime } from "../read/agent.js";
import type { Setting } from "../read/common.js";
import type { ServerEntry } from "../read/tools.js";
import { resolvePrompt, type Prompt } from "./prompt.js";
import { resolveServer, type Server } from "./server.js";
import { switchesOf, variablesOf, type Switches } from "./variables.js";

export interface FixedHeader extends Setting {
  /** The agent or the server that sets it. */
  readonly owner: ClusterObject;
}

/** One `mcpServer` entry with what it resolves to. */
export interface Connection {
  readonly entry: ServerEntry;
  readonly server: Server;
  readonly headers: readonly FixedHeader[];
}

export interface ResolvedAgent {
  readonly object: ClusterObject;
  readonly spec: AgentSpec;
  readonly runtime: Runtime;
  readonly connections: readonly Connection[];
  readonly prompt?: Prompt;
  readonly switches: Switches;
}

/** The controller merges by exact name: the entry beats the server, and a later header an earlier. */
export function mergeHeaders<Header extends Setting>(headers: readonly Header[]): Header[] {
  if (headers.length === 0) return [];
  return [...new Map(headers.map((header) => [header.name, header])).values()];
}

export const agentOf = query((cluster: EnvironmentModel, subject): ResolvedAgent | undefined => {
  const [object, spec] = [cluster.objects.get(subject), cluster.spec(subject)];
  if (!object || spec?.is !== "agent") return undefined;
  const connections = spec.servers.map((entry) => {
    const server = resolveServer(cluster, entry.target);
    const ofServer = server.headers.map((header) => ({ ...header, owner: server.object ?? object }));
    return {
      entry,
      server,
      headers: mergeHeaders([...ofServer, ...entry.headers.map((header) => ({ ...header, owner: object }))]),
    };
  });
  return {
    object,
    spec,
    runtime: spec.runtime ?? cluster.installation.defaultRuntime,
    connections,
    prompt: resolvePrompt(cluster, object, spec, connections),
    switches:
      spec.type === "BYO" || spec.pod.env.length + spec.pod.envFrom.length === 0
        ? {}
        : switchesOf(variablesOf(cluster, spec.pod)),
  };
});

/** A header of the caller's request that an agent passes on. */
export interface Forwarded {
  readonly name: string;
  readonly keys: KeyPath;
  readonly by: "allowedHeaders" | "KAGENT_PROPAGATE_TOKEN" | "STS_WELL_KNOWN_URI";
  /** A fixed header of the same name, and what the receiver then gets. */
  readonly clash?: { readonly header: Setting; readonly sent: "fixed" | "caller" | "both" };
}

export function isTokenHeader(name: string): boolean {
  return name.toLowerCase() === TOKEN_HEADER.toLowerCase();
}

function withClash(forwarded: Forwarded, fixed: readonly Setting[], runtime: Runtime): Forwarded {
  const header = fixed.findLast(({ name }) => name.toLowerCase() === forwarded.name.toLowerCase());
  if (!header) return forwarded;
  // Python overrides a fixed header only on identical spelling, and spells `allowedHeaders` in lower case.
  const spelt = forwarded.by === "allowedHeaders" ? forwarded.name.toLowerCase() : TOKEN_HEADER;
  return {
    ...forwarded,
    clash: { header, sent: runtime === "go" ? "fixed" : header.name === spelt ? "caller" : "both" },
  };
}

export function forwardedToServer(
  { runtime, switches }: ResolvedAgent,
  { entry, headers }: Connection,
): Forwarded[] {
  const forwarded = entry.allowedHeaders.map((header): Forwarded => ({ ...header, by: "allowedHeaders" }));
  if (switches.propagateToken)
    forwarded.push({ name: TOKEN_HEADER, keys: switches.propagateToken, by: "KAGENT_PROPAGATE_TOKEN" });
  if (switches.tokenExchange)
    forwarded.push({ name: TOKEN_HEADER, keys: switches.tokenExchange.keys, by: "STS_WELL_KNOWN_URI" });
  return forwarded.map((header) => withClash(header, headers, runtime));
}

export function forwardedToSubAgent(
  { runtime, switches }: ResolvedAgent,
  fixed: readonly Setting[],
): Forwarded[] {
  if (!switches.propagateToken) return [];
  const header = fixed.findLast(({ name }) => isTokenHeader(name));
  const clash = header && ({ header, sent: runtime === "go" ? "fixed" : "caller" } as const);
  return [{ name: TOKEN_HEADER, keys: switches.propagateToken, by: "KAGENT_PROPAGATE_TOKEN", clash }];
}
