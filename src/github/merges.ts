import { listAt, textAt, valueAt } from "../model/values.js";
import type { RepositoryApi } from "./client.js";
import { queryAllowingRefusals } from "./repositories.js";

// What GitHub knows of merged pull requests, asked of GraphQL for many at once.

export type Reader = Pick<RepositoryApi, "client" | "owner" | "repo">;

export interface MergedPull {
  readonly nodeId: string;
  readonly number: number;
  readonly base: string;
  readonly head: string;
  /** The merge commit, the squash commit or the last rebased one. */
  readonly commit: string;
  readonly mergedAt: number;
  readonly author: string;
  readonly mergedBy: string;
}

export interface Conversation {
  readonly comments: readonly { readonly login: string; readonly body: string; readonly createdAt: number }[];
  readonly reviews: readonly {
    readonly login: string;
    readonly state: string;
    readonly submittedAt: number;
  }[];
}

export interface PastRun {
  readonly summary: string;
  readonly conclusion: string | null;
  readonly startedAt?: number;
  readonly completedAt?: number;
}

/** The runs of one name on a pull request's head and on its merge commit, newest first. */
export type MergeRuns = Readonly<Record<"head" | "merge", readonly PastRun[]>>;

const COMMITS_AT_ONCE = 100;
/** GraphQL gives a query ten seconds, and comments are long. */
const PULLS_AT_ONCE = 50;
const PULL =
  "id number baseRefName headRefOid mergedAt mergeCommit { oid } author { login } mergedBy { login }";
const AUTHOR = "author { __typename login }";
const LISTS = { comments: `${AUTHOR} body createdAt`, reviews: `${AUTHOR} state submittedAt` };
type List = keyof typeof LISTS;

function batches<Item>(items: readonly Item[], size: number): Item[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, at) =>
    items.slice(at * size, (at + 1) * size),
  );
}

/** An answer that lacks what was asked for must not pass for an empty list. */
function required(data: unknown, what: string): unknown {
  if (data !== undefined) return data;
  throw Object.assign(new Error(`no access to ${what}`), {
    status: 403,
    request: { method: "POST", url: "/graphql" },
  });
}

function toMergedPull(node: unknown): MergedPull {
  return {
    nodeId: textAt(node, "id"),
    number: Number(textAt(node, "number")),
    base: textAt(node, "baseRefName"),
    head: textAt(node, "headRefOid"),
    commit: textAt(node, "mergeCommit", "oid"),
    mergedAt: Date.parse(textAt(node, "mergedAt")),
    author: textAt(node, "author", "login"),
    mergedBy: textAt(node, "mergedBy", "login"),
  };
}

/** By commit, the merged pull requests that brought it in. It can be empty for seconds after a merge. */
export async function mergedPullsOf(
  { client, owner, repo }: Reader,
  commits: readonly string[],
): Promise<Map<string, MergedPull[]>> {
  const pulls = new Map<string, MergedPull[]>();
  for (const batch of batches(commits, COMMITS_AT_ONCE)) {
    const declared = batch.map((_, at) => `$c${at}: GitObjectID!`).join(", ");
    const asked = batch.map((_, at) => `c${at}: object(oid: $c${at}) { ...pulls }`).join(" ");
    const data = await queryAllowingRefusals(
      client,
      `query MergedPulls($owner: String!, $repo: String!, ${declared}) { repository(owner: $owner, name: $repo) { ${asked} } }
      fragment pulls on Commit { associatedPullRequests(first: 10) { nodes { ${PULL} } } }`,
      { owner, repo, ...Object.fromEntries(batch.map((commit, at) => [`c${at}`, commit])) },
    );
    const repository = required(valueAt(data, "repository"), "the pull requests");
    batch.forEach((commit, at) => {
      const nodes = listAt(repository, `c${at}`, "associatedPullRequests", "nodes");
      pulls.set(commit, nodes.filter((node) => valueAt(node, "mergedAt")).map(toMergedPull));
    });
  }
  return pulls;
}

function pageOf(list: List, after = ""): string {
  return `${list}(first: 100${after}) { pageInfo { hasNextPage endCursor } nodes { ${LISTS[list]} } }`;
}

async function wholeList({ client }: Reader, id: string, list: List, pull: unknown): Promise<unknown[]> {
  const query = `query MoreOfPull($id: ID!, $after: String!) { node(id: $id) { ... on PullRequest { ${pageOf(list, ", after: $after")} } } }`;
  const all: unknown[] = [];
  let page = valueAt(pull, list);
  for (;;) {
    all.push(...listAt(required(page, `a pull request's ${list}`), "nodes"));
    if (valueAt(page, "pageInfo", "hasNextPage") !== true) return all;
    const after = textAt(page, "pageInfo", "endCursor");
    page = valueAt(await queryAllowingRefusals(client, query, { id, after }), "node", list);
  }
}

/** As REST writes it. */
function loginOf(node: unknown): string {
  return textAt(node, "author", "login") + (textAt(node, "author", "__typename") === "Bot" ? "[bot]" : "");
}

/** By number. */
export async function conversationsOf(
  reader: Reader,
  pulls: readonly MergedPull[],
): Promise<Map<number, Conversation>> {
  const query = `query Conversations($ids: [ID!]!) { nodes(ids: $ids) { ... on PullRequest { ${pageOf("comments")} ${pageOf("reviews")} } } }`;
  const conversations = new Map<number, Conversation>();
  for (const batch of batches(pulls, PULLS_AT_ONCE)) {
    const data = await queryAllowingRefusals(reader.client, query, {
      ids: batch.map(({ nodeId }) => nodeId),
    });
    for (const [at, { nodeId, number }] of batch.entries()) {
      const pull = valueAt(data, "nodes", at);
      conversations.set(number, {
        comments: (await wholeList(reader, nodeId, "comments", pull)).map((node) => ({
          login: loginOf(node),
          body: textAt(node, "body"),
          createdAt: Date.parse(textAt(node, "createdAt")),
        })),
        reviews: (await wholeList(reader, nodeId, "reviews", pull)).map((node) => ({
          login: loginOf(node),
          state: textAt(node, "state"),
          submittedAt: Date.parse(textAt(node, "submittedAt")),
        })),
      });
    }
  }
  return conversations;
}

function runsIn(commit: unknown): PastRun[] {
  return listAt(commit, "checkSuites", "nodes")
    .flatMap((suite) => listAt(suite, "checkRuns", "nodes"))
    .sort((a, b) => Number(textAt(b, "databaseId")) - Number(textAt(a, "databaseId")))
    .map((run) => ({
      summary: textAt(run, "summary"),
      conclusion: textAt(run, "conclusion").toLowerCase() || null,
      startedAt: Date.parse(textAt(run, "startedAt")) || undefined,
      completedAt: Date.parse(textAt(run, "completedAt")) || undefined,
    }));
}

/** By number. There are none if they may not be read. */
export async function pastRunsOf(
  { client }: Reader,
  pulls: readonly MergedPull[],
  name: string,
): Promise<Map<number, MergeRuns>> {
  const query = `query PastRuns($ids: [ID!]!, $name: String!) { nodes(ids: $ids) { ... on PullRequest { commits(last: 1) { nodes { commit { ...runs } } } mergeCommit { ...runs } } } }
  fragment runs on Commit { checkSuites(first: 30) { nodes { checkRuns(first: 50, filterBy: { checkName: $name, checkType: ALL }) { nodes { databaseId summary conclusion startedAt completedAt } } } } }`;
  const runs = new Map<number, MergeRuns>();
  for (const batch of batches(pulls, PULLS_AT_ONCE)) {
    const data = await queryAllowingRefusals(client, query, { ids: batch.map(({ nodeId }) => nodeId), name });
    batch.forEach(({ number }, at) =>
      runs.set(number, {
        head: runsIn(valueAt(data, "nodes", at, "commits", "nodes", 0, "commit")),
        merge: runsIn(valueAt(data, "nodes", at, "mergeCommit")),
      }),
    );
  }
  return runs;
}
