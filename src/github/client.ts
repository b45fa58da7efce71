import type { Octokit } from "@octokit/rest";
import { textAt, valueAt } from "../model/values.js";

/** What Probot's client and @octokit/rest have in common. */
export interface Client {
  readonly rest: Pick<
    Octokit["rest"],
    "apps" | "checks" | "git" | "issues" | "pulls" | "reactions" | "repos" | "teams"
  >;
  readonly paginate: Octokit["paginate"];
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

/** Anyone can copy our text, so only the author tells. A person who acts through the App has its id on their comments too. */
export function isOurs({ appId, login }: RepositoryApi, comment: object): boolean {
  if (appId === undefined) return textAt(comment, "user", "login") === login;
  return (
    valueAt(comment, "performed_via_github_app", "id") === appId && textAt(comment, "user", "type") === "Bot"
  );
}

/** GitHub counts bytes, although its documentation says characters. It holds for checks and comments. */
export const MAX_BODY_BYTES = 65_535;

const API_VERSION = "2022-11-28";
const TIMEOUT_MS = 30_000;

/** For Octokit's `request.fetch`: pins the API version, and gives each attempt a time limit of its own. */
export const githubFetch: typeof fetch = (url, init) => {
  const headers = new Headers(init?.headers);
  headers.set("x-github-api-version", API_VERSION);
  return fetch(url, { ...init, headers, signal: AbortSignal.timeout(TIMEOUT_MS) });
};

/** The HTTP status of a failed call. Octokit gives a network error 500. */
export function statusOf(error: unknown): number | undefined {
  const status = valueAt(error, "status");
  return typeof status === "number" ? status : undefined;
}
