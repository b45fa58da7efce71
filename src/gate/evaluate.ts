import type { PullRequest } from "../github/pulls.js";
import { memoize } from "../model/collections.js";
import { gitTree } from "../tree/git-tree.js";
import { git } from "../tree/git.js";
import { merge } from "../tree/merge.js";
import type { Remote } from "../tree/mirror.js";
import type { Gate } from "./gate.js";
import { conflicted, reviewed, type Outcome } from "./outcomes.js";
import { placesIn } from "./places.js";

/** Asked of git, which costs no API call. */
export async function targetTip(gate: Gate, pull: PullRequest): Promise<string> {
  return gate.mirror.tip(await remoteOf(gate, pull), pull.target);
}

/** Reviews the head merged into the commit `base`. It writes nothing to GitHub. */
export async function evaluate(gate: Gate, pull: PullRequest, base: string): Promise<Outcome> {
  const { head, number } = pull;
  const { repository } = gate.mirror;
  await gate.mirror.fetch(await remoteOf(gate, pull), { [`${number}/base`]: base, [`${number}/head`]: head });

  const result = merge(repository, base, head);
  if (!result.merged) return conflicted(pull, base, result.conflicts);

  const mergedTreeId = result.treeId;
  const baseTreeId = git(repository, ["rev-parse", `${base}^{tree}`])
    .toString()
    .trim();
  const mirrorDirectory = repository.directory;
  const review = await gate.review({ mirrorDirectory, baseTreeId, mergedTreeId, time: gate.now() });

  const open = memoize((id: string) => gitTree(repository, id));
  const places = placesIn({ repositoryUrl: pull.repository.url, base, head, mergedTreeId, open });
  return reviewed(review, pull, base, places);
}

async function remoteOf(gate: Gate, pull: PullRequest): Promise<Remote> {
  return { url: pull.repository.cloneUrl, token: await gate.gitToken() };
}
