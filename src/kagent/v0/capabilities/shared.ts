import { unescape } from "node:querystring";
import type { ClusterObject } from "../../../cluster/cluster.js";
import { canonicalAddress, destinationOf } from "../../../cluster/hosts.js";
import { egressOf } from "../../../cluster/network-policy.js";
import { rolesOf } from "../../../cluster/rbac.js";
import { dataSubject } from "../../../cluster/secrets.js";
import { workloadsBehind } from "../../../cluster/workload.js";
import { placeOf } from "../../../manifests/manifest.js";
import type { Grant } from "../../../model/capability.js";
import { canonical, fingerprint } from "../../../model/hash.js";
import { recordAt, textAt, textMapAt, valueAt } from "../../../model/values.js";
import { installationFor } from "../../chart/installation.js";
import type { EnvironmentModel } from "../../environment-model.js";
import type { HostedServerSpec, RemoteServerSpec } from "../read/servers.js";
import { mergeHeaders } from "../resolve/agent.js";
import { resolveServer } from "../resolve/server.js";
import { workloadOf } from "../workload.js";
import { egressGrants, identityGrants, roleGrant } from "./identity.js";
import { podGrants, privilege } from "./pod.js";
import { programGrants } from "./program.js";
import { callerToken, fixedHeader, outsideHost, receiver, sharedWith, tlsGrants } from "./traffic.js";

/** Without a user, a query or the transport's own ending. The rest of the path may choose a server behind a gateway. */
function serverUrl(url: string): string {
  const parsed = URL.parse(url);
  if (!parsed) return url;
  const path = unescape(parsed.pathname).replace(/\/+/g, "/");
  return `${parsed.protocol}//${parsed.host}${path.replace(/\/(mcp|sse)\/?$/, "")}`;
}

export function remoteServerGrants(
  cluster: EnvironmentModel,
  server: ClusterObject,
  spec: RemoteServerSpec,
): Grant[] {
  const { name: url, keys } = spec.url;
  const to = receiver("", destinationOf(cluster, url, server.namespace));
  const { toolServer } = installationFor(cluster.installation, server.subject);
  return [
    {
      kind: "endpoint",
      of: "server",
      item: "url",
      key: [],
      values: [url, ...outsideHost(to)],
      at: placeOf(server, keys),
      to,
      url,
      address: canonicalAddress(cluster, url, server.namespace),
      listener: canonicalAddress(cluster, url.replace(/(\/\/[^/?#]*).*/s, "$1"), server.namespace),
      serverAddress: canonicalAddress(cluster, serverUrl(url), server.namespace),
    },
    ...mergeHeaders(spec.headers).map((header) => fixedHeader(cluster, server, header, to)),
    ...(spec.passthrough ? [callerToken(server, spec.passthrough, to, "tokenPassthrough")] : []),
    ...tlsGrants(server, spec.tls),
    ...sharedWith(server, spec.allowedNamespaces),
    ...(server.subject === toolServer.server
      ? rolesOf(cluster, toolServer.serviceAccount).map(roleGrant)
      : []),
  ];
}

export function hostedServerGrants(
  cluster: EnvironmentModel,
  server: ClusterObject,
  spec: HostedServerSpec,
): Grant[] {
  const workload = workloadOf(cluster, server, spec);
  return [
    ...programGrants(cluster, server, spec.pod, spec.adapter),
    ...(spec.pod.privileged ? [privilege(server, spec.pod.privileged)] : []),
    ...podGrants(cluster, server, spec.pod),
    ...identityGrants(cluster, workload),
    ...egressGrants(egressOf(cluster, workload), placeOf(server)),
  ];
}

export function serviceGrants(cluster: EnvironmentModel, service: ClusterObject): Grant[] {
  const { body, subject, namespace, name } = service;
  const externalName =
    textAt(body, "spec", "type") === "ExternalName" ? textAt(body, "spec", "externalName") : "";
  const selector = textMapAt(body, "spec", "selector");
  const to = receiver("", destinationOf(cluster, `${name}.${namespace}.svc`, namespace));
  const { url } = resolveServer(cluster, subject);
  const endpoint = (item: string, values: string[], field: string) =>
    ({ kind: "endpoint", item, key: [item], values, at: placeOf(service, ["spec", field]), to }) as const;
  return [
    {
      ...endpoint("target", [externalName, canonical(selector)], externalName ? "externalName" : "selector"),
      of: "service",
      externalName,
      selector,
    },
    ...(url ? [{ ...endpoint("url", [url], "ports"), of: "service-url", url } as const] : []),
    ...workloadsBehind(cluster, service).flatMap((workload) => identityGrants(cluster, workload)),
  ];
}

const SOURCE_FIELDS = [
  "data",
  "dataFrom",
  "secretStoreRef",
  "encryptedData",
  "template",
  "path",
  "mount",
  "itemPath",
];

/** These say when a Secret is made, or under which name. */
const HARMLESS_FIELDS = [
  "refreshInterval",
  "refreshPolicy",
  "refreshAfter",
  "rolloutRestartTargets",
  "target",
  "destination",
  "type",
];

/** A template's labels and annotations do not alter the credential. */
function withoutMetadata(template: unknown): unknown {
  const fields = Object.entries(recordAt(template)).filter(([key]) => key !== "metadata");
  return fields.length > 0 ? Object.fromEntries(fields) : undefined;
}

/** Which credential a Secret holds. The value itself is only ever hashed. */
export function secretGrants(maker: ClusterObject): Grant[] {
  const subject = dataSubject(maker);
  if (subject === undefined) return [];
  const content = ["data", "stringData"].map((key) => valueAt(maker.body, key));
  const hashWith = (template: (value: unknown) => unknown): string =>
    fingerprint([
      content,
      SOURCE_FIELDS.map((key) => {
        const value = valueAt(maker.body, "spec", key);
        return key === "template" ? template(value) : value;
      }),
      template(valueAt(maker.body, "spec", "target", "template")),
    ]);
  // Kubernetes fills such a Secret with the token of the account that it names.
  const account = textAt(maker.body, "metadata", "annotations", "kubernetes.io/service-account.name");
  const rest = Object.entries(recordAt(maker.body, "spec")).filter(
    ([key]) => ![...SOURCE_FIELDS, ...HARMLESS_FIELDS].includes(key),
  );
  const others = account || rest.length > 0 ? fingerprint([account, Object.fromEntries(rest)]) : undefined;
  return [
    {
      kind: "secret",
      as: "content",
      item: maker.name,
      key: [],
      values: [hashWith(withoutMetadata) + (others ?? "")],
      written: hashWith((template) => template),
      others,
      at: placeOf(maker, maker.kind === "Secret" ? [content[0] ? "data" : "stringData"] : ["spec"]),
      source: { subject },
      traits: { credential: true },
    },
  ];
}
