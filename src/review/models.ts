import { deploy, type Deployed, type DeployOptions } from "../deploy/deploy.js";
import type { Environment } from "../deploy/deployment.js";
import { assembler, type Assembled } from "../kagent/assemble.js";
import { REVIEWED_KINDS } from "../kagent/reviewed-kinds.js";
import type { Installation } from "../kagent/chart/installation.js";
import { lazy, memoizeWeakly } from "../model/collections.js";
import { fingerprint } from "../model/hash.js";
import type { Side } from "../model/location.js";
import { loadToolLists } from "../settings/tool-lists.js";
import type { Tree } from "../tree/tree.js";
import type { BaseConfig } from "./base-config.js";
import { deployLinked, type Linking } from "./linked/linking.js";
import { listsInForce, type ListsInForce } from "./tool-lists.js";

/** One environment on one side. */
export interface Modelled extends Assembled {
  readonly environment: Environment;
  /** A hash of all that its analysis rests on, besides its objects. */
  readonly premises: () => string;
}

/** What one tree deploys. Both sides have the same environments, in the same order. */
export interface ModelledTree {
  readonly environments: readonly Modelled[];
  readonly deployment?: Deployed;
}

const hash = memoizeWeakly<Installation, string>(fingerprint);

/** From trees to environments whose references can be resolved. `lint` has no base. */
export function modelTrees(
  base: Tree | undefined,
  head: Tree,
  config: BaseConfig,
  options: Pick<DeployOptions, "cache" | "files" | "dryRun">,
  linking?: Linking,
): Record<Side, ModelledTree> {
  const { policy, snapshot, id } = config;
  const all = { ...options, settings: policy.settings, kinds: REVIEWED_KINDS };
  const { sides, settings } = linking
    ? deployLinked(base, head, all, linking)
    : { sides: deploy(base, head, all), settings: policy.settings };
  const namespaces = new Set([
    ...(sides[0]?.namespaces() ?? []),
    ...snapshot.map(({ namespace }) => namespace),
  ]);
  const assemble = assembler(settings, snapshot, namespaces);
  const shared = lazy(() => fingerprint([id, settings.kagent, [...namespaces].sort()]));
  const modelled = (deployment: Deployed | undefined, lists: ListsInForce): ModelledTree => ({
    deployment,
    environments: (deployment?.environments ?? []).map((environment) => {
      const assembled = assemble(environment, lists.find);
      linking?.environments.push({ name: environment.name, all: assembled.model.all });
      return {
        ...assembled,
        environment,
        premises: () => [shared(), lists.id, hash(assembled.model.installation)].join(" "),
      };
    }),
  });
  const mounts = linking?.mounts ?? [];
  return {
    base: modelled(sides.at(-2), listsInForce(config, config.lists, mounts)),
    head: modelled(sides.at(-1), listsInForce(config, loadToolLists(head), mounts)),
  };
}
