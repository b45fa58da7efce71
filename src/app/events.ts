import { LRUCache } from "lru-cache";
import type { Context, Probot } from "probot";
import { COMMAND_PREFIX } from "../gate/commands.js";
import type { Landing } from "../gate/review-commit.js";
import { parseRunId } from "../github/run-id.js";
import { QUEUE_BRANCHES } from "../github/merge-queue.js";
import { toPullRequest } from "../github/pulls.js";
import { textAt, valueAt } from "../model/values.js";
import type { Task } from "./jobs.js";
import type { Queue } from "./queue.js";

interface Payload {
  readonly installation?: { readonly id: number };
  readonly sender?: { readonly id: number; readonly type: string };
  readonly repository?: {
    readonly id: number;
    readonly name: string;
    readonly owner: { readonly login: string } | null;
  };
}

const REVIEWED_ACTIONS = new Set(["opened", "reopened", "synchronize", "ready_for_review", "stacked"]);
const NO_COMMIT = /^0+$/;
/** Anyone can comment on, or review, a public pull request. */
const TALK = { most: 60, windowMs: 10 * 60_000 };

/** An event is a hint: it is queued and answered, with no call to GitHub. */
export function queueEvents(probot: Probot, queue: Pick<Queue, "add">, debounceMs: number): void {
  const add = async (
    { id, payload: { installation, repository } }: { id: string; payload: Payload },
    tasks: readonly Task[],
  ): Promise<void> => {
    if (!installation || !repository) return;
    const names = { owner: repository.owner?.login ?? "", repo: repository.name };
    const source = { delivery: id, installationId: installation.id, repositoryId: repository.id, ...names };
    for (const task of tasks)
      await queue.add({ source, task, delayMs: task.kind === "base-moved" ? debounceMs : undefined });
  };
  const talk = new LRUCache<string, number>({ max: 50_000, ttl: TALK.windowMs, noUpdateTTL: true });
  const fromPerson = ({ sender, repository }: Payload, tasks: Task[]): Task[] => {
    if (tasks.length === 0 || sender?.type === "Bot") return [];
    const key = `${repository?.id ?? 0}/${sender?.id ?? 0}`;
    talk.set(key, (talk.get(key) ?? 0) + 1);
    return (talk.get(key) ?? 0) > TALK.most ? [] : tasks;
  };
  probot.on("pull_request", (event) => add(event, onPullRequest(event.payload)));
  probot.on("pull_request_review", (event) => {
    const { action, review, pull_request: pull } = event.payload;
    const tasks: Task[] = [{ kind: "review", number: pull.number, quiet: true }];
    // GitHub's own dismissals, and other Apps', come from a bot.
    return add(
      event,
      action === "dismissed"
        ? tasks
        : fromPerson(event.payload, action === "submitted" && review.state !== "commented" ? tasks : []),
    );
  });
  probot.on("issue_comment", (event) => add(event, fromPerson(event.payload, onComment(event.payload))));
  probot.on(["check_run.rerequested", "check_run.requested_action"], (event) =>
    add(event, [onCheckRun(event.payload.check_run)]),
  );
  probot.on("check_suite.rerequested", (event) =>
    add(event, [{ kind: "rerun-commit", head: event.payload.check_suite.head_sha }]),
  );
  probot.on("merge_group.checks_requested", (event) => {
    const { merge_group: group, repository } = event.payload;
    return add(event, [
      { kind: "merge-group", landing: landingOf(repository, group.base_ref, group.head_sha) },
    ]);
  });
  probot.on("push", (event) => add(event, onPush(event.payload)));
}

function landingOf(repository: unknown, ref: string, head: string): Landing {
  const [defaultBranch, url, cloneUrl] = [
    textAt(repository, "default_branch"),
    textAt(repository, "html_url"),
    textAt(repository, "clone_url"),
  ];
  return { repository: { defaultBranch, url, cloneUrl }, target: ref.replace(/^refs\/heads\//, ""), head };
}

function onPullRequest(payload: Context<"pull_request">["payload"]): Task[] {
  const lastSeen = toPullRequest(payload.pull_request);
  // Another pull request may have shared its check, and been held back by it.
  if (payload.action === "closed") return [{ kind: "rerun-commit", head: lastSeen.head, quiet: true }];
  const retargeted = payload.action === "edited" && valueAt(payload, "changes", "base") !== undefined;
  return retargeted || REVIEWED_ACTIONS.has(payload.action)
    ? [{ kind: "review", number: lastSeen.number, lastSeen }]
    : [];
}

function onComment(payload: Context<"issue_comment">["payload"]): Task[] {
  const { action, issue, comment } = payload;
  const text = comment.body + textAt(payload, "changes", "body", "from");
  if (!issue.pull_request) return [];
  if (action === "created")
    return text.includes(COMMAND_PREFIX)
      ? [{ kind: "command", number: issue.number, commentId: comment.id }]
      : [];
  // An approval may have gone with it, or our record.
  return text.includes("kagent-review") ? [{ kind: "review", number: issue.number, quiet: true }] : [];
}

function onCheckRun({ external_id, head_sha }: { external_id: string | null; head_sha: string }): Task {
  const number = parseRunId(external_id).pullNumber;
  return number === undefined ? { kind: "rerun-commit", head: head_sha } : { kind: "review", number };
}

function onPush({ ref, before, after, repository }: Context<"push">["payload"]): Task[] {
  const landing = landingOf(repository, ref, after);
  if (
    !ref.startsWith("refs/heads/") ||
    NO_COMMIT.test(before) ||
    NO_COMMIT.test(after) ||
    landing.target.startsWith(QUEUE_BRANCHES)
  )
    return [];
  const moved: Task = { kind: "base-moved", branch: landing.target };
  return landing.target === landing.repository.defaultBranch
    ? [moved, { kind: "push", landing, before }]
    : [moved];
}
