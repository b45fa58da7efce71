import { Octokit } from "@octokit/rest";
import { onTestFinished } from "vitest";
import { githubFetch } from "../../../src/github/fetch.js";
import type { Change, Review } from "../../../src/model/review.js";
import { startGitHub } from "./index.js";
import { withoutWaits } from "./timeless.js";

const ignore = () => {};

/** A repository on a stand-in that lasts for one test, and @octokit/rest pointed at it. */
export async function standIn(files = { "README.md": "Agents\n" } as Record<string, string>) {
  withoutWaits();
  const github = await startGitHub();
  onTestFinished(() => github.close());
  const repository = github.createRepository(files);
  const log = { debug: ignore, info: ignore, warn: ignore, error: ignore };
  const client = new Octokit({
    baseUrl: github.apiUrl,
    auth: github.token(),
    request: { fetch: githubFetch },
    log,
  });
  const api = {
    client,
    owner: repository.owner,
    repo: repository.name,
    appId: github.app.id,
    login: `${github.app.slug}[bot]`,
  };
  return { github, repository, api };
}

export const NO_NEWS: Review = {
  verdict: "pass",
  risk: "none",
  digest: null,
  changes: [],
  findings: [],
  agents: [],
  approvals: [],
  policy: { enforce: true, selfApproval: false, override: true, riskLabel: false },
};

export function riskyChange(fields: Partial<Change> = {}): Change {
  return {
    kind: "tool-added",
    subject: "Agent/agents/helper",
    item: "delete_page",
    direction: "wider",
    risk: "high",
    rules: ["tool-added"],
    via: [],
    affects: [],
    environments: ["default"],
    summary: "`helper` can now call `delete_page`.",
    location: { path: "agent.yaml", line: 1, side: "head" },
    what: "`delete_page`",
    before: "",
    after: "runs unasked",
    needsApproval: true,
    fingerprints: ["0123456789abcdef0123"],
    ...fields,
  };
}

export function riskyReview(changes = [riskyChange()]): Review {
  const digest = "0123456789abcdef0123";
  const approvals = [{ count: 1, from: [], fingerprints: [digest] }];
  return { ...NO_NEWS, verdict: "needs-approval", risk: "high", digest, changes, approvals };
}
