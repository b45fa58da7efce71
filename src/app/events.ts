import { LRUCache } from "lru-cache";
import type { Context, Probot } from "probot";
import { COMMAND_PREFIX } from "../gate/commands.js";
import type { Landing } from "../gate/review-commit.js";
import { toFormerReport } from "../gate/current-report.js";
import { policyNameFor } from "../gate/organisation/policy-names.js";
import { parseRunId } from "../github/run-id.js";
import { QUEUE_BRANCHES } from "../github/merge-queue.js";
import { toPullRequest } from "../github/pulls.js";
import { textAt, valueAt } from "../model/values.js";
import type { Config } from "./config.js";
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

/** How long an event waits that is past that limit, and must still be heard. */
const TALK_DELAY_MS = 30_000;

interface Event {
  readonly id: string;
  readonly payload: Payload;
}

/** An event is a hint: it is queued and answered, with no call to GitHub. */
export function queueEvents(
  probot: Probot,
  queue: Pick<Queue, "add">,
  { debounceMs, policyNames }: Pick<Config, "debounceMs" | "policyNames">,
): void {
  const add = async (
    { id, payload: { installation, repository } }: Event,
    tasks: readonly Task[],
    delayMs?: number,
  ): Promise<void> => {
    if (!installation || !repository) return;
    const names = { owner: repository.owner?.login ?? "", repo: repository.name };
    const source = { delivery: id, installationId: installation.id, repositoryId: repository.id, ...names };
    for (const task of tasks) await queue.add({ source, task, delayMs });
  };
  const talk = new LRUCache<string, number>({ max: 50_000, ttl: TALK.windowMs, noUpdateTTL: true });
  const talksTooMuch = ({ sender, repository }: Payload): boolean => {
    const key = `${repository?.id ?? 0}/${sender?.id ?? 0}`;
    talk.set(key, (talk.get(key) ?? 0) + 1);
    return (talk.get(key) ?? 0) > TALK.most;
  };
  const addFromPerson = async (event: Event, task: Task): Promise<void> => {
    if (event.payload.sender?.type !== "Bot" && !talksTooMuch(event.payload)) await add(event, [task]);
  };
  /** What may take an approval away is never dropped, whoever sends it. */
  const addRetraction = (event: Event, task: Task): Promise<void> =>
    add(event, [task], talksTooMuch(event.payload) ? TALK_DELAY_MS : undefined);

  probot.on("pull_request", (event) => add(event, onPullRequest(event.payload)));
  probot.on("pull_request_review", async (event) => {
    const { action, review, pull_request: pull } = event.payload;
    const task = { kind: "review", number: pull.number, lastSeen: toPullRequest(pull), quiet: true } as const;
    if (action === "dismissed") await add(event, [{ ...task, outdates: "success" }]);
    if (action !== "submitted") return;
    if (review.state === "approved") await addFromPerson(event, { ...task, outdates: "action_required" });
    if (review.state === "changes_requested") await addRetraction(event, task);
  });
  probot.on("issue_comment.created", async (event) => {
    const { issue, comment } = event.payload;
    if (issue.pull_request && comment.body.includes(COMMAND_PREFIX))
      await addFromPerson(event, { kind: "command", number: issue.number, commentId: comment.id });
  });
  probot.on(["issue_comment.edited", "issue_comment.deleted"], async (event) => {
    const task = onCommentChanged(event.payload);
    if (task) await addRetraction(event, task);
  });
  probot.on(["check_run.rerequested", "check_run.requested_action"], (event) => {
    const { external_id, head_sha: head, name } = event.payload.check_run;
    const number = parseRunId(external_id).pullNumber;
    const repository = repositoryOf(event.payload.repository);
    return add(event, [
      number === undefined ? { kind: "rerun-checks", head, repository, name } : { kind: "review", number },
    ]);
  });
  probot.on("check_suite.rerequested", (event) => {
    const { check_suite: suite, repository } = event.payload;
    return add(event, [{ kind: "rerun-checks", head: suite.head_sha, repository: repositoryOf(repository) }]);
  });
  probot.on("repository.edited", (event) => {
    // The check has another name now for pull requests against either branch.
    const { changes, repository } = event.payload;
    const branches = changes.default_branch ? [repository.default_branch, changes.default_branch.from] : [];
    return add(
      event,
      branches.map((branch) => ({ kind: "base-moved", branch })),
      debounceMs,
    );
  });
  probot.on("merge_group.checks_requested", (event) => {
    const { merge_group: group, repository } = event.payload;
    return add(event, [
      { kind: "merge-group", landing: landingOf(repository, group.base_ref, group.head_sha) },
    ]);
  });
  probot.on("push", (event) => add(event, onPush(event.payload)));

  const addUnderPolicy = (event: Event, task: Task): Promise<void> =>
    add(event, policyNameFor(policyNames, event.payload.repository?.owner?.login ?? "") ? [task] : []);
  probot.on("push", async (event) => {
    const { ref, before, repository } = event.payload;
    if (ref === `refs/heads/${repository.default_branch}`)
      await addUnderPolicy(event, { kind: "neighbour-moved", before });
  });
  probot.on("repository", async (event) => {
    const { payload } = event;
    if (payload.action !== "edited" || payload.changes.default_branch)
      await addUnderPolicy(event, { kind: "neighbour-moved" });
  });
}

function repositoryOf(repository: unknown): Landing["repository"] {
  return {
    defaultBranch: textAt(repository, "default_branch"),
    url: textAt(repository, "html_url"),
    cloneUrl: textAt(repository, "clone_url"),
    megabytes: Number(textAt(repository, "size")) / 1024,
  };
}

function landingOf(repository: unknown, ref: string, head: string): Landing {
  return { repository: repositoryOf(repository), target: ref.replace(/^refs\/heads\//, ""), head };
}

function onPullRequest(payload: Context<"pull_request">["payload"]): Task[] {
  const lastSeen = toPullRequest(payload.pull_request);
  if (payload.action === "closed") {
    const final: Task[] = lastSeen.merged ? [{ kind: "review", number: lastSeen.number, quiet: true }] : [];
    // Another pull request may have shared its check, and been held back by it.
    return [...final, { kind: "rerun-commit", head: lastSeen.head, quiet: true }];
  }
  const retargeted = payload.action === "edited" && valueAt(payload, "changes", "base") !== undefined;
  return retargeted || REVIEWED_ACTIONS.has(payload.action)
    ? [{ kind: "review", number: lastSeen.number, lastSeen }]
    : [];
}

/** An approval may have gone with the comment, or it may be our report. */
function onCommentChanged(payload: Context<"issue_comment">["payload"]): Task | undefined {
  const { action, issue, comment, sender } = payload;
  const former = action === "deleted" ? comment.body : textAt(payload, "changes", "body", "from");
  const isBots = comment.user?.type === "Bot";
  const isOwnEdit = isBots && sender.id === comment.user?.id;
  if (!issue.pull_request || isOwnEdit || !(comment.body + former).includes("kagent-review"))
    return undefined;
  const formerReport = isBots ? toFormerReport(comment.id, former) : undefined;
  // Not quiet, so that no later hint takes the place of the only copy of the record.
  return { kind: "review", number: issue.number, formerReport, quiet: !formerReport };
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
  const moved: Task = { kind: "withdraw", landing, before };
  return landing.target === landing.repository.defaultBranch
    ? [moved, { kind: "push", landing, before }]
    : [moved];
}
