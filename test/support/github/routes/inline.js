import { demand, demandBytes, found } from "../refusal.js";

const MAX_BYTES = 65_536;
const pullOf = ({ repository, params }) => found(repository.pulls.get(Number(params.pull_number)));

const diffs = new Map();

/** As on GitHub, the diff starts at the merge base. */
function filesOf({ repository, base }, head) {
  const range = `${repository.tip(base)}...${head}`;
  if (!diffs.has(range)) diffs.set(range, diffOf(repository, range));
  return diffs.get(range);
}

function diffOf(repository, range) {
  const names = repository
    .git("diff", "--name-only", "--no-renames", "-z", range)
    .split("\0")
    .filter(Boolean);
  return names.map((filename) => ({
    filename,
    patch: /\n(@@ [^]*)/.exec(repository.git("diff", range, "--", `:(literal)${filename}`))?.[1],
  }));
}

function inOneHunk(files, { path, line, side = "RIGHT", start_line: start = line }) {
  const patch = files.find(({ filename }) => filename === path)?.patch ?? "";
  const header = side === "RIGHT" ? /^@@ \S+ \+(\d+)(?:,(\d+))?/gm : /^@@ -(\d+)(?:,(\d+))?/gm;
  return [...patch.matchAll(header)].some(
    ([, first, count = 1]) => start >= Number(first) && line < Number(first) + Number(count),
  );
}

function commentOf({ repository, params }) {
  const isIt = ({ id }) => id === Number(params.comment_id);
  const pull = found([...repository.pulls.values()].find(({ reviewComments }) => reviewComments.some(isIt)));
  return { pull, comment: pull.reviewComments.find(isIt) };
}

export const inlineRoutes = {
  "GET /repos/{owner}/{repo}/pulls/{pull_number}/files": {
    needs: "pull_requests:read",
    handle: (call) => filesOf(pullOf(call), pullOf(call).head),
  },
  "POST /repos/{owner}/{repo}/pulls/{pull_number}/reviews": {
    needs: "pull_requests:write",
    handle(call) {
      const [pull, { github }] = [pullOf(call), call];
      const { commit_id = pull.head, event, body, comments = [] } = call.body;
      demand(event === "COMMENT" && body, "the stand-in takes only a COMMENT review, which needs a body");
      const files = filesOf(pull, commit_id);
      for (const comment of comments) {
        demandBytes(comment.body, MAX_BYTES, "body");
        demand((comment.start_line ?? 0) < comment.line, "start_line must precede line");
        demand(inOneHunk(files, comment), "Line could not be resolved");
      }
      const user = github.user(github.loginOf(call.grant));
      const submitted_at = new Date().toISOString();
      const review = { id: github.nextId(), user, state: "COMMENTED", body, commit_id, submitted_at };
      pull.reviews.push(review);
      const common = { user, commit_id, pull_request_review_id: review.id };
      pull.reviewComments.push(
        ...comments.map((comment) => ({ id: github.nextId(), ...common, ...comment })),
      );
      return review;
    },
  },
  // Unlike GitHub's, a comment's lines do not follow later pushes.
  "GET /repos/{owner}/{repo}/pulls/{pull_number}/comments": {
    needs: "pull_requests:read",
    handle: (call) => pullOf(call).reviewComments,
  },
  "PATCH /repos/{owner}/{repo}/pulls/comments/{comment_id}": {
    needs: "pull_requests:write",
    handle(call) {
      demandBytes(call.body.body, MAX_BYTES, "body");
      return Object.assign(commentOf(call).comment, { body: call.body.body });
    },
  },
  "DELETE /repos/{owner}/{repo}/pulls/comments/{comment_id}": {
    needs: "pull_requests:write",
    status: 204,
    handle(call) {
      const { pull, comment } = commentOf(call);
      pull.reviewComments.splice(pull.reviewComments.indexOf(comment), 1);
    },
  },
};
