import { isIpAddress, isPrivateAddress, parseAddress, serviceNamed } from "../cluster/address.js";
import { providerOf, type Cluster } from "../kagent/cluster.js";
import { followHost } from "../kagent/v0/resolve/server.js";
import { partsOf } from "../model/subject.js";
import { nameMatcher } from "../settings/patterns.js";

export interface Destination {
  /** Empty when we cannot see it. */
  readonly host: string;
  readonly outside: boolean;
  readonly plainHttp: boolean;
}

export type Locator = (url: string | undefined, namespace: string) => Destination;

export const UNSEEN: Destination = { host: "", outside: false, plainHttp: false };

/** `namespaces` are those of the base: a pull request cannot make `example.com` inside by adding a namespace `com`. */
export function hostLocator(
  cluster: Cluster,
  namespaces: ReadonlySet<string>,
  trustedHosts: readonly string[],
): Locator {
  const isTrusted = nameMatcher(trustedHosts.map((host) => host.toLowerCase()));

  function isInside(host: string, namespace: string): boolean {
    if (isTrusted(host) || /\.svc(\.cluster\.local\.?)?$/.test(host)) return true;
    if (isIpAddress(host)) return isPrivateAddress(host);
    const named = serviceNamed(host, namespace);
    if (!named) return false;
    return (
      named.certain ||
      namespaces.has(partsOf(named.subject).namespace) ||
      providerOf(cluster, named.subject) !== undefined
    );
  }

  function destinationOf(url: string, namespace: string): Destination {
    const { host } = followHost(cluster, url, namespace);
    if (!host) return UNSEEN;
    return {
      host,
      outside: !isInside(host, namespace),
      plainHttp: ["http", ""].includes(parseAddress(url).scheme),
    };
  }
  return (url, namespace) =>
    cluster.queries.remember("destinations", `${namespace.length} ${namespace}${url ?? ""}`, () =>
      destinationOf(url ?? "", namespace),
    );
}
