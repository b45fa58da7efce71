import type { KeyPath, Origin } from "./location.js";
import type { Fields } from "./values.js";

export interface TypeName {
  /** Empty for Kubernetes' core group. */
  readonly group: string;
  readonly kind: string;
}

/** How an object is sent to the API server. Helm does it in either way, depending on its version and history. */
export type ApplyMode = "server-side" | "client-side" | "helm";

/** One Kubernetes object. */
export interface Manifest extends TypeName {
  readonly version: string;
  readonly name: string;
  /** Starts as `metadata.namespace`. Deploying may fill it in or replace it, and leaves `body` alone. */
  readonly namespace: string;
  readonly body: Fields;
  readonly origin: Origin;
  readonly duplicateKeys: readonly KeyPath[];
  /** A `${NAME}` that is left in it will be replaced at deploy time, by a value that we cannot see. */
  readonly substituted?: boolean;
  /** Set by its deployer where it matters, which is when `spec` holds a null. */
  readonly applyMode?: ApplyMode;
  /** If `body` was built: the object in the source file, or the text of its template. */
  readonly written?: Fields | string;
}
