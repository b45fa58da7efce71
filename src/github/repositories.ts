import { uniqueBy } from "../model/collections.js";
import { listAt, textAt, valueAt } from "../model/values.js";
import type { Client } from "./client.js";

export interface RepositoryState {
  readonly id: number;
  /** `OWNER/NAME` as it is now, whichever name it was asked for by. */
  readonly name: string;
  readonly url: string;
  /** `public`, `internal` or `private`. */
  readonly visibility: string;
  readonly archived: boolean;
  readonly megabytes: number;
  /** The tip of its default branch. Undefined while it is empty. */
  readonly commit?: string;
}

const AT_ONCE = 100;
const FIELDS =
  "databaseId nameWithOwner url visibility isArchived diskUsage defaultBranchRef { target { oid } }";
const REFUSALS = new Set(["NOT_FOUND", "FORBIDDEN"]);

function queryFor(names: readonly string[]): string {
  const declared = names.map((_, at) => `$owner${at}: String!, $name${at}: String!`);
  const asked = names.map(
    (_, at) => `r${at}: repository(owner: $owner${at}, name: $name${at}) { ${FIELDS} }`,
  );
  return `query (${declared.join(", ")}) { ${asked.join(" ")} }`;
}

/** GraphQL answers 200 with a list of errors. Their messages name repositories, so none is passed on. */
function withoutRefused(error: unknown): unknown {
  const errors = listAt(error, "errors");
  if (errors.length === 0) throw error;
  const fault = errors.find((each) => !REFUSALS.has(textAt(each, "type")));
  if (fault !== undefined)
    throw Object.assign(new Error(textAt(fault, "type") || "The query failed"), {
      status: 502,
      request: { method: "POST", url: "/graphql" },
    });
  const refused = errors.map((each) => [listAt(each, "path")[0], null] as const);
  return Object.assign({}, valueAt(error, "data"), Object.fromEntries(refused));
}

/** What the client may not see is null, from the top of the query down. */
export function queryAllowingRefusals(
  client: Pick<Client, "graphql">,
  query: string,
  variables: Readonly<Record<string, unknown>>,
): Promise<unknown> {
  return client.graphql(query, variables).catch(withoutRefused);
}

function toState(data: unknown): RepositoryState | undefined {
  const id = Number(textAt(data, "databaseId"));
  if (!id) return undefined;
  return {
    id,
    name: textAt(data, "nameWithOwner"),
    url: textAt(data, "url"),
    visibility: textAt(data, "visibility").toLowerCase(),
    archived: valueAt(data, "isArchived") === true,
    megabytes: Number(textAt(data, "diskUsage")) / 1024,
    commit: textAt(data, "defaultBranchRef", "target", "oid") || undefined,
  };
}

/** By name in lower case, with undefined for one that the client cannot see. REST would take two calls for each. */
export async function lookUpRepositories(
  client: Pick<Client, "graphql">,
  wanted: readonly string[],
): Promise<Map<string, RepositoryState | undefined>> {
  const all = uniqueBy(wanted, (name) => name.toLowerCase());
  const states = new Map<string, RepositoryState | undefined>();
  for (let start = 0; start < all.length; start += AT_ONCE) {
    const names = all.slice(start, start + AT_ONCE);
    const variables = names.flatMap((full, at) => {
      const [owner, name] = full.split("/");
      return [[`owner${at}`, owner] as const, [`name${at}`, name] as const];
    });
    const data = await queryAllowingRefusals(client, queryFor(names), Object.fromEntries(variables));
    names.forEach((name, at) => states.set(name.toLowerCase(), toState(valueAt(data, `r${at}`))));
  }
  return states;
}
