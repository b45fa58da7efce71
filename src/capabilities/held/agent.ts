import {
  forwardedToServer,
  forwardedToSubAgent,
  isTokenHeader,
  mergeHeaders,
  type Connection,
  type ResolvedAgent,
} from "../../kagent/v0/resolve/agent.js";
import type { DelegateEntry } from "../../kagent/v0/read/tools.js";
import { mountsOverConfig } from "../../kagent/v0/resolve/variables.js";
import { workloadOf } from "../../kagent/workload.js";
import { placeOf } from "../../manifests/manifest.js";
import { memoize } from "../../model/collections.js";
import { fingerprint } from "../../model/hash.js";
import { code, codeList } from "../../model/prose.js";
import { nameOf, partsOf, type Subject } from "../../model/subject.js";
import type { Capability } from "../capability.js";
import { UNSEEN, type Destination } from "../hosts.js";
import type { Scene } from "../scene.js";
import { egressCapabilities, identityCapabilities } from "./identity.js";
import { modelUseCapabilities } from "./model.js";
import { plain, podCapabilities, privilege } from "./pod.js";
import { programCapabilities } from "./program.js";
import { describeSource } from "./settings.js";
import {
  callerToken,
  fixedHeader,
  flowTo,
  forwardedHeader,
  outsideHost,
  receiver,
  sharedWith,
  traitsOf,
  unverifiedTls,
} from "./traffic.js";

function ofConnection(scene: Scene, agent: ResolvedAgent, connection: Connection): Capability[] {
  const { object } = agent;
  const { entry, server, headers } = connection;
  const to = receiver(
    server.subject,
    code(nameOf(server.subject)),
    scene.locate(server.url, object.namespace),
  );
  const at = placeOf(object, [...entry.keys, "name"]);
  const calls = outsideHost(to).map((host): Capability => ({
    kind: "server",
    item: nameOf(server.subject),
    id: [server.subject],
    grants: [host],
    what: `tool calls to ${code(nameOf(server.subject))}`,
    shown: `go to ${code(host)}, outside`,
    does: `sends tool calls to ${code(host)}, outside the cluster`,
    at,
    traits: traitsOf(to),
    uses: [`tool calls to ${host}`],
    from: server.subject,
  }));
  return [
    ...calls,
    ...headers.map((header) => {
      const held = fixedHeader(scene.cluster, header.owner, header, to);
      return header.owner === object ? held : { ...held, at, from: server.subject };
    }),
    ...forwardedToServer(agent, connection).map((header) => forwardedHeader(object, header, to)),
  ];
}

/** The BYO and unseen agents at or below `agent`: those whose tools nobody can list. */
function opaqueAgents({ cluster, graph }: Scene, agent: Subject): Subject[] {
  return [agent, ...graph.below(agent).keys()].filter((subject) => {
    const spec = cluster.spec(subject);
    return spec?.is !== "agent" || spec.type === "BYO";
  });
}

/** An outside host to which a sub-agent, or one that it propagates to, passes the token that it is given. */
function onwardHost(scene: Scene, subAgent: Subject): Destination | undefined {
  const holders = new Set([subAgent]);
  for (const holder of holders) {
    const agent = scene.agent(holder);
    const forwarding = agent?.connections.filter((connection) =>
      forwardedToServer(agent, connection).some(({ name }) => isTokenHeader(name)),
    );
    const outside = forwarding
      ?.map(({ server }) => scene.locate(server.url, partsOf(holder).namespace))
      .find((each) => each.outside);
    if (outside) return outside;
    if (agent?.switches.propagateToken) for (const { target } of agent.spec.delegates) holders.add(target);
  }
  return undefined;
}

function ofDelegate(
  scene: Scene,
  agent: ResolvedAgent,
  { target, keys, headers, isolateSessions }: DelegateEntry,
): Capability[] {
  const { object } = agent;
  const name = code(nameOf(target));
  const to = receiver(target, name, UNSEEN);
  const opaque = opaqueAgents(scene, target);
  const own = scene.cluster.spec(target) ? " (BYO, so its tools are unknown)" : " (which we cannot see)";
  const caveat = opaque.includes(target)
    ? own
    : opaque.length > 0
      ? ` (and so to ${codeList(opaque.map(nameOf))}, whose tools are unknown)`
      : "";
  const sessions = isolateSessions ? "a fresh session each call" : "one shared session";
  const delegation: Capability = {
    kind: "delegation",
    item: nameOf(target),
    id: [target],
    grants: isolateSessions ? [] : ["shared session"],
    what: `sub-agent ${name}${caveat}`,
    shown: sessions,
    does: `delegates to ${name}${caveat}`,
    at: placeOf(object, [...keys, "name"]),
    traits: { opaque: opaque.length > 0 },
    flow: flowTo(to, "delegates"),
  };
  return [
    delegation,
    ...mergeHeaders(headers).map((header) => fixedHeader(scene.cluster, object, header, to)),
    ...forwardedToSubAgent(agent, headers).map((header) => {
      const onward = header.clash?.sent === "fixed" ? undefined : onwardHost(scene, target);
      return forwardedHeader(
        object,
        header,
        onward ? { ...to, ...onward, name: `${name}, and so to ${code(onward.host)}` } : to,
      );
    }),
  ];
}

function ofBehaviour({ object, spec, prompt, runtime }: ResolvedAgent): Capability[] {
  if (!prompt) return [];
  const from = spec.prompt?.from;
  const shown = from ? describeSource(from) : "in the manifest";
  const hash = memoize<string, string>(fingerprint);
  const grants = [hash(prompt.text), ...(prompt.secret ? [shown] : [])];
  const text = prompt.secret ? undefined : prompt.text;
  const runs = spec.runtime ? code(runtime) : `not set (${code(runtime)} by default)`;
  return [
    {
      kind: "prompt",
      item: "systemMessage",
      id: [],
      grants,
      what: "prompt",
      shown,
      does: "has a prompt",
      at: prompt.parts[0].at,
      parts: prompt.parts.map((part) => ({ content: hash(part.text), at: part.at })),
      text,
    },
    // A stored agent keeps the runtime that was the default when it was created, so a new default is no change.
    {
      kind: "runtime",
      item: "runtime",
      id: [],
      grants: [spec.runtime ?? ""],
      what: "runtime",
      shown: runs,
      does: `runs on ${code(runtime)}${spec.runtime ? "" : " by default"}`,
      at: placeOf(object, spec.runtimeKeys),
    },
    ...(spec.memory
      ? [plain("memory", object, { name: "memory", keys: spec.memory }, "memory across conversations", "has")]
      : []),
  ];
}

function ofSandbox({ object, spec }: ResolvedAgent): Capability[] {
  const { skills, pod, executeCodeBlocks } = spec;
  const [keys, cause] =
    skills.items.length > 0
      ? [skills.keys, ", for its skills"]
      : [executeCodeBlocks, ", for `executeCodeBlocks`"];
  const implied = keys ? [privilege(object, keys, cause, !pod.escalationForbidden)] : [];
  return [
    ...(pod.privileged ? [privilege(object, pod.privileged, "")] : implied),
    ...skills.items.map((skill) => ({
      ...plain("skill", object, skill, `skill ${code(skill.name)}`, ""),
      grants: [skill.source],
      shown: code(skill.source),
      does: `loads skill ${code(skill.name)} from ${code(skill.source)}`,
      traits: { pinned: skill.pinned },
    })),
    ...skills.secrets.map((secret) =>
      plain(
        "secret",
        object,
        { name: nameOf(secret.subject), keys: secret.keys },
        describeSource(secret),
        "fetches skills with",
      ),
    ),
    ...unverifiedTls(object, skills.verifyOff),
    ...spec.sandboxDomains.map((domain) =>
      plain("sandbox-domain", object, domain, code(domain.name), "lets its commands reach"),
    ),
    ...pod.mountPaths
      .filter(({ name }) => mountsOverConfig(name))
      .map((mount) => ({
        ...plain("config-override", object, mount, `a volume over ${code(mount.name)}`, "mounts"),
        traits: { opaque: true },
      })),
  ];
}

function ofTokenExchange(scene: Scene, { object, switches: { tokenExchange } }: ResolvedAgent): Capability[] {
  if (!tokenExchange) return [];
  const hidden = tokenExchange.source && partsOf(tokenExchange.source.subject).kind === "Secret";
  const url = hidden || tokenExchange.value === undefined ? `\${${tokenExchange.name}}` : tokenExchange.value;
  const to = receiver("token exchange", "the token exchange", scene.locate(url, object.namespace));
  return [callerToken(object, tokenExchange.keys, to, tokenExchange.name)];
}

export function agentCapabilities(scene: Scene, agent: ResolvedAgent): Capability[] {
  const { object, spec } = agent;
  const workload = workloadOf(scene.cluster, object, spec);
  const byo = spec.type === "BYO";
  return [
    ...(byo ? programCapabilities(scene, object, spec.pod) : ofBehaviour(agent)),
    ...spec.models.flatMap((use) => modelUseCapabilities(scene, object, use, spec.models[0] ?? use)),
    ...agent.connections.flatMap((connection) => ofConnection(scene, agent, connection)),
    ...spec.delegates.flatMap((entry) => ofDelegate(scene, agent, entry)),
    ...ofTokenExchange(scene, agent),
    ...ofSandbox(agent),
    ...sharedWith(object, spec.allowedNamespaces),
    ...podCapabilities(scene.cluster, object, spec.pod),
    ...identityCapabilities(scene, workload),
    ...egressCapabilities(scene, workload, placeOf(object), byo),
  ];
}
