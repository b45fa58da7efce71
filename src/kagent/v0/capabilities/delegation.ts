import { placeOf } from "../../../manifests/manifest.js";
import type { Grant } from "../../../model/capability.js";
import { pathsBelow } from "../../../model/inventory-index.js";
import { UNSEEN, type Destination } from "../../../model/network.js";
import { query } from "../../../model/query-cache.js";
import { nameOf } from "../../../model/subject.js";
import type { EnvironmentModel } from "../../environment-model.js";
import type { DelegateEntry } from "../read/tools.js";
import {
  agentOf,
  forwardedToServer,
  forwardedToSubAgent,
  isTokenHeader,
  mergeHeaders,
  type ResolvedAgent,
} from "../resolve/agent.js";
import { subAgentsOf } from "../resolve/delegation.js";
import { fixedHeader, forwardedHeader, receiver, serverDestination } from "./traffic.js";

export const agentsBelow = query((cluster: EnvironmentModel, agent) => [
  ...pathsBelow(agent, (caller) => subAgentsOf(cluster, caller)).keys(),
]);

/** The BYO and unseen agents at or below `agent`: those whose tools nobody can list. */
const opaqueAgents = query((cluster: EnvironmentModel, agent) =>
  [agent, ...agentsBelow(cluster, agent)].filter((subject) => {
    const spec = cluster.spec(subject);
    return spec?.is !== "agent" || spec.type === "BYO";
  }),
);

/** An outside host to which a sub-agent, or one that it propagates to, passes the token that it is given. */
const onwardHost = query((cluster: EnvironmentModel, subAgent): Destination | undefined => {
  const holders = new Set([subAgent]);
  for (const holder of holders) {
    const agent = agentOf(cluster, holder);
    const outside = agent?.connections
      .filter((connection) => forwardedToServer(agent, connection).some(({ name }) => isTokenHeader(name)))
      .map(({ server }) => serverDestination(cluster, server, agent.object.namespace))
      .find((each) => each.outside);
    if (outside) return outside;
    if (agent?.switches.propagateToken) for (const { target } of agent.spec.delegates) holders.add(target);
  }
  return undefined;
});

export function delegationGrants(
  cluster: EnvironmentModel,
  agent: ResolvedAgent,
  { target, keys, headers, isolateSessions }: DelegateEntry,
): Grant[] {
  const { object } = agent;
  const to = receiver(target, UNSEEN);
  const opaque = opaqueAgents(cluster, target);
  return [
    {
      kind: "delegation",
      item: nameOf(target),
      key: [target],
      values: isolateSessions ? [] : ["shared session"],
      at: placeOf(object, [...keys, "name"]),
      target,
      visible: cluster.spec(target) !== undefined,
      opaque,
      traits: { opaque: opaque.length > 0 },
    },
    ...mergeHeaders(headers).map((header) => fixedHeader(cluster, object, header, to)),
    ...forwardedToSubAgent(agent, headers).map((header) => {
      const onward = header.clash?.sent === "fixed" ? undefined : onwardHost(cluster, target);
      return forwardedHeader(object, header, onward ? { ...to, ...onward, onward: true } : to);
    }),
  ];
}
