import { InputError } from "../../model/errors.js";
import { fingerprint } from "../../model/hash.js";
import type { Cache } from "../../review/cache.js";
import { changedKeys } from "../../review/linked-changes.js";
import { isPolicyFile, loadPolicy } from "../../settings/load-policy.js";
import type { Organisation, OtherRepository } from "../../settings/organisation.js";
import { rememberingBlobs } from "../../tree/blob-cache.js";
import { gitTree } from "../../tree/git-tree.js";
import { mirrorRepository } from "../../tree/mirror.js";
import type { Tree } from "../../tree/tree.js";
import type {
  ChangedKeys,
  ChangeRequest,
  MirrorCommit,
  MirroredOrganisation,
  MirroredRepository,
  PolicySummary,
} from "../reviewer.js";

// Other repositories' trees, opened on the engine's thread.

/** The engine remembers its work for as long as a tree lives, so of each repository only the last two used are kept. */
function openTree({ mirrorDirectory, commit }: MirrorCommit, { otherTrees, blobs }: Cache): Tree {
  const kept = otherTrees.get(mirrorDirectory) ?? [];
  const tree =
    kept.find(([id]) => id === commit)?.[1] ??
    rememberingBlobs(gitTree(mirrorRepository(mirrorDirectory), commit), blobs);
  otherTrees.set(mirrorDirectory, [[commit, tree], ...kept.filter(([id]) => id !== commit).slice(0, 1)]);
  return tree;
}

function openOther(
  { name, at, error, private: isPrivate }: MirroredRepository,
  cache: Cache,
): OtherRepository {
  const failed = (why?: string): OtherRepository => ({
    name,
    private: isPrivate,
    error: isPrivate ? "the cause is not for every reader" : why,
  });
  try {
    return at ? { name, private: isPrivate, tree: openTree(at, cache) } : failed(error);
  } catch (cause) {
    if (cause instanceof InputError) return failed(cause.message);
    throw cause;
  }
}

export function openOrganisation(given: MirroredOrganisation | undefined, cache: Cache): Organisation {
  if (!given) return {};
  const linked = given.linked.map((other) => openOther(other, cache));
  return { repository: given.repository, policy: openOther(given.policy, cache), linked };
}

export function readMirrorPolicy(at: MirrorCommit, cache: Cache): PolicySummary {
  const tree = openTree(at, cache);
  const files = [...tree.entries.values()].filter(({ path }) => isPolicyFile(path));
  return { filesId: fingerprint(files), together: loadPolicy(tree).file.together };
}

export function changedMirrorKeys({ name, before, ...after }: ChangeRequest, cache: Cache): ChangedKeys {
  return changedKeys(name, openTree({ ...after, commit: before }, cache), openTree(after, cache), cache);
}
