import { answerCommand } from "../gate/answer.js";
import type { Assessment } from "../gate/assess.js";
import type { Gate } from "../gate/gate.js";
import { reviewMergeGroup, reviewPush } from "../gate/review-commit.js";
import { reviewPullRequest } from "../gate/review-pull-request.js";
import { listOpenPullRequests, type PullRequest } from "../github/pulls.js";
import type { Task } from "./jobs.js";

export interface Done {
  readonly ending: string;
  readonly followers: readonly Task[];
}

async function reviewsOf(
  gate: Gate,
  wanted: (pull: PullRequest) => boolean,
  quiet: boolean | undefined,
): Promise<Done> {
  const pulls = (await listOpenPullRequests(gate.api)).filter(wanted);
  return {
    ending: "queued",
    followers: pulls.map((pull) => ({ kind: "review", number: pull.number, lastSeen: pull, quiet })),
  };
}

/** Pull requests with one head share a check, so when one passes the others must have their say. */
function twinReviews({ judged }: Assessment): Task[] {
  const twins = judged?.standing.passes ? judged.standing.twins : [];
  return twins.map((number) => ({ kind: "review", number, quiet: true }));
}

export async function runTask(gate: Gate, task: Task): Promise<Done> {
  switch (task.kind) {
    case "review": {
      const result = await reviewPullRequest(gate, task.number, task);
      const followers = result.ending === "published" ? twinReviews(result.assessment) : [];
      return { ending: result.ending, followers: result.ending === "superseded" ? [task] : followers };
    }
    case "command": {
      const review = await answerCommand(gate, task.number, task.commentId);
      return {
        ending: "answered",
        followers: review ? [{ kind: "review", number: task.number, quiet: review === "quiet" }] : [],
      };
    }
    case "rerun-commit":
      return reviewsOf(gate, ({ head }) => head === task.head, task.quiet);
    case "base-moved":
      return reviewsOf(gate, ({ target }) => target === task.branch, true);
    case "merge-group":
      await reviewMergeGroup(gate, task.landing, task.quiet);
      return { ending: "published", followers: [] };
    case "push":
      await reviewPush(gate, task.landing, task.before);
      return { ending: "published", followers: [] };
  }
}
