import type { Octokit } from "@octokit/rest";
import { listAt, textAt, textsAt, valueAt } from "../model/values.js";
import { statusOf } from "./client.js";

export interface RequiredCheck {
  readonly name: string;
  /** The only App that may satisfy it. Undefined when anyone may. */
  readonly appId?: number;
  readonly by: "a ruleset" | "branch protection";
}

type Branch = Record<"owner" | "repo" | "branch", string>;

/** "Any source" is written as nothing, null or -1. */
const appIdOf = (value: unknown): number | undefined => (Number(value) > 0 ? Number(value) : undefined);

async function byRulesets(client: Octokit, branch: Branch): Promise<RequiredCheck[]> {
  try {
    const rules = await client.paginate(client.rest.repos.getBranchRules, { ...branch, per_page: 100 });
    return rules
      .flatMap((rule) => listAt(rule, "parameters", "required_status_checks"))
      .map((check) => ({
        name: textAt(check, "context"),
        appId: appIdOf(valueAt(check, "integration_id")),
        by: "a ruleset",
      }));
  } catch (error) {
    // An older Enterprise Server has no rulesets.
    if (statusOf(error) === 404) return [];
    throw error;
  }
}

/** The protection endpoint needs the administration permission. The branch's own summary does not. */
async function byProtection(client: Octokit, branch: Branch): Promise<RequiredCheck[]> {
  const { data } = await client.rest.repos.getBranch(branch);
  const required = valueAt(data, "protection", "required_status_checks");
  if (textAt(required, "enforcement_level") === "off") return [];
  const checks = valueAt(required, "checks")
    ? listAt(required, "checks")
    : textsAt(required, "contexts").map((context) => ({ context }));
  return checks.map((check) => ({
    name: textAt(check, "context"),
    appId: appIdOf(valueAt(check, "app_id")),
    by: "branch protection",
  }));
}

export async function requiredChecks(client: Octokit, branch: Branch): Promise<RequiredCheck[]> {
  return [...(await byRulesets(client, branch)), ...(await byProtection(client, branch))];
}
