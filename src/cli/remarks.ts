import { plainText, visible } from "../report/plain.js";
import { explainDeployment } from "../review/lint.js";
import type { Tree } from "../tree/tree.js";

/** On standard error, so that the report stays fit for a pipe. */
export function printDeployment(tree: Tree, base = tree): void {
  for (const { path, reason } of explainDeployment(tree, new Date(), base))
    console.error(`${visible(path)}: ${plainText(reason)}`);
}
