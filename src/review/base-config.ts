import { matters } from "../kagent/kinds.js";
import { fingerprint } from "../model/hash.js";
import type { Manifest } from "../model/manifest.js";
import { policyOf, type Policy } from "../policy/policy.js";
import { isOwnFile, loadSettings } from "../settings/load.js";
import { loadSnapshot } from "../settings/snapshot.js";
import type { Tree } from "../tree/tree.js";
import type { Cache } from "./cache.js";

/** All that decides how a review comes out. It is read from the base. */
export interface BaseConfig {
  readonly policy: Policy;
  readonly snapshot: readonly Manifest[];
  /** Equal for equal settings, rule files and saved cluster state. */
  readonly id: string;
}

export function baseConfigOf(tree: Tree, now: Date, cache: Cache): BaseConfig {
  const [loaded, saved] = [loadSettings(tree), loadSnapshot(tree, cache.parsed)];
  const policy = policyOf({ ...loaded, problems: [...loaded.problems, ...saved.problems] }, now);
  const files = [...tree.entries.values()].filter(({ path }) => isOwnFile(path));
  const id = fingerprint(files.map((file) => [file.path, file.type, file.id]));
  return { policy, snapshot: saved.objects.filter(matters), id };
}
