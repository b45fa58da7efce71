export const SIDES = ["base", "head"] as const;
export type Side = (typeof SIDES)[number];

export interface Location {
  readonly path: string;
  /** From 1. */
  readonly line: number;
  readonly side: Side;
  /** `OWNER/NAME`, when it is not the one under review. */
  readonly repository?: string;
}

/** Stands where a private repository's name would. */
export const PRIVATE = "private";
/** The path of what concerns a whole repository. */
export const NO_FILE = ".";
export const IN_PRIVATE: Location = { repository: PRIVATE, path: NO_FILE, line: 1, side: "head" };

export type KeyPath = readonly (string | number)[];

/** Where an object is written. Stages name key paths, and lines are worked out for the report only. */
export interface Origin {
  readonly path: string;
  /** Which YAML document of the file, from 0. */
  readonly document: number;
  /** Where the object starts in that document: empty, but for the items of a `List`. */
  readonly keys: KeyPath;
  /** The patches, values and deployers that shaped it, if it was built. */
  readonly inputs?: readonly string[];
}

/** `spec.tools[0].name` */
export function formatKeys(keys: KeyPath): string {
  return keys
    .map((key, index) => (typeof key === "number" ? `[${key}]` : index > 0 ? `.${key}` : key))
    .join("");
}
