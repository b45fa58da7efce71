import type { Place } from "./problem.js";

/** One argument of a command line. */
export interface Argument {
  /** A hash of it, without the version of a package. */
  readonly id: string;
  /** What of it may be shown. */
  readonly shown: string;
  /** A `restriction` is a flag such as `--read-only`. `tuning` is one such as `--log-level`, or its value. */
  readonly sort: "restriction" | "tuning" | "other";
}

/** One thing that is set in an object that an agent depends on, and is not known to be harmless. */
export interface DependencySetting {
  readonly kind: "setting";
  readonly sort:
    "field" | "variable" | "image" | "version" | "arguments" | "container" | "file" | "pod-security";
  readonly item: string;
  /** The container that it belongs to, as that one's `item`. */
  readonly container?: string;
  /** The rule of a route that it belongs to. It bears only on those who take that rule. */
  readonly rule?: string;
  /** A hash of its value. */
  readonly content: string;
  /** What of its value may be shown. */
  readonly shown: string | null;
  /** An edit of a `routine` one is not taken to widen. */
  readonly routine?: boolean;
  /** What this value is known to do. */
  readonly effect?: "restricts" | "grants";
  /** For a list of all that is allowed: hashes of its items. */
  readonly allows?: readonly string[];
  readonly arguments?: readonly Argument[];
  readonly at: Place;
}

export function settingKey({
  sort,
  container,
  item,
}: Pick<DependencySetting, "sort" | "container" | "item">): string {
  return [sort, container ?? "", item].join("\0");
}
