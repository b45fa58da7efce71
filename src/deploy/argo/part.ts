import type { KeyPath } from "../../model/location.js";
import type { Manifest } from "../../model/manifest.js";
import type { Fields } from "../../model/values.js";

/** One source of an Application. */
export interface Part {
  readonly application: Manifest;
  readonly keys: KeyPath;
  readonly source: Fields;
  readonly namespace: string;
  /** What an ApplicationSet puts into it in ways that we do not follow. */
  readonly unread: readonly unknown[];
  /** The sources that lend their files, by `ref`: each one's repository and revision. */
  readonly lenders: ReadonlyMap<string, readonly string[]>;
  /** The root that each of those lends its files from. */
  readonly lenderRoots: ReadonlyMap<string, string>;
}
