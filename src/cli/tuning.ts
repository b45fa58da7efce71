import { setFlagsFromString } from "node:v8";
import type { Tree } from "../tree/tree.js";

const MANY_FILES = 2000;

/** V8 is tuned for programs that run longer than one review. Call this late: it refuses bytecode made under other flags. */
export function tuneForOneReview({ entries }: Tree, checksEveryAgent: boolean): void {
  // Inlining larger functions would not repay its compile time.
  setFlagsFromString("--max-inlined-bytecode-size=27");
  // Optimising sooner pays only for the longest reviews, and only Node 20 has these flags.
  if (!checksEveryAgent || entries.size < MANY_FILES || !process.versions.v8.startsWith("11.")) return;
  setFlagsFromString("--ticks-before-optimization=1");
  setFlagsFromString("--interrupt-budget=10000");
}
