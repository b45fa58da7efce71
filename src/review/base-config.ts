import type { Rule } from "../catalogue/rule-file.js";
import { matters } from "../kagent/kinds.js";
import { InputError } from "../model/errors.js";
import { fingerprint } from "../model/hash.js";
import { PRIVATE } from "../model/location.js";
import type { Manifest } from "../model/manifest.js";
import { fileLine } from "../model/problem.js";
import { policyOf, type Policy } from "../policy/policy.js";
import { onlyKeys, type Key } from "../settings/keys.js";
import {
  allowedBy,
  linkedEnvironmentsOf,
  policyLayers,
  settingsOf,
  without,
  type Layer,
} from "../settings/layers.js";
import { loadPolicy, type LoadedPolicy } from "../settings/load-policy.js";
import { isOwnFile, loadSettings, type LoadedSettings } from "../settings/load.js";
import type { InForce } from "../settings/loosening.js";
import { holdsPolicy, type Organisation, type OtherRepository } from "../settings/organisation.js";
import type { FileProblem } from "../settings/own-file.js";
import { POLICY_PATH } from "../settings/policy-file.js";
import {
  RULES_FOLDER,
  SETTINGS_PATH,
  SNAPSHOT_FOLDER,
  TOOLS_FOLDER,
  type Settings,
} from "../settings/settings.js";
import { loadSnapshot } from "../settings/snapshot.js";
import { loadToolLists, type SavedLists } from "../settings/tool-lists.js";
import { memoryTree } from "../tree/memory-tree.js";
import { mountedPath, withMounts, type Mount } from "../tree/mounts.js";
import type { Tree } from "../tree/tree.js";
import type { Cache } from "./cache.js";

/** All that decides how one judgement of a pull request comes out. It is read from the base. */
export interface BaseConfig {
  readonly policy: Policy;
  readonly rules: readonly Rule[];
  readonly snapshot: readonly Manifest[];
  readonly lists: SavedLists;
  /** Whether a saved tool list may lower a class. Any may raise one. */
  readonly trustsLists: boolean;
  /** Equal where all that an analysis may rest on is equal. */
  readonly id: string;
}

/** A repository's own settings and its organisation's policy. */
export interface BaseConfigs {
  /** All of the repository's settings and files, laid over the policy if there is one. */
  readonly own: BaseConfig;
  /** The policy with the repository's allowed keys. It is `own` itself where the two do not differ. */
  readonly floor: BaseConfig;
  readonly loaded: LoadedSettings;
  /** With the problems of its rules' conditions. */
  readonly organisation?: LoadedPolicy;
  /** Those of the policy that apply to this repository. */
  readonly layers: readonly Layer[];
  readonly isAllowed: (key: Key) => boolean;
}

/** The key that each of a repository's other files counts as. */
export const KEY_OF_FOLDER: ReadonlyMap<string, string> = new Map([
  [RULES_FOLDER, "rules"],
  [SNAPSHOT_FOLDER, "external"],
  [TOOLS_FOLDER, "tools"],
]);
/** These act only once a tree has been analysed. */
const JUDGING_KEYS = ["enforce", "riskLabel", "approvals", "owners", "waivers"];

export function inForce({ policy: { settings }, rules }: BaseConfig): InForce {
  return { settings, rules };
}

/** A private policy's files do not stand under its name, so that no path can give that away. */
export function policyMount({ name, tree = memoryTree({}), private: isPrivate }: OtherRepository): Mount {
  return { name: isPrivate ? PRIVATE : name, tree };
}

/** With no waiver, and no rule switched off or lowered. */
export function withoutExcuses(config: BaseConfig, now: Date): BaseConfig {
  const { policy, rules, id } = config;
  const raised = Object.entries(policy.settings.rules).filter(([, level]) => level === "error");
  const settings = { ...policy.settings, waivers: [], rules: Object.fromEntries(raised) };
  return { ...config, id: `${id} unwaived`, policy: policyOf({ settings, rules, problems: [] }, now) };
}

/** The policy's files, where they stand in other repositories' reviews. */
export function mountedPolicy(policy: OtherRepository): Tree {
  return withMounts(memoryTree({}), [policyMount(policy)]);
}

function checked(loaded: LoadedPolicy, now: Date): LoadedPolicy {
  const { rules, problems, file: settings } = loaded;
  return { ...loaded, problems: policyOf({ settings, rules, problems }, now).problems };
}

function unreadable({ name, error = "no reason is known" }: OtherRepository): FileProblem {
  return { at: fileLine(mountedPath(name, POLICY_PATH)), cause: error };
}

function organisationPolicy(
  tree: Tree,
  organisation: Organisation,
  now: Date,
): [LoadedPolicy, Tree] | undefined {
  const { policy, repository } = organisation;
  if (!policy) return undefined;
  if (holdsPolicy(organisation)) return [checked(loadPolicy(tree), now), tree];
  const files = mountedPolicy(policy);
  const loaded = checked(loadPolicy(files, mountedPath(policyMount(policy).name, "")), now);
  if (repository === undefined && loaded.file.repositories.length > 0)
    throw new InputError(
      "The policy has entries for some repositories. Name this one with --name OWNER/NAME.",
    );
  return [policy.tree ? loaded : { ...loaded, problems: [unreadable(policy)] }, files];
}

export function baseConfigsOf(tree: Tree, organisation: Organisation, now: Date, cache: Cache): BaseConfigs {
  const [shared, sharedFiles] = organisationPolicy(tree, organisation, now) ?? [];
  const sharedRules = shared?.rules ?? [];
  const [loaded, saved] = [loadSettings(tree, sharedRules), loadSnapshot(tree, cache.parsed)];
  const lists = loadToolLists(tree);
  const problems = [...loaded.problems, ...saved.problems, ...lists.problems];
  const ownFiles = [...tree.entries.values()].filter(({ path }) => isOwnFile(path) && path !== SETTINGS_PATH);

  function partsOf(settings: Settings, isAllowed: (key: Key) => boolean): Omit<BaseConfig, "policy"> {
    const counts = (path: string): boolean =>
      [...KEY_OF_FOLDER].some(([folder, key]) => path.startsWith(folder) && isAllowed([key]));
    return {
      rules: [...sharedRules, ...(counts(RULES_FOLDER) ? loaded.rules : [])],
      snapshot: counts(SNAPSHOT_FOLDER) ? saved.objects.filter(matters) : [],
      lists,
      trustsLists: counts(TOOLS_FOLDER),
      id: fingerprint([
        without(settings, JUDGING_KEYS),
        sharedRules.map(({ path = "" }) => [path, sharedFiles?.entries.get(path)?.id]),
        ownFiles.filter(({ path }) => counts(path)).map(({ path, type, id }) => [path, type, id]),
      ]),
    };
  }
  function configOf(settings: Settings, isAllowed: (key: Key) => boolean): BaseConfig {
    const parts = partsOf(settings, isAllowed);
    return { ...parts, policy: policyOf({ settings, rules: parts.rules, problems }, now) };
  }

  if (!shared) {
    const own = configOf(loaded.settings, () => true);
    return { own, floor: own, loaded, layers: [], isAllowed: () => true };
  }
  const layers = policyLayers(shared.written, organisation.repository);
  // No entry for some repositories, and no key of its own, may loosen the review of the policy itself.
  const isAllowed = holdsPolicy(organisation) ? () => false : allowedBy(layers);
  const linkedEnvironments = linkedEnvironmentsOf(shared, organisation.linked ?? []);
  const own = configOf({ ...settingsOf(layers, loaded.written), linkedEnvironments }, () => true);
  const floor = configOf(
    {
      ...settingsOf(
        holdsPolicy(organisation) ? layers.slice(0, 1) : layers,
        onlyKeys(loaded.written, isAllowed),
      ),
      linkedEnvironments,
    },
    isAllowed,
  );
  const isSame =
    floor.id === own.id &&
    (floor.trustsLists || !organisation.linked?.some((each) => each.tree && loadToolLists(each.tree).id)) &&
    fingerprint(floor.policy.settings) === fingerprint(own.policy.settings);
  return { own, floor: isSame ? own : floor, loaded, organisation: shared, layers, isAllowed };
}
