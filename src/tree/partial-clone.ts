import { runGit, type Repository } from "./git.js";

/**
 * A partial clone fetches each missing file when it is first read, at a request for each. This asks for those of
 * some commits or trees at once. If it fails, reading says so.
 */
export function fetchBlobs(repository: Repository, ...ids: string[]): void {
  const promisors = runGit(repository, [
    "config",
    "--get-regexp",
    String.raw`^remote\..*\.promisor$`,
    "true",
  ]);
  const remote = /^remote\.(.*)\.promisor /.exec(promisors.stdout.toString())?.[1];
  if (remote === undefined || process.env.GIT_NO_LAZY_FETCH === "1") return;
  const trees = ids.map((id) => `${id}^{tree}`);
  const objects = runGit(repository, ["rev-list", "--objects", "--missing=print", ...trees, "--"]);
  const missing = objects.stdout.toString().match(/(?<=^\?)\w+\n/gm);
  if (!missing) return;
  runGit(
    repository,
    [
      ...[
        "-c",
        "fetch.negotiationAlgorithm=noop",
        "fetch",
        "--no-tags",
        "--no-write-fetch-head",
        "--no-auto-gc",
      ],
      ...["--recurse-submodules=no", "--filter=blob:none", "--stdin", "--", remote],
    ],
    missing.join(""),
  );
}
