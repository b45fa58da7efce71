import { appendFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { ApprovalStatus } from "../gate/approvals/status.js";
import { assess, type Assessment } from "../gate/assess.js";
import type { Gate } from "../gate/gate.js";
import { UnreadRepository } from "../gate/organisation/neighbours.js";
import { parsePolicyNames, policyNameFor } from "../gate/organisation/policy-names.js";
import { publishComment, publishCourtesies } from "../gate/publish.js";
import { engineInThisThread } from "../gate/review-mirror.js";
import { reviewPullRequest } from "../gate/review-pull-request.js";
import { statusOf } from "../github/client.js";
import { getPullRequest } from "../github/pulls.js";
import { connectWithToken, listTokenRepositories } from "../github/token.js";
import { memoize } from "../model/collections.js";
import { InputError } from "../model/errors.js";
import { textAt } from "../model/values.js";
import { renderJson } from "../report/json.js";
import { visible } from "../report/plain.js";
import { FetchError, Mirror } from "../tree/mirror.js";
import { makeScratch } from "../tree/scratch.js";
import { printReview, type OutputOptions } from "./output.js";

export interface PrOptions extends OutputOptions {
  readonly post?: boolean;
}

const EXIT_STATUS = { success: 0, failure: 1, cancelled: 2, action_required: 3 };
const ATTEMPTS = 3;

/** Only an App's token, such as that of GitHub Actions, can write a check run. A person's posts the comments alone. */
async function run(gate: Gate, number: number, post: boolean): Promise<Assessment> {
  if (!post || gate.api.appId === undefined) {
    const pull = await getPullRequest(gate.api, number);
    const assessment = await assess(gate, pull);
    if (post)
      await publishComment(gate, pull, assessment).then(() => publishCourtesies(gate, pull, assessment));
    return assessment;
  }
  for (let attempt = 0; attempt < ATTEMPTS; attempt += 1) {
    const result = await reviewPullRequest(gate, number);
    if (result.ending === "published") return result.assessment;
    if (result.ending !== "superseded")
      throw new InputError(
        result.ending === "closed"
          ? "The pull request is closed."
          : "The review failed, and its check says why.",
      );
  }
  throw new InputError("The pull request kept changing during the review.");
}

function approvalOf({
  passes,
  approvers,
  missing,
  lapsed,
  refused,
  override,
  heldBy,
}: ApprovalStatus): object {
  return {
    passes,
    approvers,
    missing: missing.map(({ count, from }) => ({ count, from })),
    lapsed: lapsed.map(({ person }) => person.login),
    refused: refused.map(({ login, why }) => ({ login, reason: why })),
    override: override ?? null,
    heldBy,
  };
}

function explained(error: unknown): unknown {
  // The log of a public repository's workflow is public. The report has the name and the cause where it may.
  if (error instanceof UnreadRepository)
    return new InputError(
      "The policy or a linked repository cannot be read. Check that GITHUB_TOKEN can read them.",
    );
  if (error instanceof FetchError)
    return new InputError(`The commits could not be fetched: ${error.message}`);
  const status = statusOf(error);
  return status === undefined
    ? error
    : new InputError(
        `GitHub answered ${status}: ${textAt(error, "message")}. Check the name, and what GITHUB_TOKEN may do.`,
      );
}

export async function prCommand(name: string, { post = false, format }: PrOptions): Promise<void> {
  const [, owner = "", repo = "", number] = /^([\w.-]+)\/([\w.-]+)#(\d+)$/.exec(name) ?? [];
  const { GITHUB_TOKEN: token, GITHUB_API_URL: baseUrl, GITHUB_STEP_SUMMARY: summaryFile } = process.env;
  if (!number) throw new InputError("Name the pull request as OWNER/REPO#NUMBER.");
  if (!token) throw new InputError("Set GITHUB_TOKEN to a token that can read the repository.");
  const policyName = policyNameFor(parsePolicyNames(process.env.POLICY_REPOSITORY), owner);
  const scratch = makeScratch();
  try {
    const { api, repositoryId } = await connectWithToken({ token, baseUrl, owner, repo });
    const gate: Gate = {
      api,
      repositoryId,
      neighbours:
        policyName === undefined
          ? undefined
          : {
              policyName,
              client: api.client,
              listNames: () => listTokenRepositories(api),
              mirrorOf: memoize((id) => new Mirror(join(scratch, `${id}.git`))),
              gitTokenOf: () => Promise.resolve(token),
            },
      mirror: new Mirror(join(scratch, "mirror.git")),
      gitToken: () => Promise.resolve(token),
      ...engineInThisThread(),
      now: Date.now,
      logError: (error) => {
        console.error(`warning: ${visible(textAt(explained(error), "message"))}`);
      },
    };
    const { outcome, judged } = await run(gate, Number(number), post);
    if (summaryFile) appendFileSync(summaryFile, outcome.summary);
    if (!judged) throw new InputError("The pull request has a merge conflict.");
    if (format === "markdown") process.stdout.write(outcome.summary);
    else if (format === "json")
      process.stdout.write(renderJson(judged.context.review, { approval: approvalOf(judged.status) }));
    else await printReview(judged.context.review, { format });
    if (format === "text") console.log(`On GitHub: ${outcome.title}`);
    process.exitCode = EXIT_STATUS[outcome.conclusion];
  } catch (error) {
    throw explained(error);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
