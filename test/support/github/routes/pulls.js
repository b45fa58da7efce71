import { found } from "../refusal.js";

const pullOf = ({ repository, params }) => found(repository.pulls.get(Number(params.pull_number)));

export const pullRoutes = {
  "GET /repos/{owner}/{repo}/pulls/{pull_number}/reviews": {
    needs: "pull_requests:read",
    handle: (call) => pullOf(call).reviews,
  },
  "GET /repos/{owner}/{repo}/pulls/{pull_number}/commits": {
    needs: "pull_requests:read",
    handle: (call) =>
      [pullOf(call).author, ...pullOf(call).committers]
        .slice(0, 250)
        .map((login) => ({ author: null, committer: call.github.user(login) })),
  },
  "POST /repos/{owner}/{repo}/pulls/{pull_number}/requested_reviewers": {
    needs: "pull_requests:write",
    status: 201,
    handle(call) {
      pullOf(call).requested.push(...call.body.reviewers, ...call.body.team_reviewers);
      return pullOf(call);
    },
  },
  "GET /repos/{owner}/{repo}/pulls": {
    needs: "pull_requests:read",
    handle: ({ repository, query: { state = "open", base } }) =>
      [...repository.pulls.values()].filter(
        (pull) => ["all", pull.state].includes(state) && (!base || pull.base === base),
      ),
  },
  "GET /repos/{owner}/{repo}/pulls/{pull_number}": {
    needs: "pull_requests:read",
    handle: pullOf,
  },
};
