import { agentsMarkdown, agentsText } from "../report/agents.js";
import { jsonText } from "../report/json.js";
import { visible } from "../report/plain.js";
import { listAgents } from "../queries/agents.js";
import { localTree } from "../tree/named-paths.js";
import type { ListOptions } from "./output.js";
import { withProgress } from "./progress.js";
import { printDeployment, printUnread } from "./remarks.js";

export interface AgentsOptions extends ListOptions {
  readonly tool?: string;
  readonly verbose?: boolean;
}

export function agentsCommand(
  name: string | undefined,
  { repo, tool, format, verbose }: AgentsOptions,
): void {
  const tree = localTree(repo);
  if (verbose) printDeployment(tree);
  const list = withProgress("Reading the agents", () => listAgents({ tree, name, tool, now: new Date() }));
  const { agents, unread } = list;
  printUnread(unread);
  if (format === "json") process.stdout.write(jsonText({ schemaVersion: 1, agents, unread }));
  else if (agents.length > 0)
    process.stdout.write(format === "markdown" ? agentsMarkdown(list) : agentsText(agents));
  else {
    const none = tool === undefined ? "There are no agents" : `No agent can call ${visible(tool)}`;
    console.log(`${none}${unread.length > 0 ? " in what could be read" : ""}.`);
  }
}
