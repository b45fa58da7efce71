import ipaddr from "ipaddr.js";
import { hasPlaceholder } from "../model/secrets.js";
import { subjectOf, type Subject } from "../model/subject.js";

export interface Address {
  /** Empty when none is written. */
  readonly scheme: string;
  readonly host: string;
  readonly port: string;
}

/** Lenient, since a URL may hold a placeholder or lack a scheme. The host follows the last `@`, as in Go. */
export function parseAddress(url: string): Address {
  const [, scheme = "", authority = ""] = /^\s*(?:([a-z][a-z\d+.-]*):\/\/)?([^/?#]*)/i.exec(url) ?? [];
  const server = authority.slice(authority.lastIndexOf("@") + 1);
  const port = /:(\d*|\$\{\w+\})$/.exec(server);
  const host = server.slice(0, port?.index).replace(/^\[(.*)\]$/, "$1");
  return {
    scheme: scheme.toLowerCase(),
    host: hasPlaceholder(host) ? host : host.toLowerCase(),
    port: port?.[1] ?? "",
  };
}

export function isIpAddress(host: string): boolean {
  // The library takes a hundred times as long to say no, because it throws.
  return /^\d|:/.test(host) && ipaddr.isValid(host);
}

/** Link-local addresses are left out: cloud metadata lives there. */
export function isPrivateAddress(host: string): boolean {
  return ["private", "loopback", "uniqueLocal", "carrierGradeNat"].includes(ipaddr.process(host).range());
}

/** The Service that a host would name, for a pod in `namespace`. `certain` is false for `name.namespace`. */
export function serviceNamed(
  host: string,
  namespace: string,
): { subject: Subject; certain: boolean } | undefined {
  const [, name, written, suffix] =
    /^([\w-]+)(?:\.([\w-]+)(\.svc(?:\.cluster\.local\.?)?)?)?$/.exec(host) ?? [];
  if (!name || isIpAddress(host)) return undefined;
  return {
    subject: subjectOf({ kind: "Service", namespace: written ?? namespace, name }),
    certain: !written || Boolean(suffix),
  };
}

export function pathOf(url: string): string {
  return /^\s*(?:[a-z][a-z\d+.-]*:\/\/)?[^/?#]*([^?#]*)/i.exec(url)?.[1] ?? "";
}
