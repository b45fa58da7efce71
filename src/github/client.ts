import type { Octokit } from "@octokit/rest";
import { textAt, valueAt } from "../model/values.js";

/** What Probot's client and @octokit/rest have in common. */
export interface Client {
  readonly rest: Pick<
    Octokit["rest"],
    "apps" | "checks" | "git" | "issues" | "pulls" | "reactions" | "repos" | "teams"
  >;
  readonly paginate: Octokit["paginate"];
  readonly graphql: Octokit["graphql"];
}

/** One repository, as one App sees it. */
export interface RepositoryApi {
  readonly client: Client;
  readonly owner: string;
  readonly repo: string;
  /** Undefined for a person's token. */
  readonly appId?: number;
  /** Whom our writes appear to come from. */
  readonly login: string;
  /** Others may write under that login too: a person, or any workflow with the same token. */
  readonly sharedLogin?: boolean;
}

export interface Person {
  /** A login can be renamed and taken by someone else, so people are compared by this. */
  readonly id: number;
  readonly login: string;
  readonly bot: boolean;
}

export function toPerson(user: unknown): Person | undefined {
  const id = Number(valueAt(user, "id"));
  return id ? { id, login: textAt(user, "login"), bot: textAt(user, "type") !== "User" } : undefined;
}

/** GitHub counts bytes, although its documentation says characters. It holds for checks and comments. */
export const MAX_BODY_BYTES = 65_535;

/** The HTTP status of a failed call. Octokit gives a network error 500. */
export function statusOf(error: unknown): number | undefined {
  const status = valueAt(error, "status");
  return typeof status === "number" ? status : undefined;
}
