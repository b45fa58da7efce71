import type { AgentList, ListedAgent, ListedTool } from "../model/agent-list.js";
import { groupBy } from "../model/collections.js";
import { csvText } from "./csv.js";
import { plainText } from "./plain.js";
import { place } from "./wording.js";

const COLUMNS = [
  "agent",
  "type",
  "environments",
  "tool",
  "server",
  "host",
  "class",
  "class_from",
  "escalates",
  "returns_secrets",
  "gated",
  "via",
  "location",
  "incomplete",
] as const;
type Row = Partial<Record<(typeof COLUMNS)[number], string>>;

function toolCells(tool: ListedTool): Row {
  return {
    tool: tool.name,
    server: tool.server ?? "",
    host: tool.host,
    class: tool.class,
    class_from: tool.classFrom,
    escalates: String(tool.escalates),
    returns_secrets: String(tool.returnsSecrets),
    gated: String(tool.gated),
    via: tool.via.join(" "),
  };
}

/** All tools of a server are a row for each that is known, and a `*` where there may be others. */
function toolRows({ tools }: ListedAgent): Row[] {
  const each = tools.flatMap((tool) => {
    const { includes = [], listKnown } = tool;
    const others = includes.filter(
      ({ name, server, gated }) =>
        !tools.some((own) => own.name === name && own.server === server && own.gated === gated),
    );
    return listKnown && includes.length > 0 ? others : [tool, ...others];
  });
  return each.length > 0 ? each.map(toolCells) : [{}];
}

/** A spreadsheet has no footnotes, so what may be missing stands in a column, on rows of its own if need be. */
export function agentsCsv({ agents, incomplete, unread }: AgentList): string {
  const doubts = groupBy(
    incomplete.flatMap(({ agents: subjects, message }) => subjects.map((agent) => ({ agent, message }))),
    ({ agent }) => agent,
  );
  const doubtsOf = (agent: string): string =>
    (doubts.get(agent) ?? []).map(({ message }) => plainText(message)).join(" ");
  const listed = new Set(agents.map(({ subject }) => subject));
  const rows: Row[] = [
    ...agents.flatMap((agent) => {
      const { subject, type, environments, location } = agent;
      const cells = {
        agent: subject,
        type,
        environments: environments.join(" "),
        location: location ? place(location) : "",
        incomplete: doubtsOf(subject),
      };
      return toolRows(agent).map((row) => ({ ...cells, ...row }));
    }),
    ...[...doubts.keys()]
      .filter((agent) => !listed.has(agent))
      .map((agent) => ({ agent, incomplete: doubtsOf(agent) })),
    ...unread.map(({ path, message }) => ({ location: path, incomplete: plainText(message) })),
  ];
  return csvText(
    COLUMNS,
    rows.map((row) => COLUMNS.map((column) => row[column] ?? "")),
  );
}
