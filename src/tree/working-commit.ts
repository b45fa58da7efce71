import { existsSync, lstatSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../model/errors.js";
import { indexEntries } from "./checkout.js";
import { gitReason, runGit, type Repository } from "./git.js";
import { ask, findCommit, gitPath } from "./local-repository.js";

const SETTINGS = [
  "user.name=kagent-review",
  "user.email=kagent-review@localhost",
  // These would write under .git, or run a hook.
  "core.splitIndex=false",
  "core.fsmonitor=false",
  // These would leave out an edit, or refuse it.
  "core.sparseCheckout=false",
  "index.sparse=false",
  "core.ignoreStat=false",
  "core.safecrlf=false",
];

/** A commit of the files on disk, and of those that are not checked out. `repository` must write to `scratch`. */
export function commitWorkingTree(repository: Repository, scratch: string): string {
  const settings = [...SETTINGS, `core.hooksPath=${scratch}`, `lfs.storage=${scratch}`];
  const run = (args: readonly string[], paths: readonly string[] = []): string => {
    const { status, stdout, stderr } = runGit(
      repository,
      [...settings.flatMap((setting) => ["-c", setting]), ...args],
      paths.length > 0 ? paths.map((path) => `${path}\0`).join("") : undefined,
    );
    if (status !== 0) throw new InputError(`Cannot read the working tree. ${gitReason(stderr)}`);
    return stdout.toString().replace(/\n$/, "");
  };
  requireIndex(repository);

  // Git does not look at a file with either mark. Only a skipped file that is absent has nothing to show.
  const marked = indexEntries(repository).filter(({ path, skipped, assumed }) =>
    skipped ? isOnDisk(join(repository.directory, path)) : assumed,
  );
  const paths = marked.map(({ path }) => path);
  if (paths.length > 0)
    for (const flag of ["--no-assume-unchanged", "--no-skip-worktree"])
      run(["update-index", flag, "-z", "--stdin"], paths);

  // A nested repository is listed as a folder. With no commit, it is nothing that a commit could hold.
  const unborn = run(["ls-files", "-z", "--others", "--exclude-standard"])
    .split("\0")
    .filter((path) => path.endsWith("/"))
    .filter((path) => !ask(repository, [`--git-dir=${path}.git`, "rev-parse", "--verify", "HEAD"]));
  run(["add", "--all", "--", ...unborn.map((path) => `:(exclude,literal)${path.slice(0, -1)}`)]);

  const parents = ["HEAD", "MERGE_HEAD"].flatMap((ref) => findCommit(repository, ref) ?? []);
  return run([
    "commit-tree",
    "-m",
    "Working tree",
    ...parents.flatMap((id) => ["-p", id]),
    run(["write-tree"]),
  ]);
}

function isOnDisk(path: string): boolean {
  try {
    lstatSync(path);
    return true;
  } catch {
    return false;
  }
}

/** Only the index tells a deleted file from one that was never checked out. */
function requireIndex(repository: Repository): void {
  if (existsSync(gitPath(repository, "index")) || !findCommit(repository, "HEAD")) return;
  throw new InputError(
    `${repository.directory} has no index. Run \`git checkout\` (\`git reset\` if the files are there), or review the last commit with --head HEAD.`,
  );
}
