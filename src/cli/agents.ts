import { type AgentList } from "../model/agent-list.js";
import type { ToolClass } from "../model/tool.js";
import { listAgents } from "../queries/agents.js";
import { isFiltered, type ToolFilter } from "../queries/tool-filter.js";
import { agentsCsv } from "../report/agents-csv.js";
import { agentsMarkdown, agentsText, caveatsText } from "../report/agents.js";
import { jsonText } from "../report/json.js";
import { visible } from "../report/plain.js";
import { gitTree } from "../tree/git-tree.js";
import { openRepository, requireCommit } from "../tree/local-repository.js";
import { currentRoot, localTree } from "../tree/named-paths.js";
import { fetchBlobs } from "../tree/partial-clone.js";
import type { Tree } from "../tree/tree.js";
import type { OrganisationOptions } from "./organisation-options.js";
import { organisationOf } from "./organisation.js";
import type { ListOptions } from "./output.js";
import { withProgress } from "./progress.js";
import { printDeployment, printUnread } from "./remarks.js";

export interface AgentsOptions extends OrganisationOptions, Omit<ToolFilter, "classes"> {
  readonly repo?: string;
  readonly ref?: string;
  readonly class?: readonly ToolClass[];
  readonly environment?: string;
  readonly format: ListOptions["format"] | "csv";
  readonly verbose?: boolean;
}

function treeOf(root: string, ref: string | undefined): Tree {
  if (ref === undefined) return localTree(root);
  const repository = openRepository(root);
  const commit = requireCommit(repository, ref);
  fetchBlobs(repository, commit);
  return gitTree(repository, commit);
}

function nobody({ unread, incomplete }: AgentList, { tool, ...others }: ToolFilter): string {
  const none = isFiltered(others)
    ? "No agent has such a tool"
    : tool === undefined
      ? "There are no agents"
      : `No agent can call ${visible(tool)}`;
  const limit =
    unread.length > 0 ? " in what could be read" : incomplete.length > 0 ? ", as far as is known" : "";
  return `${none}${limit}.\n`;
}

function render(list: AgentList, format: AgentsOptions["format"], filter: ToolFilter): string {
  if (format === "json") return jsonText({ schemaVersion: 1, ...list });
  if (format === "csv") return agentsCsv(list);
  const showsIncluded = isFiltered(filter);
  const parts =
    format === "markdown"
      ? [agentsMarkdown(list, Infinity, showsIncluded)]
      : [agentsText(list.agents, showsIncluded), caveatsText(list)];
  return [list.agents.length > 0 ? "" : nobody(list, filter), ...parts].filter(Boolean).join("\n");
}

export function agentsCommand(name: string | undefined, options: AgentsOptions): void {
  const { repo = currentRoot(), ref, tool, class: classes, ungated, server, host, environment } = options;
  const filter = { tool, classes, ungated, server, host };
  const [tree, organisation] = [treeOf(repo, ref), organisationOf(repo, options)];
  if (options.verbose) printDeployment(tree);
  const list = withProgress("Reading the agents", () =>
    listAgents({
      ...organisation,
      ...filter,
      tree,
      name,
      environment,
      shellAsTool: options.format === "csv",
      isWhole: true,
      now: new Date(),
    }),
  );
  printUnread(list.unread);
  process.stdout.write(render(list, options.format, filter));
}
