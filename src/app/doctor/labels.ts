import type { Octokit } from "@octokit/rest";
import { howToCreate, RISK_LABELS } from "../../gate/risk-label.js";
import { statusOf } from "../../github/client.js";
import { textAt } from "../../model/values.js";
import { loadSettings } from "../../settings/load.js";
import { SETTINGS_PATH } from "../../settings/settings.js";
import { memoryTree } from "../../tree/memory-tree.js";
import { ok, warn, type Diagnosis } from "./diagnosis.js";
import type { RepositoryName } from "./required-check.js";

export const LABELS = "risk labels";

async function wantsLabels(client: Octokit, repository: RepositoryName): Promise<boolean> {
  try {
    const { data } = await client.rest.repos.getContent({ ...repository, path: SETTINGS_PATH });
    const text = Buffer.from(textAt(data, "content"), "base64").toString();
    return loadSettings(memoryTree({ [SETTINGS_PATH]: text })).settings.riskLabel;
  } catch (error) {
    if (statusOf(error) === 404) return false;
    throw error;
  }
}

/** Says nothing unless the settings on the default branch ask for labels. */
export async function examineLabels(client: Octokit, repository: RepositoryName): Promise<Diagnosis[]> {
  if (!(await wantsLabels(client, repository))) return [];
  const labels = await client.paginate(client.rest.issues.listLabelsForRepo, {
    ...repository,
    per_page: 100,
  });
  const missing = RISK_LABELS.filter((label) => !labels.some(({ name }) => name.toLowerCase() === label));
  return missing.length > 0
    ? [warn(LABELS, `the repository lacks ${missing.join(", ")}`, howToCreate(missing, repository))]
    : [ok(LABELS, "the repository has them all")];
}
