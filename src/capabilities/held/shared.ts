import type { ClusterObject } from "../../kagent/cluster.js";
import { AGENT_KINDS } from "../../kagent/kinds.js";
import type { HostedServerSpec, RemoteServerSpec } from "../../kagent/v0/read/servers.js";
import { mergeHeaders } from "../../kagent/v0/resolve/agent.js";
import { resolveServer } from "../../kagent/v0/resolve/server.js";
import { selects, type Labels } from "../../cluster/selectors.js";
import { workloadOf, workloadsBehind } from "../../kagent/workload.js";
import { placeOf } from "../../manifests/manifest.js";
import { canonical, fingerprint } from "../../model/hash.js";
import type { Place } from "../../model/problem.js";
import { code } from "../../model/prose.js";
import { qualifiedName } from "../../model/subject.js";
import { textAt, textMapAt, valueAt } from "../../model/values.js";
import type { Capability } from "../capability.js";
import type { Scene } from "../scene.js";
import { egressCapabilities, identityCapabilities, roleCapability } from "./identity.js";
import { podCapabilities, privilege } from "./pod.js";
import { programCapabilities } from "./program.js";
import { fixedHeader, outsideHost, receiver, sharedWith, tlsCapabilities, traitsOf } from "./traffic.js";

export function remoteServerCapabilities(
  scene: Scene,
  server: ClusterObject,
  spec: RemoteServerSpec,
): Capability[] {
  const url = spec.url.name;
  const destination = scene.locate(url, server.namespace);
  const to = receiver("", code(destination.host), destination);
  const shown =
    to.outside && !url.toLowerCase().includes(to.host.toLowerCase())
      ? `${code(url)}, which is ${code(to.host)}`
      : code(url);
  const { toolServer } = scene.cluster.installation;
  return [
    {
      kind: "endpoint",
      item: "url",
      id: [],
      grants: [url, ...outsideHost(to)],
      what: "URL",
      shown,
      does: `points at ${shown}`,
      at: placeOf(server, spec.url.keys),
      traits: traitsOf(to),
    },
    ...mergeHeaders(spec.headers).map((header) => fixedHeader(scene.cluster, server, header, to)),
    ...tlsCapabilities(server, spec.tls),
    ...sharedWith(server, spec.allowedNamespaces),
    ...(server.subject === toolServer.server
      ? scene.rbac(toolServer.serviceAccount).map(roleCapability)
      : []),
  ];
}

export function hostedServerCapabilities(
  scene: Scene,
  server: ClusterObject,
  spec: HostedServerSpec,
): Capability[] {
  const workload = workloadOf(scene.cluster, server, spec);
  return [
    ...programCapabilities(scene, server, spec.pod, spec.adapter),
    ...(spec.pod.privileged ? [privilege(server, spec.pod.privileged, "")] : []),
    ...podCapabilities(scene.cluster, server, spec.pod),
    ...identityCapabilities(scene, workload),
    ...egressCapabilities(scene, workload, placeOf(server), false),
  ];
}

export function serviceCapabilities(scene: Scene, service: ClusterObject): Capability[] {
  const { body, subject, namespace, name } = service;
  const external =
    textAt(body, "spec", "type") === "ExternalName" ? textAt(body, "spec", "externalName") : "";
  const selector = textMapAt(body, "spec", "selector");
  const pods = Object.entries(selector).map(([key, value]) => `${key}=${value}`);
  const target = external
    ? code(external)
    : pods.length > 0
      ? `pods ${code(pods.sort().join(", "))}`
      : "endpoints set by hand";
  const traits = traitsOf(scene.locate(`${name}.${namespace}.svc`, namespace));
  const pointer = (item: string, grants: string[], shown: string, at: Place): Capability => ({
    kind: "endpoint",
    item,
    id: [item],
    grants,
    what: item,
    shown,
    does: `points at ${shown}`,
    at,
    traits,
  });
  // The URL that kagent derives matters only to an agent that names the Service itself.
  const url = scene.graph.users(subject).some((user) => scene.agent(user))
    ? resolveServer(scene.cluster, subject).url
    : undefined;
  return [
    pointer(
      "target",
      [external, canonical(selector)],
      target,
      placeOf(service, ["spec", external ? "externalName" : "selector"]),
    ),
    ...(url ? [pointer("url", [url], code(url), placeOf(service, ["spec", "ports"]))] : []),
    ...workloadsBehind(scene.cluster, service).flatMap((workload) => identityCapabilities(scene, workload)),
  ];
}

/** Which credential a Secret holds. The value itself is only ever hashed. */
export function secretCapabilities(maker: ClusterObject): Capability[] {
  const content = ["data", "stringData"].map((key) => valueAt(maker.body, key));
  const spec = [
    "data",
    "dataFrom",
    "secretStoreRef",
    "encryptedData",
    "template",
    "path",
    "mount",
    "itemPath",
  ].map((key) => valueAt(maker.body, "spec", key));
  const grants = [fingerprint([content, spec, valueAt(maker.body, "spec", "target", "template")])];
  const at = placeOf(maker, maker.kind === "Secret" ? [content[0] ? "data" : "stringData"] : ["spec"]);
  return [
    {
      kind: "secret",
      item: maker.name,
      id: [],
      grants,
      what: "content",
      shown: "not shown",
      does: "supplies other secret content",
      at,
      traits: { credential: true },
    },
  ];
}

/** The servers and agents whose selectors admit a namespace. */
export function namespaceCapabilities(
  { cluster }: Scene,
  namespace: string,
  labels: Labels,
  at: Place,
): Capability[] {
  return ["RemoteMCPServer", ...AGENT_KINDS]
    .flatMap((kind) => cluster.ofKind(kind))
    .flatMap(({ subject, kind, namespace: own }): Capability[] => {
      const spec = cluster.spec(subject);
      const allowed = spec && "allowedNamespaces" in spec ? spec.allowedNamespaces : undefined;
      if (own === namespace || allowed?.from !== "Selector" || !selects(allowed.selector, labels)) return [];
      const what = `${kind} ${code(qualifiedName(subject))}`;
      return [
        {
          kind: "namespace-access",
          item: qualifiedName(subject),
          id: [subject],
          grants: [],
          what,
          shown: "open to its agents",
          does: `has labels that let its agents use ${what}`,
          at,
        },
      ];
    });
}
