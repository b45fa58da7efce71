import { found } from "../refusal.js";

const pullOf = ({ repository, params }) => found(repository.pulls.get(Number(params.issue_number)));

function setLabels(pull, names) {
  pull.labels = [...new Set(names)];
  return pull.labels.map((name) => ({ name }));
}

export const labelRoutes = {
  "POST /repos/{owner}/{repo}/issues/{issue_number}/labels": {
    needs: "pull_requests:write",
    handle: (call) => setLabels(pullOf(call), [...pullOf(call).labels, ...call.body.labels]),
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
