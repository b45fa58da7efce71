import { setFlagsFromString } from "node:v8";
import type { Tree } from "../tree/tree.js";

const MANY_FILES = 2000;

/**
 * V8 is tuned for programs that run longer than one review. Call this late: it refuses bytecode made under other flags.
 * Its compiler may be at work meanwhile, and crashes if a flag that it reads twice changes, as
 * `--max-inlined-bytecode-size` would.
 */
export function tuneForOneReview({ entries }: Tree, checksEveryAgent: boolean): void {
  // Another V8 may lack these flags.
  if (!process.versions.v8.startsWith("11.")) return;
  // Inlining more than the smallest functions would not repay its compile time.
  setFlagsFromString("--max-inlined-bytecode-size-cumulative=0");
  // An inlined `map` makes arrays of another shape, for which their readers must be compiled again.
  setFlagsFromString("--no-turbo-inline-array-builtins");
  // Optimising sooner pays only for the longest reviews.
  if (!checksEveryAgent || entries.size < MANY_FILES) return;
  setFlagsFromString("--ticks-before-optimization=1");
  setFlagsFromString("--interrupt-budget=10000");
}
