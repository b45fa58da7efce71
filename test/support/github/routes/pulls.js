import { demand, found } from "../refusal.js";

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
      const { reviewers = [], team_reviewers: teams = [] } = call.body;
      const { roles, teamsWithoutAccess = [] } = call.repository;
      demand(reviewers.length <= 15, "at most 15 reviewers");
      demand(
        reviewers.every((login) => roles.has(login)) &&
          !teams.some((team) => teamsWithoutAccess.includes(team)),
        "Reviews may only be requested from collaborators",
      );
      pullOf(call).requested.push(...reviewers, ...teams);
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
