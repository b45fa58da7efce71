import { groupBy } from "../../../model/collections.js";
import { nearest } from "../../../model/nearest.js";
import { code } from "../../../model/prose.js";
import { hasPlaceholder } from "../../../model/secrets.js";
import { nameOf } from "../../../model/subject.js";
import { textAt } from "../../../model/values.js";
import { builtInTools } from "../../../catalogue/built-in-tools.js";
import type { Named } from "../read/cursor.js";
import type { Connection, ResolvedAgent } from "../resolve/agent.js";
import { reservedToolNames } from "../resolve/runtime-tools.js";
import type { ObjectProblem } from "./object-problem.js";

function absentTool(
  { server: { offers, subject, builtIn } }: Connection,
  { name, keys }: Named,
): ObjectProblem[] {
  const problem = { rule: "tool-not-served", key: `${subject} ${name}`, keys };
  if (hasPlaceholder(name) || offers?.includes(name)) return [];
  if (/[*?]/.test(name)) {
    return [
      {
        ...problem,
        message: `${code(name)} in \`toolNames\` is taken literally, and matches no tool.`,
        fix: "List each tool by its name.",
      },
    ];
  }
  if (!offers) return [];
  const message = `${code(nameOf(subject))} serves no tool ${code(name)}. kagent accepts the agent, and it silently lacks the tool.`;
  if (builtIn && builtInTools().has(name))
    return [
      {
        ...problem,
        message,
        fix: "The tool server's settings leave it out. Enable it there, or take it off the list.",
      },
    ];
  const typo = nearest(name, offers);
  const meant =
    typo ??
    offers.find((offered) => offered.endsWith(`_${name}`) || name.endsWith(`_${offered}`)) ??
    nearest(name, offers, 5);
  return [
    {
      ...problem,
      message,
      fix: meant ? `Did you mean ${code(meant)}?` : "Check the name against the server's list.",
      autofix: typo ? { type: "set-value", value: typo } : undefined,
    },
  ];
}

/** All entries and the runtime's own tools share one name space. */
function clashes(agent: ResolvedAgent): ObjectProblem[] {
  const served = agent.connections.flatMap(({ entry, server }) => {
    const listed = [...new Map(entry.toolNames.map((tool) => [tool.name, tool])).values()].filter(
      ({ name }) => server.offers?.includes(name) ?? true,
    );
    const all = (server.offers ?? [`all tools of ${nameOf(server.subject)}`]).map((name) => ({
      name,
      keys: entry.keys,
    }));
    const alsoWhole =
      !server.offers &&
      agent.spec.servers.some((other) => other.target === entry.target && other.toolNames.length === 0);
    return entry.toolNames.length === 0 ? all : alsoWhole ? [...listed, ...listed] : listed;
  });
  const subAgents = agent.spec.delegates.map(({ target, keys }) => ({
    name: nameOf(target),
    id: target,
    keys,
  }));
  const own = reservedToolNames(agent).map((name) => ({ name, keys: [] }));
  const groups = groupBy<Named & { id?: string }, string>(
    [...own, ...served, ...subAgents],
    ({ id, name }) => id ?? name,
  );
  const effect =
    agent.runtime === "go"
      ? "On the Go runtime every turn then fails."
      : "On the Python runtime the later one runs, and the model's provider may refuse the request.";
  return [...groups]
    .flatMap(([key, [, second]]) => (second ? [{ key, ...second }] : []))
    .map(({ key, name, keys }) => ({
      rule: "tool-name-clash",
      key,
      keys,
      message: `${code(name)} reaches the agent twice. ${effect}`,
      fix: "List it in one entry only.",
    }));
}

function gatewayBypass({ entry, server: { object } }: Connection): ObjectProblem[] {
  if (
    object?.kind !== "MCPServer" ||
    textAt(object.body, "metadata", "labels", "kagent.dev/discovery") !== "disabled"
  )
    return [];
  const message = `MCPServer ${code(object.name)} is labelled \`kagent.dev/discovery=disabled\`, which is meant for servers behind a gateway. A direct reference goes round the gateway and its policy.`;
  return [
    {
      rule: "gateway-bypassed",
      key: object.subject,
      keys: [...entry.keys, "name"],
      message,
      fix: "Refer to the RemoteMCPServer that points at the gateway.",
    },
  ];
}

export function toolProblems(agent: ResolvedAgent): ObjectProblem[] {
  return [
    ...agent.connections.flatMap((connection) =>
      connection.entry.toolNames.flatMap((tool) => absentTool(connection, tool)),
    ),
    ...clashes(agent),
    ...agent.connections.flatMap(gatewayBypass),
  ];
}
