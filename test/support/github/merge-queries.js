import { demand } from "./refusal.js";

// The GraphQL queries about merged pull requests, which are told apart by their names.

const PAGE = 100;
const actor = ({ login, type }) => ({ __typename: type, login: login.replace("[bot]", "") });
const idOf = (pull) => `PR_${pull.repository.id}_${pull.number}`;
const mayRead = (grant, repository) =>
  repository?.installationId === grant.installationId && grant.permissions.pull_requests !== undefined;

function pullsNamed({ github, grant }, ids) {
  demand(ids.length <= 100, "at most 100 node ids");
  return ids.map((id) => {
    const [, repositoryId, number] = id.split("_").map(Number);
    const repository = [...github.repositories.values()].find((each) => each.id === repositoryId);
    return mayRead(grant, repository) ? repository.pulls.get(number) : null;
  });
}

function page(items, after = 0) {
  const end = Number(after) + PAGE;
  return {
    pageInfo: { hasNextPage: end < items.length, endCursor: String(end) },
    nodes: items.slice(after, end),
  };
}

const conversation = ({ comments, reviews }, after) => ({
  comments: page(
    comments.map(({ user, body, created_at }) => ({ author: actor(user), body, createdAt: created_at })),
    after,
  ),
  reviews: page(
    reviews.map(({ user, state, submitted_at }) => ({
      author: actor(user),
      state,
      submittedAt: submitted_at,
    })),
    after,
  ),
});

function runsOn({ checkRuns }, commit, name) {
  const nodes = checkRuns
    .filter((run) => run.head_sha === commit && run.name === name)
    .map((run) => ({
      databaseId: run.id,
      summary: run.output.summary,
      conclusion: run.conclusion?.toUpperCase() ?? null,
      startedAt: run.started_at,
      completedAt: run.completed_at ?? null,
    }));
  return { checkSuites: { nodes: [{ checkRuns: { nodes } }] } };
}

const QUERIES = {
  MergedPulls({ github, grant }, { owner, repo, ...commits }) {
    const repository = github.repositories.get(`${owner}/${repo}`);
    if (!mayRead(grant, repository)) return { repository: null };
    // With `unlistedLooks`, GitHub has yet to tie the latest commits to their pull requests.
    const pulls = repository.unlistedLooks-- > 0 ? [] : [...repository.pulls.values()];
    const pullsOf = (commit) =>
      pulls
        .filter(({ merged }) => merged?.commits.includes(commit))
        .map((pull) => ({
          id: idOf(pull),
          number: pull.number,
          baseRefName: pull.base,
          headRefOid: pull.head,
          mergedAt: pull.merged.at,
          mergeCommit: { oid: pull.merged.commits.at(-1) },
          author: { login: pull.author },
          mergedBy: { login: pull.merged.by },
        }));
    const entries = Object.entries(commits).map(([alias, commit]) => [
      alias,
      { associatedPullRequests: { nodes: pullsOf(commit) } },
    ]);
    return { repository: Object.fromEntries(entries) };
  },
  Conversations: (call, { ids }) => ({
    nodes: pullsNamed(call, ids).map((pull) => pull && conversation(pull)),
  }),
  MoreOfPull: (call, { id, after }) => ({ node: conversation(pullsNamed(call, [id])[0], after) }),
  PastRuns: (call, { ids, name }) => ({
    nodes: pullsNamed(call, ids).map(({ repository, head, merged }) => ({
      commits: { nodes: [{ commit: runsOn(repository, head, name) }] },
      mergeCommit: runsOn(repository, merged.commits.at(-1), name),
    })),
  }),
};

/** Undefined for any other query. */
export function answerNamedQuery(call) {
  const { query, variables } = call.body;
  return QUERIES[/^query (\w+)\(/.exec(query)?.[1]]?.(call, variables);
}
