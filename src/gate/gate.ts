import type { RepositoryApi } from "../github/client.js";
import type { Mirror } from "../tree/mirror.js";
import type { Neighbours } from "./organisation/neighbours.js";
import type { Engine } from "./reviewer.js";

/** All that it takes to review the pull requests of one repository. */
export interface Gate extends Engine {
  readonly api: RepositoryApi;
  readonly repositoryId: number;
  readonly mirror: Mirror;
  readonly gitToken: () => Promise<string>;
  /** Undefined when the repository's owner has no policy. */
  readonly neighbours?: Neighbours;
  /** Signs the record in our comment. With none, only approvals of the current head or digest count. */
  readonly signingKey?: string;
  readonly now: () => number;
  /** Gets the details that a failed check does not show. */
  readonly logError: (error: unknown) => void;
}
