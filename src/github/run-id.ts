/** What a check run's `external_id` holds, so that a later look can tell whether anything has changed. */
export interface RunId {
  /** Undefined for a merge group or a push. GitHub's own list of a run's pull requests is empty for forks. */
  readonly pullNumber?: number;
  /** For a push: the commit that the branch was at. */
  readonly before?: string;
  /** The digest that was reported, or why there is none. A run that is under way has a random one. */
  readonly about: string;
  /** A hash of the result. Undefined until there is one. */
  readonly result?: string;
}

export function formatRunId({ pullNumber, before, about, result }: RunId): string {
  const owner = pullNumber ?? (before ? `push-${before}` : "commit");
  return [owner, about, ...(result === undefined ? [] : [result])].join(":");
}

export function parseRunId(externalId: string | null | undefined): RunId {
  const [owner = "", about = "", result] = (externalId ?? "").split(":");
  const pullNumber = /^\d+$/.test(owner) && about ? Number(owner) : undefined;
  return { pullNumber, before: /^push-([0-9a-f]+)$/.exec(owner)?.[1], about, result };
}
