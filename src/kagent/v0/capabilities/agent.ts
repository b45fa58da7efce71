import { destinationOf } from "../../../cluster/hosts.js";
import { egressOf, type Egress } from "../../../cluster/network-policy.js";
import { rolesOf } from "../../../cluster/rbac.js";
import type { Workload } from "../../../cluster/workload.js";
import { placeOf } from "../../../manifests/manifest.js";
import { TOKEN_EXCHANGE, type Grant } from "../../../model/capability.js";
import { flatMap } from "../../../model/collections.js";
import type { AgentDetails, ByoBounds } from "../../../model/inventory.js";
import type { Place } from "../../../model/problem.js";
import { nameOf } from "../../../model/subject.js";
import type { EnvironmentModel } from "../../environment-model.js";
import { imageArtifact, parseImage } from "../program.js";
import type { AgentSpec } from "../read/agent.js";
import { forwardedToServer, type Connection, type ResolvedAgent } from "../resolve/agent.js";
import { referencesOf } from "../resolve/references.js";
import { mountsOverConfig } from "../resolve/variables.js";
import { serversReached, workloadOf } from "../workload.js";
import { delegationGrants } from "./delegation.js";
import { egressGrants, identityGrants } from "./identity.js";
import { modelUseGrants } from "./model.js";
import { named, podGrants, privilege } from "./pod.js";
import { maskedCommand, programGrants } from "./program.js";
import { promptGrant } from "./prompt.js";
import {
  callerToken,
  fixedHeader,
  forwardedHeader,
  isSecret,
  outsideCalls,
  receiver,
  serverDestination,
  sharedWith,
  unverifiedTls,
} from "./traffic.js";

function connectionGrants(cluster: EnvironmentModel, agent: ResolvedAgent, connection: Connection): Grant[] {
  const { object } = agent;
  const { entry, server, headers } = connection;
  const from = server.subject;
  const to = receiver(from, serverDestination(cluster, server, object.namespace));
  const at = (): Place => placeOf(object, [...entry.keys, "name"]);
  const grants = to.outside ? outsideCalls(to, at()) : [];
  for (const header of headers) {
    const grant = fixedHeader(cluster, header.owner, header, to);
    grants.push(header.owner === object ? grant : { ...grant, at: at(), from });
  }
  for (const header of forwardedToServer(agent, connection)) grants.push(forwardedHeader(object, header, to));
  return grants;
}

function behaviourGrants({ object, spec, prompt, runtime }: ResolvedAgent): Grant[] {
  if (!prompt) return [];
  const grants: Grant[] = [
    promptGrant(prompt, spec.prompt?.from),
    // A stored agent keeps the runtime that was the default when it was created, so a new default is no change.
    {
      kind: "runtime",
      item: "runtime",
      key: [],
      values: [spec.runtime ?? ""],
      at: placeOf(object, spec.runtimeKeys),
      runtime,
      isDefault: !spec.runtime,
    },
  ];
  if (spec.memory) grants.push({ ...named(object, { name: "memory", keys: spec.memory }), kind: "memory" });
  return grants;
}

function sandboxGrants({ object, spec }: ResolvedAgent): Grant[] {
  const { skills, pod, executeCodeBlocks } = spec;
  const grants: Grant[] = [];
  if (pod.privileged) grants.push(privilege(object, pod.privileged));
  else if (skills.items.length > 0)
    grants.push(privilege(object, skills.keys, "skills", !pod.escalationForbidden));
  else if (executeCodeBlocks)
    grants.push(privilege(object, executeCodeBlocks, "executeCodeBlocks", !pod.escalationForbidden));
  for (const skill of skills.items) {
    const { source, pinned } = skill;
    grants.push({ ...named(object, skill), kind: "skill", values: [source], source, traits: { pinned } });
  }
  for (const source of skills.secrets)
    grants.push({
      ...named(object, { name: nameOf(source.subject), keys: source.keys }),
      kind: "secret",
      as: "skills",
      source,
    });
  grants.push(...unverifiedTls(object, skills.verifyOff));
  for (const domain of spec.sandboxDomains) grants.push({ ...named(object, domain), kind: "sandbox-domain" });
  for (const mount of pod.mountPaths)
    if (mountsOverConfig(mount.name))
      grants.push({ ...named(object, mount), kind: "config-override", traits: { opaque: true } });
  return grants;
}

function tokenExchangeGrants(
  cluster: EnvironmentModel,
  { object, switches: { tokenExchange } }: ResolvedAgent,
): Grant[] {
  if (!tokenExchange) return [];
  const { name, keys, source, value } = tokenExchange;
  const url = isSecret(source) || value === undefined ? `\${${name}}` : value;
  return [
    callerToken(object, keys, receiver(TOKEN_EXCHANGE, destinationOf(cluster, url, object.namespace)), name),
  ];
}

function byoBounds(
  cluster: EnvironmentModel,
  spec: AgentSpec,
  workload: Workload,
  egress: Egress | undefined,
): ByoBounds {
  const { pod } = spec;
  return {
    image: pod.image && { ...parseImage(pod.image.name), pinned: imageArtifact(pod.image).pinned },
    command: maskedCommand(pod),
    secrets: referencesOf(spec)
      .map(({ target }) => target)
      .filter((subject) => isSecret({ subject })),
    account: {
      subject: workload.account,
      generated: !workload.accountAt,
      roles: rolesOf(cluster, workload.account).map(({ role }) => role),
      cloudIdentity: workload.cloudIdentity.map(({ value }) => value),
    },
    egress: egress && {
      policies: egress.policies.map(({ name }) => name),
      paths: egress.paths.map(({ path }) => path),
      ...serversReached(cluster, egress),
    },
  };
}

/** All that an agent holds, tools aside. */
export function agentCapabilities(
  cluster: EnvironmentModel,
  agent: ResolvedAgent,
): { grants: Grant[]; agent: AgentDetails } {
  const { object, spec, connections } = agent;
  const { type, pod, models, delegates } = spec;
  const workload = workloadOf(cluster, object, spec);
  const egress = egressOf(cluster, workload);
  const byo = type === "BYO" ? byoBounds(cluster, spec, workload, egress) : undefined;
  const grants = (byo ? programGrants(cluster, object, pod) : behaviourGrants(agent)).concat(
    ...models.map((use) => modelUseGrants(cluster, object, use, (models[0] ?? use).target)),
    flatMap(connections, (connection) => connectionGrants(cluster, agent, connection)),
    flatMap(delegates, (entry) => delegationGrants(cluster, agent, entry)),
    tokenExchangeGrants(cluster, agent),
    sandboxGrants(agent),
    sharedWith(object, spec.allowedNamespaces),
    podGrants(cluster, object, pod),
    identityGrants(cluster, workload),
    egressGrants(egress, placeOf(object), byo?.egress?.servers),
  );
  return {
    grants,
    agent: {
      type,
      typeAt: placeOf(object, spec.typeKeys),
      description: spec.description.name,
      runtime: byo ? "" : agent.runtime,
      image: pod.image?.name ?? "",
      serviceAccount: pod.serviceAccount?.name ?? object.name,
      egressLimited: egress !== undefined,
      byo,
    },
  };
}
