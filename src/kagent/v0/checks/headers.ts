import { flatMap, groupBy } from "../../../model/collections.js";
import { query } from "../../../model/query-cache.js";
import type { Subject } from "../../../model/subject.js";
import type { EnvironmentModel } from "../../environment-model.js";
import type { DelegateEntry } from "../read/tools.js";
import {
  forwardedToServer,
  forwardedToSubAgent,
  isTokenHeader,
  type Forwarded,
  type ResolvedAgent,
} from "../resolve/agent.js";
import type { ObjectProblem } from "../../checks/object-problem.js";

function shadowed(
  { spec }: ResolvedAgent,
  target: Subject,
  { name, keys, clash }: Forwarded,
): ObjectProblem[] {
  if (!clash || clash.sent === "caller") return [];
  const own = [...spec.servers, ...spec.delegates].some(({ headers }) =>
    headers.some((header) => header.keys === clash.header.keys),
  );
  return [
    {
      cause: {
        type: "header-shadowed",
        header: clash.header.name,
        target,
        own,
        isToken: isTokenHeader(name),
        both: clash.sent === "both",
      },
      key: `${target} ${name.toLowerCase()}`,
      keys: own ? clash.header.keys : keys,
    },
  ];
}

export function shadowedHeaders(agent: ResolvedAgent): ObjectProblem[] {
  return [
    ...flatMap(agent.connections, (connection) =>
      flatMap(forwardedToServer(agent, connection), (header) =>
        shadowed(agent, connection.entry.target, header),
      ),
    ),
    ...flatMap(agent.spec.delegates, ({ target, headers }) =>
      flatMap(forwardedToSubAgent(agent, headers), (header) => shadowed(agent, target, header)),
    ),
  ];
}

const RELAYED = /^(authorization|x-user-id|traceparent|tracestate|baggage)$/i;
const FROM_A_PARENT = /^x-kagent-(source|(parent|root)-context-id)$/i;

/** Every entry by which an Agent delegates, by its target. */
const delegations = query((cluster: EnvironmentModel): Map<Subject, DelegateEntry[]> => {
  const entries = flatMap(cluster.ofKind("Agent"), ({ subject }) => {
    const spec = cluster.spec(subject);
    return spec?.is === "agent" ? spec.delegates : [];
  });
  return groupBy(entries, ({ target }) => target);
});

function parentSends(cluster: EnvironmentModel, child: Subject, header: string): boolean {
  const entries = delegations(cluster).get(child) ?? [];
  return entries.some(
    ({ headers }) =>
      FROM_A_PARENT.test(header) || headers.some(({ name }) => name.toLowerCase() === header.toLowerCase()),
  );
}

export function unrelayedHeaders(
  cluster: EnvironmentModel,
  { object, spec }: ResolvedAgent,
): ObjectProblem[] {
  return flatMap(spec.servers, ({ allowedHeaders }) => allowedHeaders)
    .filter(({ name }) => !RELAYED.test(name) && !parentSends(cluster, object.subject, name))
    .map(({ name, keys }) => ({
      cause: { type: "header-not-relayed", name },
      key: name.toLowerCase(),
      keys,
    }));
}
