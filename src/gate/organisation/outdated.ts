import PQueue from "p-queue";
import { listChecks } from "../../github/checks.js";
import { listOpenPullRequests, type PullRequest } from "../../github/pulls.js";
import { checkName } from "../check-name.js";
import type { Gate } from "../gate.js";
import { withdraw } from "../withdraw.js";
import { basisOf, holdsIn, readBasis, removeExposedReports } from "./basis.js";
import type { Surroundings } from "./surroundings.js";

const AT_ONCE = 8;
const WHY = "The organisation's policy, or a repository that deploys together with this one, has changed.";

/** The open pull requests whose check may be wrong in these surroundings. Those that were green no longer are. */
export async function withdrawOutdated(gate: Gate, now: Surroundings): Promise<PullRequest[]> {
  async function isOutdated(pull: PullRequest): Promise<boolean> {
    const runs = await listChecks(gate.api, checkName(pull), pull.head);
    const [run] = runs;
    // Its review has yet to begin.
    if (!run) return false;
    const basis = readBasis(gate, run.text);
    if (basis && (await holdsIn(gate, basis, now))) return false;
    await withdraw(gate, pull, run, WHY);
    await removeExposedReports(gate, runs, basisOf(now));
    return true;
  }
  const inDoubt = (error: unknown): true => {
    gate.logError(error);
    return true;
  };
  const pulls = await listOpenPullRequests(gate.api);
  const outdated = await new PQueue({ concurrency: AT_ONCE }).addAll(
    pulls.map((pull) => () => isOutdated(pull).catch(inDoubt)),
  );
  return pulls.filter((_, index) => outdated[index]);
}
