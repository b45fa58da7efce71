import type { Octokit } from "@octokit/rest";
import { requiredChecks } from "../../github/required-checks.js";
import { fail, ok, type Diagnosis } from "./diagnosis.js";

export const REQUIRED_CHECK = "required check";
const NAME = "kagent-review";
const PIN = "In the repository's ruleset or branch protection, choose this App as the check's source.";

export type RepositoryName = Record<"owner" | "repo", string>;

export async function examineRequiredCheck(
  client: Octokit,
  repository: RepositoryName,
  appId: number,
): Promise<Diagnosis> {
  const branch = (await client.rest.repos.get(repository)).data.default_branch;
  const all = await requiredChecks(client, { ...repository, branch });
  const checks = all.filter(({ name }) => name === NAME);
  const foreign = checks.find((check) => check.appId !== undefined && check.appId !== appId);
  if (foreign)
    return fail(REQUIRED_CHECK, `${foreign.by} expects ${NAME} on ${branch} from another App`, PIN);
  // Every requirement must be met, so one that is pinned is enough.
  const pinned = checks.find((check) => check.appId === appId);
  if (pinned) return ok(REQUIRED_CHECK, `${pinned.by} requires ${NAME} on ${branch}, from this App`);
  if (checks.length > 0) {
    const found = `${NAME} on ${branch} may come from any source, so anyone with write access can forge a pass`;
    return fail(REQUIRED_CHECK, found, PIN);
  }
  return fail(
    REQUIRED_CHECK,
    `${NAME} is not required on ${branch}, so it blocks no merge`,
    `In a ruleset or branch protection, require the status check ${NAME}, with this App as its source.`,
  );
}
