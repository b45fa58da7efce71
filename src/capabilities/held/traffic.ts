import type { Cluster, ClusterObject } from "../../kagent/cluster.js";
import type { AllowedNamespaces, Setting, Tls } from "../../kagent/v0/read/common.js";
import { isTokenHeader, TOKEN_HEADER, type Forwarded } from "../../kagent/v0/resolve/agent.js";
import { describeSelector, requirementsOf } from "../../cluster/selectors.js";
import { placeOf } from "../../manifests/manifest.js";
import type { KeyPath } from "../../model/location.js";
import { code, type Prose } from "../../model/prose.js";
import { namesCredential } from "../../model/secrets.js";
import type { Flow } from "../../model/review.js";
import { nameOf, type Subject } from "../../model/subject.js";
import type { Capability } from "../capability.js";
import type { Destination } from "../hosts.js";
import { describeSetting, describeSource, isSecret, settingContent } from "./settings.js";

/** Whom an object sends something to. */
export interface Receiver extends Destination {
  readonly id: Subject;
  readonly name: Prose;
}

export function receiver(id: Subject, name: Prose, { host, outside, plainHttp }: Destination): Receiver {
  const atHost = outside && name !== code(host);
  return { host, outside, plainHttp, id, name: atHost ? `${name} at ${code(host)}` : name };
}

/** A move inside the cluster is the server's change alone, so only an outside host counts as content. */
export function outsideHost({ outside, host }: Destination): string[] {
  return outside ? [host] : [];
}

export function traitsOf({ host, outside, plainHttp }: Destination): Destination {
  return { host, outside, plainHttp };
}

export function flowTo({ id, host, outside }: Receiver, carries: string): Flow {
  return { to: outside || !id ? host : id, carries, outside };
}

export function fixedHeader(
  cluster: Cluster,
  owner: ClusterObject,
  header: Setting,
  to: Receiver,
): Capability {
  const content = settingContent(cluster, header);
  const credential = isSecret(header.source) || namesCredential(header.name);
  const what = `header ${code(header.name)} to ${to.name}`;
  return {
    kind: "header",
    item: header.name,
    id: [to.id, header.name.toLowerCase()],
    grants: [content, ...outsideHost(to)],
    what,
    shown: describeSetting(header),
    does: `sends ${what}, from ${describeSetting(header)}`,
    at: placeOf(owner, header.keys),
    traits: { ...traitsOf(to), credential },
    flow: credential
      ? flowTo(to, header.source ? `Secret ${nameOf(header.source.subject)}` : header.name)
      : undefined,
    uses: credential ? outsideHost(to).map((host) => `credential ${content} to ${host}`) : [],
  };
}

export function callerToken(
  owner: ClusterObject,
  keys: KeyPath,
  to: Receiver,
  by: string,
  hidden = false,
): Capability {
  return {
    kind: "caller-token",
    item: TOKEN_HEADER,
    id: [to.id],
    grants: [...outsideHost(to), ...(hidden ? [] : ["sent"])],
    what: `header ${code(TOKEN_HEADER)} to ${to.name}`,
    shown: `the caller's token${hidden ? ", behind a fixed header" : ""}`,
    does: `sends the caller's token to ${to.name} (${code(by)})${hidden ? ", though a fixed header replaces it" : ""}`,
    at: placeOf(owner, keys),
    traits: { ...traitsOf(to), credential: true },
    flow: flowTo(to, "caller's token"),
  };
}

export function forwardedHeader(
  owner: ClusterObject,
  { name, keys, by, clash }: Forwarded,
  to: Receiver,
): Capability {
  const token = callerToken(owner, keys, to, by, clash?.sent === "fixed");
  if (isTokenHeader(name)) return by === "allowedHeaders" ? { ...token, item: name } : token;
  const what = `header ${code(name)} to ${to.name}`;
  // A cookie or an access token under another name is the caller's credential all the same.
  const credential = /(^|-)(cookie|authorization|(access|id|auth)-token|jwt(-assertion)?)$/i.test(name);
  return {
    ...token,
    kind: credential ? "caller-token" : "forwarded-header",
    item: name,
    id: [to.id, name.toLowerCase()],
    what,
    shown: "the caller's value",
    flow: credential ? flowTo(to, `caller's ${name}`) : undefined,
    does: `forwards the caller's ${what}`,
    traits: { ...traitsOf(to), credential: credential || namesCredential(name) },
    uses: namesCredential(name)
      ? outsideHost(to).map((host) => `forwarded ${name.toLowerCase()} to ${host}`)
      : [],
  };
}

export function unverifiedTls(owner: ClusterObject, keys: KeyPath | undefined): Capability[] {
  if (!keys) return [];
  const item = String(keys.at(-1));
  return [
    {
      kind: "unverified-tls",
      item,
      id: [],
      grants: [],
      what: "TLS checks",
      shown: "off",
      does: "skips TLS checks",
      at: placeOf(owner, keys),
    },
  ];
}

export function tlsCapabilities(owner: ClusterObject, { verifyOff, authority }: Tls): Capability[] {
  if (!authority) return unverifiedTls(owner, verifyOff);
  const shown = describeSource(authority);
  const grants = [authority.subject, authority.key ?? ""];
  const trust: Capability = {
    kind: "secret",
    item: "tls",
    id: ["tls"],
    grants,
    what: "certificate authority",
    shown,
    does: `trusts the CA in ${shown}`,
    at: placeOf(owner, authority.keys),
  };
  return [...unverifiedTls(owner, verifyOff), trust];
}

export function sharedWith(owner: ClusterObject, { from, selector, keys }: AllowedNamespaces): Capability[] {
  if (from === "Same") return [];
  const requirements = requirementsOf(selector).sort((a, b) => (a.key < b.key ? -1 : 1));
  const shown =
    requirements.length > 0 ? `namespaces with ${describeSelector(requirements)}` : "all namespaces";
  const grants = [JSON.stringify(requirements)];
  const traits = { everyone: requirements.length === 0 };
  return [
    {
      kind: "namespaces",
      item: "allowedNamespaces",
      id: [],
      grants,
      what: "who may use it",
      shown,
      does: `lets agents in ${shown} use it`,
      at: placeOf(owner, keys),
      traits,
    },
  ];
}
