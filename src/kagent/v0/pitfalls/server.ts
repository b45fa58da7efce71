import { pitfallCatalogue } from "../../../catalogue/pitfalls.js";
import { parseAddress, serviceNamed, type Address } from "../../../cluster/address.js";
import {
  NO_KEYS,
  providerOf,
  providersOf,
  type ClusterObject,
  type Index,
} from "../../../cluster/cluster.js";
import { destinationOf } from "../../../cluster/hosts.js";
import type { PitfallCause } from "../../../model/causes/pitfalls.js";
import { flatMap } from "../../../model/collections.js";
import { hasPlaceholder } from "../../../model/secrets.js";
import { nameOf } from "../../../model/subject.js";
import { listAt, textAt, valueAt } from "../../../model/values.js";
import type { ObjectProblem } from "../../checks/object-problem.js";
import type { EnvironmentModel } from "../../environment-model.js";
import type { Setting } from "../read/common.js";
import type { Spec } from "../read/read.js";

const GO_DURATION = /^[-+]?(0|((\d+(\.\d*)?|\.\d+)([nuµμm]?s|m|h))+)$/;

function invalidDurations({ body }: ClusterObject, fields: readonly string[]): ObjectProblem[] {
  return fields.flatMap((field): ObjectProblem[] => {
    const value = valueAt(body, "spec", field);
    // The schema refuses what is not text.
    if (typeof value !== "string" || GO_DURATION.test(value) || hasPlaceholder(value)) return [];
    return [{ cause: { type: "duration-invalid", field, value }, key: field, keys: ["spec", field] }];
  });
}

function isInGit({ provenance }: ClusterObject): boolean {
  return provenance === "manifest" || provenance === "neighbour";
}

const SERVICES_BY_NAME: Index = ({ subject, name }) => (subject.startsWith("Service/") ? [name] : NO_KEYS);

function wrongPort(service: ClusterObject, { scheme, port: written }: Address): PitfallCause | undefined {
  const { spec } = service.body;
  // Neither of these is proxied, so the port is the target's own.
  if (textAt(spec, "type") === "ExternalName" || textAt(spec, "clusterIP") === "None") return undefined;
  const port = written || (scheme === "https" ? "443" : "80");
  const ports = listAt(spec, "ports").map((each) => textAt(each, "port"));
  if (ports.length === 0 || ports.includes(port) || [port, ...ports].some(hasPlaceholder)) return undefined;
  const isTarget = listAt(spec, "ports").some((each) => textAt(each, "targetPort") === port);
  return { type: "service-port", service: service.subject, port, ports, isTarget };
}

function serviceMismatch(
  cluster: EnvironmentModel,
  { namespace }: ClusterObject,
  url: string,
): PitfallCause | undefined {
  const address = parseAddress(url);
  const service = serviceNamed(address.host, namespace)?.subject;
  if (!service || hasPlaceholder(service)) return undefined;
  const provider = providerOf(cluster, service);
  if (provider)
    return provider.subject === service && isInGit(provider) ? wrongPort(provider, address) : undefined;
  if (service === cluster.installation.retiredService) return { type: "service-retired", service };
  // A bare name is looked up in the namespace of whoever calls.
  if (!address.host.includes(".") || destinationOf(cluster, url, namespace).outside) return undefined;
  const namespaces = cluster
    .find(SERVICES_BY_NAME, nameOf(service))
    .filter(isInGit)
    .map((each) => each.namespace);
  return namespaces.length > 0 && namespaces.every((each) => each && !hasPlaceholder(each))
    ? { type: "service-namespace", service, namespaces }
    : undefined;
}

function expiringGenerator({ kind, body }: ClusterObject): string[] {
  if (kind !== "ExternalSecret") return [];
  return [...listAt(body, "spec", "dataFrom"), ...listAt(body, "spec", "data")]
    .map((entry) => textAt(entry, "sourceRef", "generatorRef", "kind"))
    .filter((generator) => pitfallCatalogue().expiringTokens.includes(generator));
}

/** The controller copies a header's value into the agent's configuration, and does not watch its Secret. */
export function expiringHeaders(cluster: EnvironmentModel, headers: readonly Setting[]): ObjectProblem[] {
  return flatMap(headers, ({ name, source }): ObjectProblem[] => {
    const [generator] = source ? flatMap(providersOf(cluster, source.subject), expiringGenerator) : [];
    if (!source || !generator) return [];
    const { subject: secret, keys } = source;
    return [{ cause: { type: "token-expires", header: name, secret, generator }, key: secret, keys }];
  });
}

/** What the API server admits in a server, and then does not work. */
export function serverPitfalls(
  cluster: EnvironmentModel,
  object: ClusterObject,
  spec: Spec | undefined,
): ObjectProblem[] {
  if (spec?.is === "hosted-server") return invalidDurations(object, ["timeout"]);
  if (spec?.is !== "remote-server") return [];
  const cause = serviceMismatch(cluster, object, spec.url.name);
  return [
    ...invalidDurations(object, ["timeout", "sseReadTimeout"]),
    ...(cause ? [{ rule: "service-mismatch", cause, key: cause.type, keys: spec.url.keys }] : []),
    ...expiringHeaders(cluster, spec.headers),
  ];
}
