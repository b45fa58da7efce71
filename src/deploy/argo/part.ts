import type { Manifest } from "../../manifests/manifest.js";
import type { KeyPath } from "../../model/location.js";
import type { Fields } from "../../model/values.js";

/** One source of an Application. */
export interface Part {
  readonly application: Manifest;
  readonly keys: KeyPath;
  readonly source: Fields;
  readonly namespace: string;
}
