import { code } from "../../model/prose.js";
import { nameOf, type Subject } from "../../model/subject.js";
import type { Cluster } from "../cluster.js";
import { subAgentsOf } from "../resolve/delegation.js";
import {
  forwardedToServer,
  forwardedToSubAgent,
  isTokenHeader,
  type Forwarded,
  type ResolvedAgent,
} from "../resolve/agent.js";
import type { Flaw } from "./flaw.js";

function shadowed({ spec }: ResolvedAgent, target: Subject, { name, keys, clash }: Forwarded): Flaw[] {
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

export function shadowedHeaders(agent: ResolvedAgent): Flaw[] {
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

function parentSends(cluster: Cluster, child: Subject, header: string): boolean {
  return cluster.ofKind("Agent").some(({ subject }) => {
    const spec = subAgentsOf(cluster, subject).includes(child) ? cluster.spec(subject) : undefined;
    const sent =
      spec?.is === "agent"
        ? spec.delegates.filter(({ target }) => target === child).flatMap(({ headers }) => headers)
        : undefined;
    return (
      sent !== undefined &&
      (FROM_A_PARENT.test(header) || sent.some(({ name }) => name.toLowerCase() === header.toLowerCase()))
    );
  });
}

export function unrelayedHeaders(cluster: Cluster, { object, spec }: ResolvedAgent): Flaw[] {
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
