import { rmSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { readCredentials, readEnterpriseUrl } from "../app/config.js";
import { auditRepository, type Findings, type Period } from "../gate/audit/audit-repository.js";
import type { Gate } from "../gate/gate.js";
import { UnreadRepository } from "../gate/organisation/neighbours.js";
import { parsePolicyNames, policyNameFor } from "../gate/organisation/policy-names.js";
import { engineInThisThread } from "../gate/review-mirror.js";
import { accessOpener, type Credentials } from "../github/audit-access.js";
import { statusOf } from "../github/client.js";
import { whyCallFailed } from "../github/quiet-client.js";
import { repositoryGap, type AuditGap, type AuditRow } from "../model/audit.js";
import { compareText, memoize, uniqueBy } from "../model/collections.js";
import { InputError } from "../model/errors.js";
import { code } from "../model/prose.js";
import { SystemError } from "../model/system-error.js";
import { textAt, valueAt } from "../model/values.js";
import { renderAudit, type AuditFormat } from "../report/audit.js";
import { visible } from "../report/plain.js";
import { FetchError, Mirror } from "../tree/mirror.js";
import { makeScratch } from "../tree/scratch.js";
import { CLEAR_LINE } from "./progress.js";

export interface AuditOptions {
  readonly since?: string;
  readonly until?: string;
  readonly format: AuditFormat;
}

const EXIT_INCOMPLETE = 1;
const DAY_MS = 86_400_000;
const SIGNALS = ["SIGINT", "SIGTERM"] as const;

function startOfDay(option: string, text: string): number {
  if (z.iso.date().safeParse(text).success) return Date.parse(text);
  throw new InputError(`${option} must be a day, as YYYY-MM-DD. It is taken in UTC.`);
}

function periodOf({ since, until }: AuditOptions): Period {
  const period = {
    since: since === undefined ? -Infinity : startOfDay("--since", since),
    until: until === undefined ? Infinity : startOfDay("--until", until) + DAY_MS - 1,
  };
  if (period.since > period.until) throw new InputError("--since is after --until.");
  return period;
}

function credentialsOf(env: NodeJS.ProcessEnv): Credentials {
  if (env.APP_ID?.trim()) return readCredentials(env);
  if (env.GITHUB_TOKEN) return { token: env.GITHUB_TOKEN };
  throw new InputError(
    "Set APP_ID and PRIVATE_KEY or PRIVATE_KEY_PATH, which can verify records, or GITHUB_TOKEN, which cannot.",
  );
}

/** Undefined for a fault of our own. */
function explained(error: unknown): string | undefined {
  if (error instanceof InputError || error instanceof SystemError) return error.message;
  if (error instanceof UnreadRepository) return `${error.message}.`;
  if (error instanceof FetchError) return `Its commits could not be fetched: ${code(error.message)}.`;
  const status = statusOf(error);
  if (status === undefined) return undefined;
  if (status === 404) return "It does not exist, or these credentials cannot read it.";
  return valueAt(error, "cause")
    ? `${whyCallFailed(error)}.`
    : `GitHub answered ${status}: ${code(textAt(error, "message"))}.`;
}

function showProgress(line: string): void {
  if (process.stderr.isTTY && process.env.TERM !== "dumb") process.stderr.write(CLEAR_LINE + line);
}

function warn(error: unknown): void {
  showProgress("");
  const message = explained(error);
  console.error(
    `warning: ${message === undefined ? String(error instanceof Error ? error.stack : error) : visible(message)}`,
  );
}

/** Checks the environment, and gives what audits one repository. */
function auditorOf(
  env: NodeJS.ProcessEnv,
  period: Period,
): (name: string, scratch: string, findings: Findings) => Promise<void> {
  const credentials = credentialsOf(env);
  const policyNames = parsePolicyNames(env.POLICY_REPOSITORY);
  const baseUrl =
    readEnterpriseUrl(env) ?? (env.GITHUB_API_URL?.trim() ? env.GITHUB_API_URL : "https://api.github.com");
  const open = accessOpener(credentials, baseUrl, (milliseconds) => {
    showProgress(`Waiting ${Math.ceil(milliseconds / 1000)} s for GitHub's rate limit`);
  });
  const engine = engineInThisThread();
  const mirrorAt = memoize((directory: string) => new Mirror(directory));
  return async (name, scratch, findings) => {
    const [askedOwner = "", askedRepo = ""] = name.split("/");
    const { client, login, token, listNames } = await open(askedOwner, askedRepo);
    const { data } = await client.rest.repos.get({ owner: askedOwner, repo: askedRepo });
    // It may have been renamed or transferred.
    const [owner, repo] = [data.owner.login, data.name];
    const policyName = policyNameFor(policyNames, owner);
    const mirrorOf = (id: number): Mirror => mirrorAt(join(scratch, `${id}.git`));
    const gate: Gate = {
      ...engine,
      api: { client, owner, repo, login },
      repositoryId: data.id,
      mirror: mirrorOf(data.id),
      gitToken: () => token(),
      neighbours:
        policyName === undefined
          ? undefined
          : { policyName, client, listNames, mirrorOf, gitTokenOf: () => token() },
      signingKey: "privateKey" in credentials ? credentials.privateKey : undefined,
      now: Date.now,
      logError: warn,
    };
    const repository = { defaultBranch: data.default_branch, url: data.html_url, cloneUrl: data.clone_url };
    await auditRepository(gate, repository, period, findings);
  };
}

export async function auditCommand(given: readonly string[], options: AuditOptions): Promise<void> {
  const wrong = given.find((name) => !/^[\w-]+\/(?!\.\.?$)[\w.-]+$/.test(name));
  if (wrong !== undefined) throw new InputError(`Name each repository as OWNER/NAME, not as ${code(wrong)}.`);
  const repositories = uniqueBy(given, (name) => name.toLowerCase());
  const audit = auditorOf(process.env, periodOf(options));
  const [rows, gaps]: [AuditRow[], AuditGap[]] = [[], []];
  const waiting = [...repositories];
  const addGap = (repository: string, reason: string): number => gaps.push(repositoryGap(repository, reason));
  const scratch = makeScratch();
  const finish = (then?: () => void): void => {
    for (const signal of SIGNALS) process.off(signal, interrupt);
    showProgress("");
    rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
    const { since = null, until = null, format } = options;
    const sorted = rows.toSorted((a, b) => compareText(a.time, b.time));
    process.exitCode = gaps.length > 0 ? EXIT_INCOMPLETE : 0;
    process.stdout.write(renderAudit({ repositories, since, until, rows: sorted, gaps }, format), then);
  };
  function interrupt(): void {
    for (const name of waiting.splice(0))
      addGap(name, "The audit was interrupted before the end of this repository.");
    finish(() => process.exit());
  }
  for (const signal of SIGNALS) process.on(signal, interrupt);
  for (const name of repositories) {
    showProgress(`${name}: reading its history`);
    const onProgress = (done: number, total: number): void => {
      showProgress(`${name}: ${done} of ${total} merges and pushes`);
    };
    await audit(name, scratch, { rows, gaps, onProgress }).catch((error: unknown) => {
      const reason = explained(error);
      if (reason === undefined) warn(error);
      addGap(
        name,
        `${reason ?? "kagent-review failed with an internal error."} Some or all of its rows are missing.`,
      );
    });
    // An interrupt has printed the audit already.
    if (waiting.shift() === undefined) return;
  }
  finish();
}
