import { Octokit } from "@octokit/rest";
import { valueAt } from "../model/values.js";
import { statusOf } from "./client.js";
import { githubFetch } from "./fetch.js";

const silent = (): void => undefined;

/** Octokit logs the URL of a failed call, which can hold a secret. */
export function quietClient(options: { baseUrl: string; auth?: unknown; authStrategy?: unknown }): Octokit {
  const log = { debug: silent, info: silent, warn: silent, error: silent };
  return new Octokit({ ...options, request: { fetch: githubFetch }, log });
}

/** Why a call failed, with nothing of the request in it. */
export function whyCallFailed(error: unknown): string {
  return valueAt(error, "response") ? `GitHub answered ${statusOf(error) ?? 0}` : "GitHub cannot be reached";
}
