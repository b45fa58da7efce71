import { findLines } from "../manifests/locate.js";
import { uniqueBy } from "../model/collections.js";
import { InputError } from "../model/errors.js";
import { canonical } from "../model/hash.js";
import type { SettingInForce } from "../model/setting-in-force.js";
import { valueAt } from "../model/values.js";
import { baseConfigsOf, inForce, type BaseConfigs } from "../review/base-config.js";
import { newCache } from "../review/cache.js";
import { withPolicyFiles } from "../review/invalid-policy.js";
import { keyName, writtenKeys, type Key } from "../settings/keys.js";
import { stacked, type Layer } from "../settings/layers.js";
import { directionOf } from "../settings/loosening.js";
import type { Organisation } from "../settings/organisation.js";
import { DEFAULT_SETTINGS, SETTINGS_PATH } from "../settings/settings.js";
import { approvalRule } from "../settings/tiers.js";
import { withRepositoryNames } from "../tree/mounts.js";
import type { Tree } from "../tree/tree.js";

const TIERS = ["low", "medium", "high", "critical"] as const;

/** A file that cannot be used is an error here, as nothing else would say so. */
export function soundConfigs(tree: Tree, organisation: Organisation, now: Date): BaseConfigs {
  const configs = baseConfigsOf(tree, organisation, now, newCache());
  const [problem] = [...(configs.organisation?.problems ?? []), ...configs.own.policy.problems];
  if (!problem) return configs;
  const { at, cause } = problem;
  const line = findLines(withPolicyFiles(tree, organisation), [at]).get(at) ?? 1;
  throw new InputError(`${withRepositoryNames(at.path)}:${line}: ${cause}`);
}

/** Each setting that applies to a repository, and where it comes from. */
export function settingsInForce(tree: Tree, organisation: Organisation, now: Date): SettingInForce[] {
  const { own, floor, loaded, layers, isAllowed } = soundConfigs(tree, organisation, now);
  const all = [...layers, { source: SETTINGS_PATH, written: loaded.written }];
  const valueUnder = (config: typeof own, key: Key): unknown => {
    const { settings } = config.policy;
    const [environment, name] = key[0] === "environments" ? [key[1], key[3]] : [undefined, key[1]];
    const tier = key.at(-2) === "approvals" ? TIERS.find((each) => each === name) : undefined;
    if (tier) return approvalRule(settings, tier, environment);
    return key[0] === "allow" ? valueAt(stacked(layers), ...key) : (valueAt(settings, ...key) ?? null);
  };
  const sourcesOf = (some: readonly Layer[], key: Key): string[] => {
    const writing = some.filter(({ written }) => valueAt(written, ...key) !== undefined);
    const whole = canonical(valueAt(stacked(writing), ...key));
    // The lowest that still counts, and all above it.
    const first = writing.findLastIndex(
      (_, at) => canonical(valueAt(stacked(writing.slice(at)), ...key)) === whole,
    );
    return writing.slice(first).map(({ source }) => source);
  };
  const keys = [
    ...writtenKeys(DEFAULT_SETTINGS),
    ...TIERS.map((tier) => ["approvals", tier]),
    ...writtenKeys(stacked(all)),
  ];
  const order = [...Object.keys(DEFAULT_SETTINGS), "allow"];
  return uniqueBy(keys, canonical)
    .sort(([a = ""], [b = ""]) => order.indexOf(a) - order.indexOf(b))
    .flatMap((key): SettingInForce[] => {
      const under = (config: typeof own, some: readonly Layer[]): SettingInForce => ({
        key: keyName(key),
        value: valueUnder(config, key),
        sources: sourcesOf(some, key),
        overruled: false,
      });
      const mine = under(own, all);
      if (isAllowed(key) || directionOf(key, inForce(floor), inForce(own)) !== "wider") return [mine];
      // Where neither is the stricter, both hold.
      const overruled = directionOf(key, inForce(own), inForce(floor)) !== "wider";
      return [under(floor, layers), { ...mine, overruled }];
    });
}
