import { fingerprint } from "../model/hash.js";
import { UNSEEN, type Destination } from "../model/network.js";
import { partsOf, type Subject } from "../model/subject.js";
import { listAt, textAt, valueAt } from "../model/values.js";
import { isIpAddress, isPrivateAddress, parseAddress, serviceNamed } from "./address.js";
import { providerOf, type Cluster } from "./cluster.js";

/** The Services that a URL passes through: an ExternalName one stands for its target. */
export function followHost(
  cluster: Cluster,
  url: string,
  namespace: string,
): { host: string; services: Subject[] } {
  let { host } = parseAddress(url);
  const services: Subject[] = [];
  for (
    let named = serviceNamed(host, namespace);
    named && !services.includes(named.subject);
    named = serviceNamed(host, namespace)
  ) {
    services.push(named.subject);
    const service = cluster.objects.get(named.subject)?.body;
    if (textAt(service, "spec", "type") !== "ExternalName") break;
    host = textAt(service, "spec", "externalName").toLowerCase();
  }
  return { host, services };
}

function isInside(cluster: Cluster, host: string, namespace: string): boolean {
  if (cluster.isTrustedHost(host) || /\.svc(\.cluster\.local\.?)?$/.test(host)) return true;
  if (isIpAddress(host)) return isPrivateAddress(host);
  const named = serviceNamed(host, namespace);
  if (!named) return false;
  return (
    named.certain ||
    cluster.namespaces.has(partsOf(named.subject).namespace) ||
    providerOf(cluster, named.subject) !== undefined
  );
}

/** Where a URL leads, for a pod in `namespace`. */
export function destinationOf(cluster: Cluster, url: string | undefined, namespace: string): Destination {
  const { host } = followHost(cluster, url ?? "", namespace);
  if (!host) return UNSEEN;
  return {
    host,
    outside: !isInside(cluster, host, namespace),
    plainHttp: ["http", ""].includes(parseAddress(url ?? "").scheme),
  };
}

/** The same for every spelling of one address, and for Services that choose the same pods. */
export function canonicalAddress(cluster: Cluster, url: string, namespace: string): string {
  const { scheme, port: written } = parseAddress(url);
  const port = written || (scheme === "https" ? "443" : "80");
  const { host, services } = followHost(cluster, url, namespace);
  const subject = isInside(cluster, host, namespace) ? services.at(-1) : undefined;
  const spec = subject && cluster.objects.get(subject)?.body.spec;
  const served = listAt(spec, "ports").find((each) => textAt(each, "port") === port);
  const pods = served &&
    valueAt(spec, "selector") && [partsOf(subject ?? "").namespace, valueAt(spec, "selector")];
  const target = pods ? [pods, textAt(served, "targetPort") || port] : [subject ?? host, port];
  const [, user = "", rest = ""] = /^(?:[^/]*\/\/)?([^/?#]*@)?[^/?#]*(.*)$/s.exec(url) ?? [];
  return fingerprint([scheme, user, target, rest.replace(/\/$/, "")]);
}
