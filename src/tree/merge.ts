import { runGit, type Repository } from "./git.js";

export type Merge =
  | { readonly merged: true; readonly treeId: string }
  | { readonly merged: false; readonly conflicts: readonly string[] };

/** Merges two commits, given by id, with no checkout. */
export function merge(repository: Repository, base: string, head: string): Merge {
  const options = ["--write-tree", "-z", "--name-only", "--no-messages", "--allow-unrelated-histories"];
  const { status, stdout, stderr } = runGit(repository, ["merge-tree", ...options, base, head]);
  const [treeId, ...conflicts] = stdout.toString().split("\0").filter(Boolean);
  if (treeId && status === 0) return { merged: true, treeId };
  // A conflict prints a tree too. It holds conflict markers, so nobody may review it.
  if (treeId && status === 1) return { merged: false, conflicts };
  throw new Error(`git merge-tree failed (it needs git 2.38 or newer): ${stderr}`);
}
