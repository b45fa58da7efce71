import { statusOf, type Client } from "../../github/client.js";
import type { RepositoryState } from "../../github/repositories.js";
import { InputError } from "../../model/errors.js";
import { textAt } from "../../model/values.js";
import { FetchError, type Mirror } from "../../tree/mirror.js";
import type { MirrorCommit } from "../reviewer.js";

/** Read-only access to the policy's repository and to linked ones. */
export interface Neighbours {
  /** `OWNER/NAME`, from the operator. */
  readonly policyName: string;
  readonly client: Pick<Client, "graphql">;
  /** Those that a pattern with `*` can match. */
  readonly listNames: () => Promise<readonly string[]>;
  /** It is ours until the job ends. */
  readonly mirrorOf: (repositoryId: number) => Mirror;
  readonly gitTokenOf: (repositoryId: number) => Promise<string>;
}

export type Fetchable = Pick<RepositoryState, "id" | "url" | "megabytes"> & { readonly commit: string };

export const NOT_FOUND = "it does not exist, or kagent-review has no access to it";

/** For the log. Its `status` says whether it may pass. */
export class UnreadRepository extends Error {
  override name = "UnreadRepository";
  readonly why: string;
  readonly status: number;

  constructor(repository: string, why: string, status = 404) {
    super(`${repository} cannot be read: ${why}`);
    this.why = why;
    this.status = status;
  }
}

/** Our own faults are thrown on. */
export function unread(repository: string, error: unknown): UnreadRepository {
  if (error instanceof InputError) return new UnreadRepository(repository, error.message);
  if (error instanceof FetchError)
    return new UnreadRepository(repository, `it could not be fetched (${error.message})`, 503);
  const status = statusOf(error);
  if (status === undefined) throw error;
  // That is how GitHub refuses a token for a repository outside the installation.
  const why =
    status === 422
      ? "the App is not installed on it"
      : `GitHub answered ${status} (${textAt(error, "message")})`;
  return new UnreadRepository(repository, why, status);
}

/** A commit that the mirror has already costs no token and no round trip. */
export async function fetchTip(
  { mirrorOf, gitTokenOf }: Neighbours,
  { id, url, megabytes, commit }: Fetchable,
): Promise<MirrorCommit> {
  const mirror = mirrorOf(id);
  if (!mirror.holds({ tip: commit })) {
    const remote = { url: `${url}.git`, megabytes, token: await gitTokenOf(id) };
    await mirror.fetch(remote, { tip: commit }).catch(async (error: unknown) => {
      if (error instanceof FetchError) await mirror.repair();
      throw error;
    });
  }
  return { mirrorDirectory: mirror.repository.directory, commit };
}
