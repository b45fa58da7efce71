/** What a check run's `external_id` holds, so that a later look can tell whether anything has changed. */
export interface RunId {
  /** Undefined for a merge group or a push. GitHub's own list of a run's pull requests is empty for forks. */
  readonly pullNumber?: number;
  /** The digest that was reported, or why there is none. A run that is under way has a random one. */
  readonly about: string;
  /** A hash of the result. Undefined until there is one. */
  readonly result?: string;
}

export function formatRunId({ pullNumber, about, result }: RunId): string {
  return [pullNumber ?? "commit", about, ...(result === undefined ? [] : [result])].join(":");
}

export function parseRunId(externalId: string | null | undefined): RunId {
  const [owner = "", about = "", result] = (externalId ?? "").split(":");
  return { pullNumber: /^\d+$/.test(owner) && about ? Number(owner) : undefined, about, result };
}
