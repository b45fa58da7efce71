import type { CheckRun } from "./checks.js";
import type { RepositoryApi } from "./client.js";

/**
 * Says that a review which began after the sweep saw `state` has upheld a check. It is kept on the run, in the
 * fragment of its link, so that every process can read it and a restart loses nothing.
 */
export interface Receipt {
  readonly state: string;
  /** The sweep's clock when it saw that state. */
  readonly seenAt: number;
}

/** A check, by the commit and name that it has. */
export interface CheckPlace {
  readonly name: string;
  readonly head: string;
}

export interface ReceiptRequest extends Receipt, CheckPlace {}

export interface StandingRun extends Pick<CheckRun, "id" | "conclusion"> {
  readonly url: string;
  readonly receipt?: Receipt;
}

/** The newest of our runs, which is the one that counts. */
export async function standingRun(
  { client, owner, repo, appId }: RepositoryApi,
  { name, head }: CheckPlace,
): Promise<StandingRun | undefined> {
  const ours = { ref: head, check_name: name, app_id: appId, filter: "all", per_page: 100 } as const;
  const { data } = await client.rest.checks.listForRef({ owner, repo, ...ours });
  const [run] = data.check_runs.sort((a, b) => b.id - a.id);
  if (!run) return undefined;
  const [url = "", fragment = ""] = (run.details_url ?? "").split("#");
  const [, state, seenAt] = /^verified-(\w+)-(\d+)$/.exec(fragment) ?? [];
  const receipt = state === undefined ? undefined : { state, seenAt: Number(seenAt) };
  return { id: run.id, conclusion: run.conclusion, url, receipt };
}

/** Call it only once a review has published its verdict, or found the check right as it stands. */
export async function leaveReceipt(api: RepositoryApi, request: ReceiptRequest): Promise<void> {
  const run = await standingRun(api, request);
  if (!run?.conclusion) return;
  const { client, owner, repo } = api;
  const details_url = `${run.url}#verified-${request.state}-${request.seenAt}`;
  await client.rest.checks.update({ owner, repo, check_run_id: run.id, details_url });
}
