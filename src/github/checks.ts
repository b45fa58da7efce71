import { randomUUID } from "node:crypto";
import type { RepositoryApi } from "./client.js";
import { formatRunId } from "./run-id.js";
import { writeOnce } from "./write-once.js";

/** `neutral` and `skipped` are left out on purpose: they satisfy a required check. */
export type Conclusion = "success" | "action_required" | "failure" | "cancelled";

export interface Annotation {
  readonly path: string;
  /** In the head commit. */
  readonly line: number;
  readonly level: "notice" | "warning" | "failure";
  readonly title: string;
  readonly message: string;
}

export interface CheckResult {
  readonly conclusion: Conclusion;
  readonly title: string;
  /** Markdown of at most `MAX_BODY_BYTES`. */
  readonly summary: string;
  /** Goes under the summary, with the same limit. */
  readonly text?: string;
  /** At most `MAX_ANNOTATIONS`. */
  readonly annotations: readonly Annotation[];
  /** A formatted `RunId`. */
  readonly externalId?: string;
}

export interface NewCheck {
  readonly name: string;
  readonly head: string;
  /** Undefined for a merge group or a push. */
  readonly pullNumber?: number;
  /** For a push: the commit that the branch was at. */
  readonly before?: string;
  readonly detailsUrl: string;
  /** Shown until it is finished. */
  readonly output?: { readonly title: string; readonly summary: string };
}

/** What one request can carry. */
export const MAX_ANNOTATIONS = 50;
const MAX_TITLE_BYTES = 255;
const MAX_MESSAGE_BYTES = 64_000;

/** Always a new run, because a completed one cannot be reopened. Gives its id. */
export function startCheck({ client, owner, repo, appId }: RepositoryApi, check: NewCheck): Promise<number> {
  const externalId = formatRunId({ pullNumber: check.pullNumber, before: check.before, about: randomUUID() });
  const run = {
    name: check.name,
    head_sha: check.head,
    external_id: externalId,
    details_url: check.detailsUrl,
    output: check.output,
  };
  const ours = {
    ref: check.head,
    check_name: check.name,
    app_id: appId,
    filter: "all",
    per_page: 100,
  } as const;
  return writeOnce(
    async (request) =>
      (await client.rest.checks.create({ owner, repo, ...run, status: "in_progress", request })).data.id,
    async () => {
      const runs = await client.paginate(client.rest.checks.listForRef, { owner, repo, ...ours });
      return runs.find(({ external_id }) => external_id === externalId)?.id;
    },
  );
}

export interface CheckRun {
  readonly id: number;
  readonly name: string;
  readonly externalId: string;
  readonly title: string;
  readonly summary: string;
  readonly text: string;
  readonly conclusion: string | null;
  readonly startedAt?: number;
  readonly completedAt?: number;
}

/** Our runs on a commit, of one name or of all, newest first. */
export async function listChecks(
  { client, owner, repo, appId }: RepositoryApi,
  name: string | undefined,
  head: string,
): Promise<CheckRun[]> {
  const { data } = await client.rest.checks.listForRef({
    owner,
    repo,
    ref: head,
    check_name: name,
    app_id: appId,
    filter: "all",
    per_page: 100,
  });
  return data.check_runs
    .map(({ id, name, external_id, output, conclusion, started_at, completed_at }) => ({
      id,
      name,
      title: output.title ?? "",
      summary: output.summary ?? "",
      text: output.text ?? "",
      externalId: external_id ?? "",
      conclusion,
      startedAt: started_at ? Date.parse(started_at) : undefined,
      completedAt: completed_at ? Date.parse(completed_at) : undefined,
    }))
    .sort((a, b) => b.id - a.id);
}

export async function finishCheck(
  { client, owner, repo }: RepositoryApi,
  id: number,
  result: CheckResult,
): Promise<void> {
  const run = { owner, repo, check_run_id: id };
  const output = {
    title: clip(result.title, MAX_TITLE_BYTES),
    summary: result.summary,
    text: result.text,
    annotations: result.annotations.map(({ path, line, level, title, message }) => ({
      path,
      start_line: line,
      end_line: line,
      annotation_level: level,
      title: clip(title, MAX_TITLE_BYTES),
      message: clip(message, MAX_MESSAGE_BYTES),
    })),
  };
  const { conclusion } = result;
  const actions = [{ label: "Re-run", description: "Review this commit again", identifier: "rerun" }];
  // An update appends its annotations, so it is no safer to repeat than a create.
  await writeOnce(
    async (request) =>
      (
        await client.rest.checks.update({
          ...run,
          status: "completed",
          conclusion,
          output,
          external_id: result.externalId,
          actions,
          request,
        })
      ).data,
    async () => {
      const { data } = await client.rest.checks.get(run);
      return data.conclusion === conclusion ? data : undefined;
    },
  );
}

/** Leaves the run's conclusion and annotations as they are. */
export async function rewriteCheck(
  { client, owner, repo }: RepositoryApi,
  { id, title, summary, text }: Pick<CheckRun, "id" | "title" | "summary" | "text">,
): Promise<void> {
  await client.rest.checks.update({ owner, repo, check_run_id: id, output: { title, summary, text } });
}

function clip(text: string, maxBytes: number): string {
  if (Buffer.byteLength(text) <= maxBytes) return text;
  const { read } = new TextEncoder().encodeInto(text, new Uint8Array(maxBytes - Buffer.byteLength("…")));
  return `${text.slice(0, read)}…`;
}
