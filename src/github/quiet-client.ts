import { Octokit } from "@octokit/rest";
import { InputError } from "../model/errors.js";
import { textAt, valueAt } from "../model/values.js";
import { statusOf } from "./client.js";
import { githubFetch } from "./fetch.js";

const silent = (): void => undefined;

/** Octokit logs the URL of a failed call, which can hold a secret. */
export function quietClient(
  options: { baseUrl: string; auth?: unknown; authStrategy?: unknown },
  send: typeof fetch = githubFetch,
): Octokit {
  const log = { debug: silent, info: silent, warn: silent, error: silent };
  return new Octokit({ ...options, request: { fetch: send }, log });
}

/** Why a call failed, with nothing of the request in it. */
export function whyCallFailed(error: unknown): string {
  if (valueAt(error, "response")) return `GitHub answered ${statusOf(error) ?? 0}`;
  const cause = valueAt(error, "cause");
  if (cause instanceof InputError) return cause.message.replace(/\.$/, "");
  const code = textAt(cause, "cause", "code");
  return /CERT|SIGNATURE/.test(code)
    ? `GitHub's certificate is not trusted (${code}; name a private CA in NODE_EXTRA_CA_CERTS)`
    : "GitHub cannot be reached";
}
