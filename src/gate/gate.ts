import type { RepositoryApi } from "../github/client.js";
import type { Mirror } from "../tree/mirror.js";
import type { Reviewer } from "./reviewer.js";

/** All that it takes to review the pull requests of one repository. */
export interface Gate {
  readonly api: RepositoryApi;
  readonly mirror: Mirror;
  readonly gitToken: () => Promise<string>;
  readonly review: Reviewer;
  readonly now: () => number;
  /** Gets the details that a failed check does not show. */
  readonly logError: (error: unknown) => void;
}
