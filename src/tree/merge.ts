import { runGit, unreadable, type Repository } from "./git.js";

export type Merge =
  | { readonly merged: true; readonly treeId: string }
  | { readonly merged: false; readonly conflicts: readonly string[] };

export function mergeArguments(base: string, head: string): string[] {
  return [
    "merge-tree",
    "--write-tree",
    "-z",
    "--name-only",
    "--no-messages",
    "--allow-unrelated-histories",
    base,
    head,
  ];
}

export function readMerge(status: number | null, stdout: string, stderr: string): Merge {
  const [treeId, ...conflicts] = stdout.split("\0").filter(Boolean);
  if (treeId && status === 0) return { merged: true, treeId };
  // A conflict prints a tree too. It holds conflict markers, so nobody may review it.
  if (treeId && status === 1) return { merged: false, conflicts };
  throw new Error(`git merge-tree failed (it needs git 2.38 or newer): ${stderr}`);
}

/** Merges two commits, given by id, with no checkout. */
export function merge(repository: Repository, base: string, head: string): Merge {
  const { status, stdout, stderr } = runGit(repository, mergeArguments(base, head));
  // 128 is a fatal error, such as a missing object. A git that is too old gives its usage and 129.
  if (status === 128 || (status === 1 && stdout.length === 0)) throw unreadable(repository, stderr);
  return readMerge(status, stdout.toString(), stderr);
}
