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
import { repository, timed } from "./measure.js";

const [REPOSITORIES, AGENTS] = [40, 100];

/** Gives a function that makes one more push to a team's repository, and times its review. */
function pusher(directory, files, organisation) {
  const { base } = repository(directory, files, { "README.md": "Agents\n" });
  const cache = newCache();
  const open = (commit) =>
    rememberingBlobs(gitTree(mirrorRepository(join(directory, ".git")), commit), cache.blobs);
  const baseTree = open(base);
  let head = base;
  return (push) => {
    head = writeCommit(directory, "pushes", head, make.teamAgentFile(0, 7, [`delete_item_${push}`]));
    let result;
    const milliseconds = timed(() => {
      result = review({ ...organisation, base: baseTree, head: open(head), now: new Date(), cache });
    });
    if (result.verdict !== "needs-approval" || result.changes.length !== 1)
      throw new Error(renderJson(result));
    return milliseconds;
  };
}

/** Milliseconds of each push, linked and alone. They take turns. With `isDeployed`, the platform's Flux deploys each team. */
export function linkedPushes(scratch, runs, isDeployed) {
  const files = make.teamFiles(0, AGENTS);
  const linked = Array.from({ length: REPOSITORIES }, (_, index) =>
    index === 0
      ? { name: "acme/platform", tree: memoryTree(make.platformFiles(REPOSITORIES, AGENTS, isDeployed)) }
      : { name: `acme/team-${index}`, tree: memoryTree(make.teamFiles(index, AGENTS)) },
  );
  // Alone it has the platform's server itself, since references that resolve to nothing would slow it down.
  const whole = { ...files, ...make.sharedServerFile("http://search.shared.svc/mcp") };
  const pushers = [
    pusher(join(scratch, `team-${isDeployed}`), files, { repository: "acme/team-0", linked }),
    pusher(join(scratch, `alone-${isDeployed}`), whole, {}),
  ];
  const rounds = Array.from({ length: runs + 1 }, (_, push) => pushers.map((each) => each(push)));
  return [0, 1].map((side) => rounds.slice(1).map((round) => round[side]));
}
