import type { Environment, Interest } from "../deploy/deployment.js";
import type { Manifest } from "../manifests/manifest.js";
import type { Problem } from "../model/problem.js";
import type { Settings } from "../settings/settings.js";
import { install } from "./chart/install.js";
import { clusterObject, indexCluster, type Cluster } from "./cluster.js";
import { isKagent, matters, mayHoldKagent } from "./kinds.js";

export const KAGENT_INTEREST: Interest = { isOurs: isKagent, matters, mayHoldOurs: mayHoldKagent };

/** The cluster that an environment makes. A manifest beats saved `kubectl` output, and that beats an assumed chart. */
export function assemble(
  environment: Environment,
  snapshot: readonly Manifest[],
  settings: Settings,
): { cluster: Cluster; problems: Problem[] } {
  const installation = install(environment.release, settings);
  const chart = installation.objects.map((object) =>
    clusterObject(object, installation.assumed ? "assumed" : "chart"),
  );
  const saved = snapshot.map((object) => clusterObject(object, "snapshot"));
  const own = environment.objects.map((object) => clusterObject(object, "manifest"));
  const layers = installation.assumed ? [chart, saved, own] : [saved, chart, own];
  return {
    cluster: indexCluster(layers.flat(), installation),
    problems: [...environment.problems, ...installation.problems],
  };
}
