import type { Cluster } from "../kagent/cluster.js";
import { agentResolver, type ResolvedAgent } from "../kagent/v0/resolve/agent.js";
import type { Subject } from "../model/subject.js";
import type { Settings } from "../settings/settings.js";
import type { Capability } from "./capability.js";
import { capabilitiesOf } from "./held/held.js";
import { imageTrust } from "./held/program.js";
import { egressIndex, type EgressIndex } from "./egress.js";
import { graphOf, type Graph } from "./graph.js";
import { hostLocator, type Locator } from "./hosts.js";
import { rbacIndex, type RbacIndex } from "./rbac.js";
import { power, toolClassifier } from "./tool-class.js";
import { ownTools, toolKey, type Tool } from "./tools.js";

/** One environment on one side, with all that is worked out on demand and then remembered. */
export interface Scene {
  readonly cluster: Cluster;
  readonly graph: Graph;
  readonly locate: Locator;
  readonly rbac: RbacIndex;
  readonly egress: EgressIndex;
  readonly agent: (subject: Subject) => ResolvedAgent | undefined;
  readonly trustsImage: (image: string) => boolean;
  /** All that an object holds, tools aside. */
  readonly capabilities: (subject: Subject) => readonly Capability[];
  readonly ownTools: (agent: Subject) => readonly Tool[];
  /** Its own tools and its sub-agents', each by its least guarded path, by `toolKey`. */
  readonly effectiveTools: (agent: Subject) => ReadonlyMap<string, Tool>;
}

export function sceneOf(cluster: Cluster, settings: Settings, baseNamespaces: ReadonlySet<string>): Scene {
  const { queries } = cluster;
  const graph = graphOf(cluster);
  const agent = agentResolver(cluster);
  const classify = toolClassifier(settings);
  const own = queries.memoize("own tools", (subject) => {
    const resolved = agent(subject);
    return resolved ? ownTools(resolved, classify) : [];
  });
  const effectiveTools = queries.memoize("effective tools", (subject) => {
    const tools = new Map(own(subject).map((tool) => [toolKey(tool), tool]));
    for (const [owner, via] of graph.below(subject)) {
      for (const tool of own(owner)) {
        const known = tools.get(toolKey(tool));
        if (!known || (known.gated && !tool.gated) || power(tool) > power(known))
          tools.set(toolKey(tool), { ...tool, via });
      }
    }
    return tools;
  });
  const locate = hostLocator(cluster, baseNamespaces, settings.trustedHosts);
  const scene: Scene = {
    trustsImage: imageTrust(settings.trustedImages),
    capabilities: queries.memoize("capabilities", (subject) => capabilitiesOf(scene, subject)),
    cluster,
    graph,
    locate,
    rbac: rbacIndex(cluster),
    egress: egressIndex(cluster),
    agent,
    ownTools: own,
    effectiveTools,
  };
  return scene;
}
