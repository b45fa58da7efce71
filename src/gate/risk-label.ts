import { statusOf, type RepositoryApi } from "../github/client.js";
import { addLabel, removeLabel } from "../github/labels.js";
import type { PullRequest } from "../github/pulls.js";
import type { Review } from "../model/review.js";
import { RISKS } from "../model/risk.js";

const PREFIX = "kagent-risk: ";
export const RISK_LABELS = RISKS.filter((risk) => risk !== "none").map((risk) => PREFIX + risk);

/** Creating a label needs write access to all issues, which is too much to ask for this. */
export function howToCreate(
  labels: readonly string[],
  { owner, repo }: Record<"owner" | "repo", string>,
): string {
  const commands = labels.map((label) => `gh label create "${label}" --repo ${owner}/${repo}`);
  return `kagent-review may not create labels. Run: ${commands.join("; ")}`;
}

export async function publishLabel(api: RepositoryApi, pull: PullRequest, review: Review): Promise<void> {
  if (!review.policy.riskLabel) return;
  const wanted = review.risk === "none" ? undefined : PREFIX + review.risk;
  // GitHub ignores case in a label's name.
  const present = pull.labels.filter((name) => name.toLowerCase().startsWith(PREFIX));
  const stale = present.filter((name) => name.toLowerCase() !== wanted);
  // First, so that a wrong label goes even if the right one cannot be added.
  for (const name of stale) await removeLabel(api, pull.number, name);
  if (!wanted || stale.length < present.length) return;
  await addLabel(api, pull.number, wanted).catch((error: unknown) => {
    if (statusOf(error) !== 403) throw error;
    throw new Error(
      `GitHub refused the label "${wanted}", as it does one that is missing. ${howToCreate([wanted], api)}`,
    );
  });
}
