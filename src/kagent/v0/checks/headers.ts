import { groupBy } from "../../../model/collections.js";
import { code } from "../../../model/prose.js";
import { nameOf, type Subject } from "../../../model/subject.js";
import type { EnvironmentModel } from "../../environment-model.js";
import type { DelegateEntry } from "../read/tools.js";
import {
  forwardedToServer,
  forwardedToSubAgent,
  isTokenHeader,
  type Forwarded,
  type ResolvedAgent,
} from "../resolve/agent.js";
import type { ObjectProblem } from "./object-problem.js";

function shadowed(
  { spec }: ResolvedAgent,
  target: Subject,
  { name, keys, clash }: Forwarded,
): ObjectProblem[] {
  if (!clash || clash.sent === "caller") return [];
  const own = [...spec.servers, ...spec.delegates].some(({ headers }) =>
    headers.some((header) => header.keys === clash.header.keys),
  );
  const fixed = `The fixed ${code(clash.header.name)} in ${own ? "" : "the server's "}\`headersFrom\``;
  const callers = isTokenHeader(name) ? "the caller's token" : "the caller's value";
  const to = code(nameOf(target));
  const message =
    clash.sent === "both"
      ? `${fixed} is sent to ${to} as well as ${callers}, and the server picks one.`
      : `${fixed} replaces ${callers} on calls to ${to}, so every user acts as the same identity.`;
  return [
    {
      rule: "header-shadowed",
      key: `${target} ${name.toLowerCase()}`,
      message,
      fix: "Remove one of the two.",
      keys: own ? clash.header.keys : keys,
    },
  ];
}

export function shadowedHeaders(agent: ResolvedAgent): ObjectProblem[] {
  return [
    ...agent.connections.flatMap((connection) =>
      forwardedToServer(agent, connection).flatMap((header) =>
        shadowed(agent, connection.entry.target, header),
      ),
    ),
    ...agent.spec.delegates.flatMap(({ target, headers }) =>
      forwardedToSubAgent(agent, headers).flatMap((header) => shadowed(agent, target, header)),
    ),
  ];
}

const RELAYED = /^(authorization|x-user-id|traceparent|tracestate|baggage)$/i;
const FROM_A_PARENT = /^x-kagent-(source|(parent|root)-context-id)$/i;

/** Every entry by which an Agent delegates, by its target. */
function delegations(cluster: EnvironmentModel): Map<Subject, DelegateEntry[]> {
  const entries = cluster.ofKind("Agent").flatMap(({ subject }) => {
    const spec = cluster.spec(subject);
    return spec?.is === "agent" ? spec.delegates : [];
  });
  return groupBy(entries, ({ target }) => target);
}

function parentSends(cluster: EnvironmentModel, child: Subject, header: string): boolean {
  const entries = cluster.queries.remember("delegations", "", () => delegations(cluster)).get(child) ?? [];
  return entries.some(
    ({ headers }) =>
      FROM_A_PARENT.test(header) || headers.some(({ name }) => name.toLowerCase() === header.toLowerCase()),
  );
}

export function unrelayedHeaders(
  cluster: EnvironmentModel,
  { object, spec }: ResolvedAgent,
): ObjectProblem[] {
  return spec.servers
    .flatMap(({ allowedHeaders }) => allowedHeaders)
    .filter(({ name }) => !RELAYED.test(name) && !parentSends(cluster, object.subject, name))
    .map(({ name, keys }) => ({
      rule: "header-not-relayed",
      key: name.toLowerCase(),
      message: `${code(name)} in \`allowedHeaders\` never arrives through kagent's UI or API: the controller relays only \`Authorization\` and \`X-User-Id\`.`,
      fix: "Call the agent's Service directly, or send the header with `headersFrom`.",
      keys,
    }));
}
