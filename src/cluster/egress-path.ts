import ipaddr from "ipaddr.js";
import { NAMESPACE_NAME_LABEL, type EgressPath, type Ports } from "../model/network.js";
import { listAt, textAt, textsAt, valueAt } from "../model/values.js";
import { isWithin, requirementsOf } from "./selectors.js";

function peerOf(peer: unknown, namespace: string): EgressPath["to"] {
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

export function egressPaths(rule: unknown, namespace: string): EgressPath[] {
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
