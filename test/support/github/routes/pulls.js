import { found } from "../refusal.js";

export const pullRoutes = {
  "GET /repos/{owner}/{repo}/pulls": {
    needs: "pull_requests:read",
    handle: ({ repository, query: { state = "open", base } }) =>
      [...repository.pulls.values()].filter(
        (pull) => ["all", pull.state].includes(state) && (!base || pull.base === base),
      ),
  },
  "GET /repos/{owner}/{repo}/pulls/{pull_number}": {
    needs: "pull_requests:read",
    handle: ({ repository, params }) => found(repository.pulls.get(Number(params.pull_number))),
  },
};
