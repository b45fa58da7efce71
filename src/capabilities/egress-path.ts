import ipaddr from "ipaddr.js";
import { NAMESPACE_NAME_LABEL } from "../kagent/cluster.js";
import { describeSelector, isWithin, requirementsOf, type Requirement } from "../cluster/selectors.js";
import { code, type Prose } from "../model/prose.js";
import { listAt, textAt, textsAt, valueAt } from "../model/values.js";

interface Pods {
  readonly namespaces: readonly Requirement[];
  readonly pods: readonly Requirement[];
}

interface Block {
  readonly cidr: string;
  readonly except: readonly string[];
}

interface Ports {
  readonly protocol: string;
  /** A named port is only ever equal to itself. */
  readonly name: string;
  readonly first: number;
  readonly last: number;
}

/** One peer and one port of an egress rule. What is left out is not limited. */
export interface EgressPath {
  readonly to?: Pods | Block;
  readonly ports?: Ports;
}

function peerOf(peer: unknown, namespace: string): Pods | Block | undefined {
  const cidr = textAt(peer, "ipBlock", "cidr");
  if (cidr) return { cidr, except: textsAt(peer, "ipBlock", "except").sort() };
  const [namespaces, pods] = [valueAt(peer, "namespaceSelector"), valueAt(peer, "podSelector")];
  if (!namespaces && !pods) return undefined;
  return {
    namespaces: requirementsOf(namespaces ?? { matchLabels: { [NAMESPACE_NAME_LABEL]: namespace } }),
    pods: requirementsOf(pods),
  };
}

function portsOf(entry: unknown): Ports {
  const port = textAt(entry, "port");
  const number = /^\d+$/.test(port) ? Number(port) : undefined;
  const last = Number(textAt(entry, "endPort")) || (number ?? 65535);
  return {
    protocol: textAt(entry, "protocol") || "TCP",
    name: number === undefined ? port : "",
    first: number ?? 0,
    last,
  };
}

export function pathsOf(rule: unknown, namespace: string): EgressPath[] {
  const peers = listAt(rule, "to").map((peer) => peerOf(peer, namespace));
  const ports = listAt(rule, "ports").map(portsOf);
  return (peers.length > 0 ? peers : [undefined]).flatMap((to) =>
    ports.length > 0 ? ports.map((each) => ({ to, ports: each })) : [{ to }],
  );
}

function cidrCovers(outer: string, inner: string): boolean {
  if (!ipaddr.isValidCIDR(outer) || !ipaddr.isValidCIDR(inner)) return outer === inner;
  const [[outerAddress, outerBits], [innerAddress, innerBits]] = [
    ipaddr.parseCIDR(outer),
    ipaddr.parseCIDR(inner),
  ];
  return (
    outerAddress.kind() === innerAddress.kind() &&
    outerBits <= innerBits &&
    innerAddress.match(outerAddress, outerBits)
  );
}

function peerCovers(outer: EgressPath["to"], inner: EgressPath["to"]): boolean {
  if (!outer || !inner) return !outer;
  if ("pods" in outer)
    return (
      "pods" in inner && isWithin(inner.namespaces, outer.namespaces) && isWithin(inner.pods, outer.pods)
    );
  if ("pods" in inner || !cidrCovers(outer.cidr, inner.cidr)) return false;
  const overlaps = (hole: string): boolean => cidrCovers(hole, inner.cidr) || cidrCovers(inner.cidr, hole);
  return outer.except.filter(overlaps).every((hole) => inner.except.some((own) => cidrCovers(own, hole)));
}

export function portsCover(outer: EgressPath["ports"], inner: EgressPath["ports"]): boolean {
  if (!outer || !inner) return !outer;
  if (outer.protocol !== inner.protocol) return false;
  return outer.name ? outer.name === inner.name : outer.first <= inner.first && outer.last >= inner.last;
}

export function pathCovers(outer: EgressPath, inner: EgressPath): boolean {
  return peerCovers(outer.to, inner.to) && portsCover(outer.ports, inner.ports);
}

function describePeer(to: EgressPath["to"]): Prose {
  if (!to) return "any address";
  if ("cidr" in to) return code(to.except.length > 0 ? `${to.cidr} except ${to.except.join(", ")}` : to.cidr);
  const pods = to.pods.length > 0 ? `pods ${describeSelector(to.pods)}` : "all pods";
  const [only, ...others] = to.namespaces;
  if (!only) return `${pods} in any namespace`;
  const named = others.length === 0 && only.key === NAMESPACE_NAME_LABEL && only.operator === "In";
  return `${pods} in ${named ? code(only.values.join(", ")) : `namespaces ${describeSelector(to.namespaces)}`}`;
}

export function describePath({ to, ports }: EgressPath): Prose {
  if (!ports) return describePeer(to);
  const range = ports.first === ports.last ? String(ports.first) : `${ports.first}-${ports.last}`;
  return `${describePeer(to)} on port ${code(`${ports.name || range}/${ports.protocol}`)}`;
}
