import { rmSync } from "node:fs";
import { join } from "node:path";
import type { Octokit } from "@octokit/rest";
import { fetchTip, NOT_FOUND, type Neighbours } from "../../gate/organisation/neighbours.js";
import { findPolicy, namesMatching } from "../../gate/organisation/surroundings.js";
import { openOrganisation } from "../../gate/organisation/trees.js";
import { engineInThisThread } from "../../gate/review-mirror.js";
import type { MirrorCommit } from "../../gate/reviewer.js";
import { gitTokens } from "../../github/git-tokens.js";
import { listAllRepositories, nameOf } from "../../github/installations.js";
import { quietClient } from "../../github/quiet-client.js";
import { lookUpRepositories } from "../../github/repositories.js";
import { lazy, memoize, unique } from "../../model/collections.js";
import { InputError } from "../../model/errors.js";
import { count } from "../../model/prose.js";
import { soundConfigs } from "../../queries/settings.js";
import { newCache } from "../../review/cache.js";
import { matchesRepository } from "../../settings/load-policy.js";
import { memoryTree } from "../../tree/memory-tree.js";
import { Mirror } from "../../tree/mirror.js";
import { makeScratch } from "../../tree/scratch.js";
import type { Config } from "../config.js";
import { asking, fail, ok, warn, type Diagnosis } from "./diagnosis.js";

const LINKS = "linked repositories";
const UNTIL_THEN = "Until then, every check of its owner fails.";

function whyInvalid(name: string, at: MirrorCommit): string | undefined {
  const { policy } = openOrganisation({ repository: "", policy: { name, at }, linked: [] }, newCache());
  try {
    soundConfigs(memoryTree({}), { repository: "", policy }, new Date());
    return undefined;
  } catch (error) {
    if (error instanceof InputError) return error.message;
    throw error;
  }
}

async function examineLinks(
  { client, listNames }: Neighbours,
  patterns: readonly string[],
  { maxRepositoryMb }: Config,
): Promise<Diagnosis[]> {
  if (patterns.length === 0) return [];
  const installed = await listNames();
  const states = await lookUpRepositories(client, await namesMatching(patterns, listNames));
  const live = [...states].filter(([, state]) => !state?.archived);
  const install = "Install the App on it, or take it out of `together`.";
  const failures = live.flatMap(([name, state]) => {
    if (!state) return fail(LINKS, `${name} cannot be read: ${NOT_FOUND}`, install);
    if (!installed.includes(state.name)) return fail(LINKS, `the App is not installed on ${name}`, install);
    return state.megabytes > maxRepositoryMb
      ? fail(LINKS, `${name} is past the size limit of ${maxRepositoryMb} MB`, "Raise MAX_REPOSITORY_MB.")
      : [];
  });
  const idle = patterns
    .filter(
      (pattern) => pattern.includes("*") && !installed.some((name) => matchesRepository([pattern], name)),
    )
    .map((pattern) =>
      warn(
        LINKS,
        `${pattern} matches no repository`,
        "Correct it, or install the App on those that it means.",
      ),
    );
  return [
    ...(failures.length > 0 ? failures : [ok(LINKS, `${count(live.length, "link")} can be read`)]),
    ...idle,
  ];
}

async function examineWith(neighbours: Neighbours, config: Config): Promise<Diagnosis[]> {
  const { policyName } = neighbours;
  const topic = `policy ${policyName}`;
  const reader = { ...engineInThisThread(), neighbours, logError: () => undefined };
  const { state, error, together = [] } = await findPolicy(reader);
  if (error || !state?.commit) {
    const fix = `Put policy.yml on its default branch, and let the App and git reach it. ${UNTIL_THEN}`;
    return [fail(topic, `it cannot be read: ${error?.why ?? NOT_FOUND}`, fix)];
  }
  const invalid = whyInvalid(policyName, await fetchTip(neighbours, { ...state, commit: state.commit }));
  if (invalid) return [fail(topic, invalid, `Correct it in a pull request to ${policyName}. ${UNTIL_THEN}`)];
  return [
    ok(topic, `valid at ${state.commit.slice(0, 7)}`),
    ...(await asking(LINKS, () => examineLinks(neighbours, unique(together.flat()), config))),
  ];
}

/** Reads the policy as a review would. `app` is authenticated as the App itself. */
export function examinePolicy(app: Octokit, config: Config, policyName: string): Promise<Diagnosis[]> {
  const [owner = "", repo = ""] = policyName.split("/");
  const examine = async (): Promise<Diagnosis[]> => {
    const { id } = (await app.rest.apps.getRepoInstallation({ owner, repo })).data;
    const tokenFor = gitTokens(app);
    const client = quietClient({ baseUrl: config.baseUrl, auth: await tokenFor(id, "all") });
    const scratch = makeScratch();
    const neighbours: Neighbours = {
      policyName,
      client,
      listNames: lazy(async () => (await listAllRepositories(client)).map(nameOf)),
      mirrorOf: memoize((other) => new Mirror(join(scratch, `${other}.git`), config.maxRepositoryMb)),
      gitTokenOf: (other) => tokenFor(id, other),
    };
    return examineWith(neighbours, config).finally(() => {
      rmSync(scratch, { recursive: true, force: true });
    });
  };
  return asking(`policy ${policyName}`, examine, {
    404: `Check the name in POLICY_REPOSITORY, and install the App on that repository. ${UNTIL_THEN}`,
  });
}
