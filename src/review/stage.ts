import { sceneOf, type Scene } from "../capabilities/scene.js";
import { deploy, type DeployOptions } from "../deploy/deploy.js";
import type { Deployment, Environment } from "../deploy/deployment.js";
import { assemble, KAGENT_INTEREST } from "../kagent/assemble.js";
import { matters } from "../kagent/kinds.js";
import type { Cache } from "../deploy/cache.js";
import type { Manifest } from "../manifests/manifest.js";
import { unique } from "../model/collections.js";
import type { Problem } from "../model/problem.js";
import { policyOf, type Policy } from "../policy/policy.js";
import { loadSettings } from "../settings/load.js";
import type { Settings } from "../settings/settings.js";
import { loadSnapshot } from "../settings/snapshot.js";
import type { Tree } from "../tree/tree.js";

/** All that decides how a review comes out. It is read from the base. */
export interface Ground {
  readonly policy: Policy;
  readonly snapshot: readonly Manifest[];
}

/** One environment on one side. */
export interface Staged {
  readonly environment: Environment;
  readonly scene: Scene;
  /** Found while the environment was put together. */
  readonly problems: readonly Problem[];
}

/** An environment that is on one side only is empty on the other. */
export interface Staging {
  readonly base: ReadonlyMap<string, Staged>;
  readonly head: ReadonlyMap<string, Staged>;
}

export function groundOf(tree: Tree, now: Date, cache: Cache): Ground {
  const [loaded, saved] = [loadSettings(tree), loadSnapshot(tree, cache.parsed)];
  const policy = policyOf({ ...loaded, faults: [...loaded.faults, ...saved.faults] }, now);
  return { policy, snapshot: saved.objects.filter(matters) };
}

function stageSide(
  deployment: Deployment,
  names: readonly string[],
  namespaces: ReadonlySet<string>,
  snapshot: readonly Manifest[],
  settings: Settings,
): Map<string, Staged> {
  return new Map(
    names.map((name) => {
      const environment = deployment.environments.find((each) => each.name === name) ?? {
        name,
        objects: [],
        problems: [],
      };
      const { cluster, problems } = assemble(environment, snapshot, settings);
      return [name, { environment, problems, scene: sceneOf(cluster, settings, namespaces) }];
    }),
  );
}

/** From trees to environments whose references can be resolved. `lint` has no base. */
export function stage(
  base: Tree | undefined,
  head: Tree,
  { policy: { settings }, snapshot }: Ground,
  options: Omit<DeployOptions, "settings" | "interest">,
): Staging {
  const deployed = deploy(base, head, { ...options, settings, interest: KAGENT_INTEREST });
  const names = unique(
    [...deployed.head.environments, ...(deployed.base?.environments ?? [])].map(({ name }) => name),
  );
  const namespaces = new Set([
    ...(deployed.base ?? deployed.head).namespaces,
    ...snapshot.map(({ namespace }) => namespace),
  ]);
  return {
    base: deployed.base ? stageSide(deployed.base, names, namespaces, snapshot, settings) : new Map(),
    head: stageSide(deployed.head, names, namespaces, snapshot, settings),
  };
}
