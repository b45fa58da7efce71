import { found, Refusal } from "../refusal.js";

// Tests set `labels` on a repository: the names that exist there.

const pullOf = ({ repository, params }) => found(repository.pulls.get(Number(params.issue_number)));

function setLabels(pull, names) {
  pull.labels = [...new Set(names)];
  return pull.labels.map((name) => ({ name }));
}

export const labelRoutes = {
  "GET /repos/{owner}/{repo}/labels": {
    needs: "pull_requests:read",
    handle: ({ repository: { labels = [] } }) => labels.map((name) => ({ name })),
  },
  "POST /repos/{owner}/{repo}/issues/{issue_number}/labels": {
    needs: "pull_requests:write",
    handle(call) {
      const { repository, grant, body } = call;
      const unknown = body.labels.filter((name) => !repository.labels?.includes(name));
      if (unknown.length > 0 && grant.permissions.issues !== "write")
        throw new Refusal(403, "You do not have permission to create labels on this repository.");
      repository.labels = [...(repository.labels ?? []), ...unknown];
      return setLabels(pullOf(call), [...pullOf(call).labels, ...body.labels]);
    },
  },
  "DELETE /repos/{owner}/{repo}/issues/{issue_number}/labels/{name}": {
    needs: "pull_requests:write",
    handle(call) {
      const pull = pullOf(call);
      found(pull.labels.includes(call.params.name));
      return setLabels(
        pull,
        pull.labels.filter((name) => name !== call.params.name),
      );
    },
  },
};
