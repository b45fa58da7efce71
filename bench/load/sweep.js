import { setTimeout as sleep } from "node:timers/promises";
import { startAppProcess } from "../../test/support/github/app-process.js";
import { startGitHub } from "../../test/support/github/index.js";
import { Pull } from "../../test/support/github/pull.js";
import { Repository } from "../../test/support/github/repository.js";
import { agentFile, repositoryFiles } from "../manifests.js";

const [REPOSITORIES, ACTIVE, MOST_PASSES] = [2000, 10, 2];

/** One installation whose every pull request lacks its check. The active ones must not wait for the rest. */
export async function sweepPhase() {
  const github = await startGitHub();
  const source = github.createRepository(repositoryFiles(3), { installationId: null });
  const model = await source.openPull(agentFile(0, ["delete_contact"]));
  const tip = source.tip("main");
  const pulls = Array.from({ length: REPOSITORIES }, (_, index) => {
    const repository = new Repository(github, `acme/fleet-${index}`, 1, source.directory);
    Object.assign(repository, { tip: () => tip, pushedAt: "2025-01-01T00:00:00Z" });
    github.repositories.set(repository.fullName, repository);
    const { number, author, base, branch, head } = model;
    const pull = new Pull({ repository, source: repository, number, author, base, branch, head });
    repository.pulls.set(number, pull);
    return pull;
  });
  const active = pulls.filter((_, index) => (index + 1) % (REPOSITORIES / ACTIVE) === 0);
  for (const pull of active) await pull.emit("opened");

  // Passes are counted, so they can follow each other sooner than by default.
  const { child } = await startAppProcess(github, { SWEEP_SECONDS: "30" });
  try {
    const passes = () => github.calls.filter(({ route }) => route === "GET /app/installations").length;
    const right = () => active.filter(({ check }) => check?.conclusion === "action_required").length;
    const deadline = Date.now() + 300_000;
    while (right() < ACTIVE && passes() <= MOST_PASSES && Date.now() < deadline) await sleep(100);
    const met = right() === ACTIVE && passes() <= MOST_PASSES;
    console.log({ phase: "sweep", right: right(), passes: passes(), calls: github.calls.length, met });
    if (!met) process.exitCode = 1;
  } finally {
    child.kill("SIGKILL");
    await github.close().catch(() => {});
  }
}
