import { isRestriction, namesPermission } from "../../../catalogue/settings.js";
import type { ClusterObject } from "../../../cluster/cluster.js";
import { canonicalAddress, destinationOf } from "../../../cluster/hosts.js";
import { requirementsOf } from "../../../cluster/selectors.js";
import { placeOf } from "../../../manifests/manifest.js";
import {
  TOKEN_HEADER,
  type DataKey,
  type Grant,
  type GrantOf,
  type Receiver,
} from "../../../model/capability.js";
import { fingerprint } from "../../../model/hash.js";
import type { KeyPath } from "../../../model/location.js";
import type { Destination } from "../../../model/network.js";
import type { Place } from "../../../model/problem.js";
import { query } from "../../../model/query-cache.js";
import { namesCredential } from "../../../model/secrets.js";
import { nameOf, partsOf } from "../../../model/subject.js";
import type { ToolRoute } from "../../../model/tool.js";
import type { EnvironmentModel } from "../../environment-model.js";
import type { AllowedNamespaces, Setting, Tls } from "../read/common.js";
import { isTokenHeader, type Forwarded } from "../resolve/agent.js";
import { resolveServer, type Server } from "../resolve/server.js";
import { valueOf } from "../resolve/variables.js";

export function receiver(id: string, { host, outside, plainHttp }: Destination): Receiver {
  return { id, host, outside, plainHttp };
}

/** A move inside the cluster is the server's change alone, so only an outside host counts as content. */
export function outsideHost({ outside, host }: Destination): string[] {
  return outside ? [host] : [];
}

const ownDestination = query((cluster: EnvironmentModel, subject) =>
  destinationOf(cluster, resolveServer(cluster, subject).url, partsOf(subject).namespace),
);

/** Where an agent in `namespace` sends its calls to a server. */
export function serverDestination(
  cluster: EnvironmentModel,
  { subject, object, url }: Server,
  namespace: string,
): Destination {
  return object?.namespace === namespace
    ? ownDestination(cluster, subject)
    : destinationOf(cluster, url, namespace);
}

const ownAddress = query((cluster: EnvironmentModel, subject) => {
  const { url } = resolveServer(cluster, subject);
  return url && canonicalAddress(cluster, url, partsOf(subject).namespace);
});

export function routeTo(
  cluster: EnvironmentModel,
  server: Server,
  headers: readonly Setting[],
  namespace: string,
): ToolRoute {
  return {
    url: server.url,
    address: ownAddress(cluster, server.subject),
    to: serverDestination(cluster, server, namespace),
    headers: headers
      .map(({ name, source }) => [name.toLowerCase(), source?.subject, source?.key].join(" "))
      .sort(),
    provider: server.object?.subject ?? server.subject,
  };
}

/** An agent's use of a server, where that is outside. */
export function outsideCalls(to: Receiver, at: Place): Grant[] {
  const { id: from, host } = to;
  return to.outside
    ? [
        {
          kind: "server",
          item: nameOf(from),
          key: [from],
          values: [host],
          at,
          to,
          uses: [`tool calls to ${host}`],
          from,
        },
      ]
    : [];
}

export function isSecret(source: DataKey | undefined): boolean {
  return source?.subject.startsWith("Secret/") ?? false;
}

/** Tells one value from another, and shows none. A Secret's own edits are reported on the Secret. */
export function settingContent(cluster: EnvironmentModel, setting: Setting): string {
  const { source, actorJwt } = setting;
  if (actorJwt) return `actorJwt ${actorJwt.audiences.join(" ")}`;
  const value = isSecret(source) ? "" : fingerprint(valueOf(cluster, setting));
  return source ? `${source.subject} ${source.key ?? ""} ${value}` : value;
}

export function fixedHeader(
  cluster: EnvironmentModel,
  owner: ClusterObject,
  header: Setting,
  to: Receiver,
): Grant {
  const { name, source, keys } = header;
  const content = settingContent(cluster, header);
  const credential = isSecret(source) || namesCredential(name);
  return {
    kind: "header",
    item: name,
    key: [to.id, name.toLowerCase()],
    values: [content, ...outsideHost(to)],
    at: placeOf(owner, keys),
    to,
    source,
    audiences: header.actorJwt?.audiences,
    isRestriction: isRestriction(name, valueOf(cluster, header)),
    traits: { credential, restricts: !namesCredential(name) && namesPermission(name) },
    uses: credential ? outsideHost(to).map((host) => `credential ${content} to ${host}`) : [],
  };
}

export function callerToken(
  owner: ClusterObject,
  keys: KeyPath,
  to: Receiver,
  by: string,
  shadowed = false,
): GrantOf<"caller-token" | "forwarded-header"> {
  return {
    kind: "caller-token",
    item: TOKEN_HEADER,
    key: [to.id],
    values: [...outsideHost(to), ...(shadowed ? [] : ["sent"])],
    at: placeOf(owner, keys),
    to,
    header: TOKEN_HEADER,
    by,
    shadowed,
    traits: { credential: true },
  };
}

export function forwardedHeader(
  owner: ClusterObject,
  { name, keys, by, clash }: Forwarded,
  to: Receiver,
): Grant {
  const token = callerToken(owner, keys, to, by, clash?.sent === "fixed");
  if (isTokenHeader(name)) return by === "allowedHeaders" ? { ...token, item: name } : token;
  // A cookie or an access token under another name is the caller's credential all the same.
  const credential = /(^|-)(cookie|authorization|(access|id|auth)-token|jwt(-assertion)?)$/i.test(name);
  return {
    ...token,
    kind: credential ? "caller-token" : "forwarded-header",
    item: name,
    key: [to.id, name.toLowerCase()],
    header: name,
    traits: { credential: credential || namesCredential(name) },
    uses: namesCredential(name)
      ? outsideHost(to).map((host) => `forwarded ${name.toLowerCase()} to ${host}`)
      : [],
  };
}

export function unverifiedTls(owner: ClusterObject, keys: KeyPath | undefined): Grant[] {
  return keys
    ? [{ kind: "unverified-tls", item: String(keys.at(-1)), key: [], values: [], at: placeOf(owner, keys) }]
    : [];
}

export function tlsGrants(owner: ClusterObject, { verifyOff, authority: source }: Tls): Grant[] {
  const grants = unverifiedTls(owner, verifyOff);
  if (!source) return grants;
  const values = [source.subject, source.key ?? ""];
  return [
    ...grants,
    {
      kind: "secret",
      as: "authority",
      item: "tls",
      key: ["tls"],
      values,
      source,
      at: placeOf(owner, source.keys),
    },
  ];
}

export function sharedWith(owner: ClusterObject, { from, selector, keys }: AllowedNamespaces): Grant[] {
  if (from === "Same") return [];
  const requirements = requirementsOf(selector).sort((a, b) => (a.key < b.key ? -1 : 1));
  return [
    {
      kind: "namespaces",
      item: "allowedNamespaces",
      key: [],
      values: [JSON.stringify(requirements)],
      at: placeOf(owner, keys),
      requirements,
      traits: { everyone: requirements.length === 0 },
    },
  ];
}
