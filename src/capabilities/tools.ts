import type { Connection, ResolvedAgent } from "../kagent/v0/resolve/agent.js";
import { CODE_BLOCKS, runtimeTools } from "../kagent/v0/resolve/runtime-tools.js";
import type { Server } from "../kagent/v0/resolve/server.js";
import { placeOf } from "../manifests/manifest.js";
import { uniqueBy } from "../model/collections.js";
import type { KeyPath } from "../model/location.js";
import type { Place } from "../model/problem.js";
import { code, type Prose } from "../model/prose.js";
import { nameOf, type Subject } from "../model/subject.js";
import { ALL_TOOLS } from "../model/tool.js";
import type { Classified, Classifier } from "./tool-class.js";

export interface Tool extends Classified {
  readonly name: string;
  /** Empty for a tool of the runtime itself. */
  readonly server: Subject;
  /** For a tool of the runtime: the feature that brings it. */
  readonly feature: string;
  readonly builtInServer: boolean;
  /** What its server is known to serve. */
  readonly offers?: readonly string[];
  readonly gated: boolean;
  readonly owner: Subject;
  /** The sub-agents through which it is reached, ending with its owner. Empty for an agent's own tool. */
  readonly via: readonly Subject[];
  readonly at: Place;
  readonly gateAt?: Place;
}

export function toolKey({ server, name }: Pick<Tool, "server" | "name">): string {
  return `${server}\0${name}`;
}

/** Approval is enforced by bare name across all entries of one agent. */
export function ownTools(agent: ResolvedAgent, classify: Classifier): Tool[] {
  const { object, spec, connections } = agent;
  const gates = new Map(
    spec.servers
      .flatMap(({ requireApproval }) => requireApproval)
      .map(({ name, keys }) => [name, placeOf(object, keys)]),
  );
  const toolOf = (name: string, keys: KeyPath, nature: Classified, from: Server | string): Tool => {
    const gateAt = name === ALL_TOOLS || name === CODE_BLOCKS ? undefined : gates.get(name);
    const server = typeof from === "string" ? undefined : from;
    return {
      name,
      class: nature.class,
      escalates: nature.escalates,
      returnsSecrets: nature.returnsSecrets,
      classFrom: nature.classFrom,
      server: server?.subject ?? "",
      feature: typeof from === "string" ? from : "",
      builtInServer: server?.builtIn ?? false,
      offers: server?.offers,
      gated: gateAt !== undefined,
      gateAt,
      owner: object.subject,
      via: [],
      at: placeOf(object, keys),
    };
  };
  const served = ({ entry, server }: Connection): Tool[] => {
    // kagent takes a written "*" for a name that matches nothing. Quoting it keeps it apart from all tools.
    const named = entry.toolNames.map(({ name, keys }) => ({
      name: name === ALL_TOOLS ? `"${name}"` : name,
      keys,
    }));
    return (named.length > 0 ? named : [{ name: ALL_TOOLS, keys: entry.toolNamesKeys }]).map(
      ({ name, keys }) => toolOf(name, keys, classify(server, name), server),
    );
  };
  const implicit = runtimeTools(agent).map(({ name, class: toolClass, feature, keys }) =>
    toolOf(
      name,
      keys,
      { class: toolClass, escalates: false, returnsSecrets: false, classFrom: "catalogue" },
      feature,
    ),
  );
  return uniqueBy([...connections.flatMap(served), ...implicit], toolKey);
}

export function describeClass({
  class: toolClass,
  escalates,
  returnsSecrets,
  classFrom,
}: Classified): string {
  const extra = escalates
    ? "can create any workload"
    : returnsSecrets && toolClass === "read"
      ? "can return Secrets"
      : "";
  return [toolClass, extra, classFrom === "name" ? "guessed" : ""].filter(Boolean).join(", ");
}

/** "`get_page` on `wiki` (read)" */
export function describeTool(tool: Tool): Prose {
  if (tool.name === ALL_TOOLS) return `all tools of ${code(nameOf(tool.server))}`;
  const source = tool.server ? `on ${code(nameOf(tool.server))}` : `from ${tool.feature}`;
  return `${code(tool.name)} ${source} (${describeClass(tool)})`;
}
