import type { Unread } from "../model/agent-list.js";
import { plainText, visible } from "../report/plain.js";
import { explainDeployment } from "../queries/explain-deployment.js";
import type { Tree } from "../tree/tree.js";

// All on standard error, so that the report stays fit for a pipe.

export function printDeployment(tree: Tree, base = tree): void {
  for (const { path, reason } of explainDeployment(tree, new Date(), base))
    console.error(`${visible(path)}: ${plainText(reason)}`);
}

export function printUnread(unread: readonly Unread[]): void {
  for (const { path, message } of unread) console.error(`warning: ${visible(path)}: ${plainText(message)}`);
}
