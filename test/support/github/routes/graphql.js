import { demand } from "../refusal.js";

const QUERIES = {
  "{ viewer { login } }": ({ github, grant }) => ({ viewer: { login: github.loginOf(grant) } }),
  "query ($ids: [ID!]!) { nodes(ids: $ids) { ... on IssueComment { id lastEditedAt } } }"({ github, body }) {
    const { ids } = body.variables;
    demand(ids.length <= 100, "at most 100 node ids");
    const comments = [...github.repositories.values()].flatMap(({ pulls }) =>
      [...pulls.values()].flatMap((pull) => pull.comments),
    );
    return {
      nodes: ids.map((id) => {
        const comment = comments.find((each) => `IC_${each.id}` === id);
        return comment ? { id, lastEditedAt: github.lastEditOf(comment) } : null;
      }),
    };
  },
};

export const graphqlRoutes = {
  "POST /api/graphql": {
    needs: "token",
    handle(call) {
      const answer = QUERIES[call.body.query];
      if (!answer) throw new Error("the stand-in has no such query");
      return { data: answer(call) };
    },
  },
};
