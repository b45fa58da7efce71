import type { Context, Probot } from "probot";
import { COMMAND_PREFIX } from "../gate/commands.js";
import { pullNumberOf } from "../github/checks.js";
import { toPullRequest } from "../github/pulls.js";
import { valueAt } from "../model/values.js";
import type { Task } from "./jobs.js";
import type { Queue } from "./queue.js";

interface Delivery {
  readonly id: string;
  readonly payload: {
    readonly installation?: { readonly id: number };
    readonly repository: {
      readonly id: number;
      readonly name: string;
      readonly owner: { readonly login: string };
    };
  };
}

const REVIEWED_ACTIONS = new Set(["opened", "reopened", "synchronize", "ready_for_review", "stacked"]);

/** An event is a hint: it is queued and answered, with no call to GitHub. */
export function queueEvents(probot: Probot, queue: Queue): void {
  const add = async (
    { id, payload: { installation, repository } }: Delivery,
    task: Task | undefined,
  ): Promise<void> => {
    if (!task || !installation) return;
    const names = { owner: repository.owner.login, repo: repository.name };
    const source = { delivery: id, installationId: installation.id, repositoryId: repository.id, ...names };
    await queue.add({ source, task });
  };
  probot.on("pull_request", (event) => add(event, onPullRequest(event.payload)));
  probot.on("issue_comment.created", (event) => add(event, onComment(event.payload)));
  probot.on("check_run.rerequested", (event) => add(event, onCheckRun(event.payload)));
  probot.on("check_suite.rerequested", (event) =>
    add(event, { kind: "rerun-commit", head: event.payload.check_suite.head_sha }),
  );
}

function onPullRequest(payload: Context<"pull_request">["payload"]): Task | undefined {
  const retargeted = payload.action === "edited" && valueAt(payload, "changes", "base") !== undefined;
  if (!retargeted && !REVIEWED_ACTIONS.has(payload.action)) return undefined;
  const lastSeen = toPullRequest(payload.pull_request);
  return { kind: "review", number: lastSeen.number, lastSeen };
}

function onComment({
  issue,
  comment: { id, body, user },
}: Context<"issue_comment.created">["payload"]): Task | undefined {
  if (!issue.pull_request || !user || user.type === "Bot" || !body.includes(COMMAND_PREFIX)) return undefined;
  const comment = { body, login: user.login, byAuthor: user.id === valueAt(issue, "user", "id") };
  return { kind: "command", number: issue.number, commentId: id, comment };
}

function onCheckRun({ check_run: run }: Context<"check_run.rerequested">["payload"]): Task {
  const number = pullNumberOf(run.external_id);
  return number === undefined ? { kind: "rerun-commit", head: run.head_sha } : { kind: "review", number };
}
