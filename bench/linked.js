// A team's next push with 40 linked repositories of 100 agents each, against the same push alone.
import { join } from "node:path";
import { renderJson } from "../dist/report/json.js";
import { newCache } from "../dist/review/cache.js";
import { review } from "../dist/review/review.js";
import { rememberingBlobs } from "../dist/tree/blob-cache.js";
import { gitTree } from "../dist/tree/git-tree.js";
import { memoryTree } from "../dist/tree/memory-tree.js";
import { mirrorRepository } from "../dist/tree/mirror.js";
import { writeCommit } from "../test/support/github/git.js";
import * as make from "./manifests.js";
import { median, repository, timed } from "./measure.js";

const [REPOSITORIES, AGENTS] = [40, 100];

/** Median milliseconds, linked and alone. They take turns. With `isDeployed`, the platform's Flux deploys each team. */
export function linkedPushes(scratch, runs, isDeployed) {
  const { directory, base } = repository(join(scratch, `team-${isDeployed}`), make.teamFiles(0, AGENTS), {
    "README.md": "Agents\n",
  });
  const linked = Array.from({ length: REPOSITORIES }, (_, index) =>
    index === 0
      ? { name: "acme/platform", tree: memoryTree(make.platformFiles(REPOSITORIES, AGENTS, isDeployed)) }
      : { name: `acme/team-${index}`, tree: memoryTree(make.teamFiles(index, AGENTS)) },
  );
  const pushers = [{ repository: "acme/team-0", linked }, {}].map((organisation) => {
    const cache = newCache();
    const open = (commit) =>
      rememberingBlobs(gitTree(mirrorRepository(join(directory, ".git")), commit), cache.blobs);
    const baseTree = open(base);
    return (head) => {
      let result;
      const milliseconds = timed(() => {
        result = review({ ...organisation, base: baseTree, head: open(head), now: new Date(), cache });
      });
      if (result.verdict !== "needs-approval" || result.changes.length !== 1)
        throw new Error(renderJson(result));
      return milliseconds;
    };
  });
  let head = base;
  const rounds = Array.from({ length: runs + 1 }, (_, push) => {
    head = writeCommit(directory, "pushes", head, make.teamAgentFile(0, 7, [`delete_item_${push}`]));
    return pushers.map((each) => each(head));
  });
  return [0, 1].map((side) => median(rounds.slice(1).map((round) => round[side])));
}
