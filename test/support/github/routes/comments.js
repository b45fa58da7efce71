import { demandBytes, found } from "../refusal.js";

const MAX_BYTES = 65_536;
const pullOf = ({ repository, params }) => found(repository.pulls.get(Number(params.issue_number)));

export const commentRoutes = {
  "GET /repos/{owner}/{repo}/issues/{issue_number}/comments": {
    needs: "pull_requests:read",
    handle: (call) => pullOf(call).comments.map((comment) => ({ ...comment, node_id: `IC_${comment.id}` })),
  },
  "POST /repos/{owner}/{repo}/issues/{issue_number}/comments": {
    needs: "pull_requests:write",
    status: 201,
    handle({ github, grant, body: { body }, ...call }) {
      demandBytes(body, MAX_BYTES, "body");
      // `performed_via_github_app` is optional, so it is left out.
      return pullOf(call).addComment(github.loginOf(grant), body);
    },
  },
  "POST /repos/{owner}/{repo}/issues/comments/{comment_id}/reactions": {
    needs: "pull_requests:write",
    status: 201,
    handle({ repository, params, body }) {
      const comments = [...repository.pulls.values()].flatMap((pull) => pull.comments);
      found(comments.find(({ id }) => id === Number(params.comment_id))).reactions.push(body.content);
      return body;
    },
  },
  // As on GitHub, write permission is enough to edit anyone's comment.
  "PATCH /repos/{owner}/{repo}/issues/comments/{comment_id}": {
    needs: "pull_requests:write",
    handle({ repository, params, body: { body } }) {
      demandBytes(body, MAX_BYTES, "body");
      const comments = [...repository.pulls.values()].flatMap((pull) => pull.comments);
      return Object.assign(found(comments.find(({ id }) => id === Number(params.comment_id))), { body });
    },
  },
};
