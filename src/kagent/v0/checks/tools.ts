import { flatMap, repeats, uniqueBy } from "../../../model/collections.js";
import { nameOf } from "../../../model/subject.js";
import { textAt } from "../../../model/values.js";
import { absentTool } from "../../checks/absent-tool.js";
import type { ObjectProblem } from "../../checks/object-problem.js";
import type { Named } from "../read/cursor.js";
import type { Connection, ResolvedAgent } from "../resolve/agent.js";
import { reservedToolNames } from "../resolve/runtime-tools.js";

/** All entries and the runtime's own tools share one name space. */
function clashes(agent: ResolvedAgent): ObjectProblem[] {
  const served = flatMap(agent.connections, ({ entry, server }) => {
    const listed = uniqueBy(entry.toolNames, ({ name }) => name).filter(
      ({ name }) => server.offers?.includes(name) ?? true,
    );
    const { keys } = entry;
    const whole = nameOf(server.subject);
    const all = server.offers?.map((name) => ({ name, keys })) ?? [
      { name: whole, id: `all tools of ${whole}`, wholeServer: true, keys },
    ];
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
  return flatMap(
    repeats<Named & { id?: string; wholeServer?: boolean }>(
      [...own, ...served, ...subAgents],
      ({ id, name }) => id ?? name,
    ),
    (group) => group.slice(1, 2),
  ).map(({ id, name, wholeServer, keys }) => ({
    cause: { type: "tool-name-clash", name, wholeServer, runtime: agent.runtime },
    key: id ?? name,
    keys,
  }));
}

function gatewayBypass({ entry, server: { object } }: Connection): ObjectProblem[] {
  if (
    object?.kind !== "MCPServer" ||
    textAt(object.body, "metadata", "labels", "kagent.dev/discovery") !== "disabled"
  )
    return [];
  return [
    {
      cause: { type: "gateway-bypassed", name: object.name },
      key: object.subject,
      keys: [...entry.keys, "name"],
    },
  ];
}

export function toolProblems(agent: ResolvedAgent): ObjectProblem[] {
  return [
    ...flatMap(agent.connections, (connection) =>
      flatMap(connection.entry.toolNames, (tool) => absentTool(connection.server, tool)),
    ),
    ...clashes(agent),
    ...flatMap(agent.connections, gatewayBypass),
  ];
}
