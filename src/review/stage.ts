import { sceneOf, type Scene } from "../capabilities/scene.js";
import { deploy, type DeployOptions } from "../deploy/deploy.js";
import type { Deployment, Environment } from "../deploy/deployment.js";
import { assemble, KAGENT_INTEREST } from "../kagent/assemble.js";
import { matters } from "../kagent/kinds.js";
import type { Cache } from "./cache.js";
import type { Manifest } from "../manifests/manifest.js";
import { fingerprint } from "../model/hash.js";
import type { Problem } from "../model/problem.js";
import { policyOf, type Policy } from "../policy/policy.js";
import { isOwnFile, loadSettings } from "../settings/load.js";
import { loadSnapshot } from "../settings/snapshot.js";
import type { Tree } from "../tree/tree.js";

/** All that decides how a review comes out. It is read from the base. */
export interface BaseConfig {
  readonly policy: Policy;
  readonly snapshot: readonly Manifest[];
  /** Equal for equal settings, rule files and saved cluster state. */
  readonly id: string;
}

/** One environment on one side. */
export interface Staged {
  readonly environment: Environment;
  readonly scene: Scene;
  /** A hash of all that its analysis rests on, besides its objects. */
  readonly premises: string;
  /** Found while the environment was put together. */
  readonly problems: readonly Problem[];
}

/** By environment id. Both sides have the same ones, and `lint` has no base. */
export interface Staging {
  readonly base: ReadonlyMap<string, Staged>;
  readonly head: ReadonlyMap<string, Staged>;
  readonly deployed: { readonly base?: Deployment; readonly head?: Deployment };
}

export function baseConfigOf(tree: Tree, now: Date, cache: Cache): BaseConfig {
  const [loaded, saved] = [loadSettings(tree), loadSnapshot(tree, cache.parsed)];
  const policy = policyOf({ ...loaded, problems: [...loaded.problems, ...saved.problems] }, now);
  const files = [...tree.entries.values()].filter(({ path }) => isOwnFile(path));
  const id = fingerprint(files.map((file) => [file.path, file.type, file.id]));
  return { policy, snapshot: saved.objects.filter(matters), id };
}

/** From trees to environments whose references can be resolved. */
export function stage(
  base: Tree | undefined,
  head: Tree,
  { policy: { settings }, snapshot, id }: BaseConfig,
  options: Omit<DeployOptions, "settings" | "interest">,
): Staging {
  const sides = deploy(base, head, { ...options, settings, interest: KAGENT_INTEREST });
  const namespaces = new Set([
    ...(sides[0]?.namespaces() ?? []),
    ...snapshot.map(({ namespace }) => namespace),
  ]);
  const staged = (deployment: Deployment | undefined): Map<string, Staged> =>
    new Map(
      deployment?.environments.map((environment) => {
        const { cluster, problems } = assemble(environment, snapshot, settings);
        const premises = fingerprint([id, environment.name, [...namespaces].sort(), cluster.installation]);
        return [
          environment.id,
          { environment, problems, premises, scene: sceneOf(cluster, settings, namespaces) },
        ];
      }),
    );
  const deployed = { base: sides.at(-2), head: sides.at(-1) };
  return { base: staged(deployed.base), head: staged(deployed.head), deployed };
}
