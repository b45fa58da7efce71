import { answerNamedQuery } from "../merge-queries.js";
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

const LOOK_UP =
  /(\w+): repository\(owner: \$(\w+), name: \$(\w+)\) \{ databaseId nameWithOwner url visibility isArchived diskUsage defaultBranchRef \{ target \{ oid \} \} \}/g;

/** Any token sees a public repository. One that it cannot see is null, with an error beside the data. */
function lookUp({ github, grant, body: { query, variables } }) {
  const [data, errors] = [{}, []];
  for (const [, alias, owner, name] of query.matchAll(LOOK_UP)) {
    const wanted = `${variables[owner]}/${variables[name]}`;
    const found = [...github.repositories.values()].find(
      ({ fullName }) => fullName.toLowerCase() === wanted.toLowerCase(),
    );
    const isGranted =
      found?.installationId === grant.installationId && (grant.repositoryIds?.includes(found.id) ?? true);
    if (!isGranted && found?.visibility !== "public") {
      data[alias] = null;
      errors.push({
        type: "NOT_FOUND",
        path: [alias],
        message: `Could not resolve to a Repository with the name '${wanted}'.`,
      });
      continue;
    }
    const oid = found.tip(found.defaultBranch);
    data[alias] = {
      databaseId: found.id,
      nameWithOwner: found.fullName,
      url: found.toJSON().html_url,
      visibility: found.visibility.toUpperCase(),
      isArchived: found.archived,
      diskUsage: found.kilobytes,
      defaultBranchRef: oid ? { target: { oid } } : null,
    };
  }
  return { data, ...(errors.length > 0 && { errors }) };
}

export const graphqlRoutes = {
  "POST /api/graphql": {
    needs: "token",
    handle(call) {
      if (call.body.query.match(LOOK_UP)) return lookUp(call);
      const data = answerNamedQuery(call);
      if (data) return { data };
      const answer = QUERIES[call.body.query];
      if (!answer) throw new Error("the stand-in has no such query");
      return { data: answer(call) };
    },
  },
};
