import { unique } from "../model/collections.js";
import type { KeyPath } from "../model/location.js";
import type { Manifest } from "../model/manifest.js";
import { partsOf } from "../model/subject.js";
import { listAt, textAt, textMapAt, textsAt, valueAt } from "../model/values.js";
import { serviceNamed } from "./address.js";
import { NO_KEYS, type Cluster, type ClusterObject, type Index } from "./cluster.js";
import { isClusterKind } from "./kinds.js";

/** One rule of an HTTPRoute, Ingress or VirtualService. */
export interface RouteRule {
  /** Its hosts and paths, which tell it from the route's other rules. */
  readonly name: string;
  readonly keys: KeyPath;
  readonly hosts: readonly string[];
  /** Empty for a match that may take any path. */
  readonly prefixes: readonly string[];
}

/** A rule that a request takes. */
export interface Taken {
  readonly route: ClusterObject;
  readonly rule: RouteRule;
}

function rule(keys: KeyPath, hosts: readonly string[], paths: readonly string[]): RouteRule {
  // A regular expression is taken as the text before its first special character.
  const prefixes = (paths.length > 0 ? paths : [""]).map(
    (path) => /^\^?([\w/-]*)/.exec(path)?.[1]?.replace(/\/$/, "") ?? "",
  );
  return { name: paths.join(" ") || "/", keys, hosts: hosts.map((host) => host.toLowerCase()), prefixes };
}

function entranceOf({ namespace, name }: Pick<Manifest, "namespace" | "name">): string {
  return `${namespace}/${name}`;
}

/** In a mesh a host stands for its Service, however the caller spells that. */
function meshHosts(hosts: readonly string[], namespace: string): string[] {
  const services = hosts.flatMap((host) => serviceNamed(host, namespace)?.subject ?? []);
  return [...hosts, ...services.map(partsOf).map(entranceOf)];
}

/** Whether a VirtualService sends requests to the one host that they were for, as one that only sets timeouts does. */
export function leadsBack({ namespace, body }: Manifest, destination: string): boolean {
  const serviceOf = (host: string): string => serviceNamed(host, namespace)?.subject ?? host;
  return textsAt(body, "spec", "hosts").every((host) => serviceOf(host) === serviceOf(destination));
}

export function rulesOf({ kind, group, namespace, body }: Manifest): RouteRule[] {
  if (kind === "Ingress")
    return [
      ...listAt(body, "spec", "rules").flatMap((each, outer) =>
        listAt(each, "http", "paths").map((path, inner) => {
          const [host, keys] = [textAt(each, "host"), ["spec", "rules", outer, "http", "paths", inner]];
          const made = rule(keys, host ? [host] : [], [textAt(path, "path")]);
          return { ...made, name: host + made.name };
        }),
      ),
    ];
  if (kind === "VirtualService")
    return listAt(body, "spec", "http").map((each, index) => {
      const paths = listAt(each, "match").map((match) => Object.values(textMapAt(match, "uri"))[0] ?? "");
      return rule(["spec", "http", index], meshHosts(textsAt(body, "spec", "hosts"), namespace), paths);
    });
  if (kind === "IngressRoute")
    return listAt(body, "spec", "routes").map((each, index) => {
      const quoted = (matcher: RegExp): string[] =>
        Array.from(textAt(each, "match").matchAll(matcher), ([, text = ""]) => text);
      return {
        ...rule(["spec", "routes", index], quoted(/Host\(`([^`]+)`/g), quoted(/Path(?:Prefix)?\(`([^`]+)`/g)),
        name: textAt(each, "match"),
      };
    });
  if (!kind.endsWith("Route") || group === "" || !valueAt(body, "spec", "parentRefs")) return [];
  const hosts = textsAt(body, "spec", "hostnames");
  if (kind === "MCPRoute")
    return [rule(["spec", "backendRefs"], hosts, [textAt(body, "spec", "path") || "/mcp"])];
  return listAt(body, "spec", "rules").map((each, index) =>
    rule(
      ["spec", "rules", index],
      hosts,
      listAt(each, "matches").map((match) => textAt(match, "path", "value")),
    ),
  );
}

/** A route is found by each host, and by each Gateway or Service that it is attached to. */
const BY_ENTRANCE: Index = (object) => {
  if (isClusterKind(object)) return NO_KEYS;
  const parents = listAt(object.body, "spec", "parentRefs").map(
    (parent) => `${textAt(parent, "namespace") || object.namespace}/${textAt(parent, "name")}`,
  );
  return rulesOf(object).flatMap(({ hosts }) => [...parents, ...hosts]);
};

function wildcardsOf(host: string): string[] {
  const labels = host.split(".");
  return labels.slice(1).map((_label, index) => ["*", ...labels.slice(index + 1)].join("."));
}

/** The rules that a request may take, of the routes for its host or of those attached to its `parents`. */
export function rulesTaken(
  cluster: Cluster,
  host: string,
  path: string,
  parents: readonly Pick<Manifest, "namespace" | "name">[],
): Taken[] {
  const names = [host, ...wildcardsOf(host)];
  const exact = [host, ...parents.map(entranceOf)];
  const entrances = [...names, ...exact];
  const scored = unique(entrances.flatMap((key) => cluster.find(BY_ENTRANCE, key))).flatMap((route) =>
    rulesOf(route).flatMap((each) => {
      const lengths = each.prefixes.filter((prefix) => path.startsWith(prefix)).map(({ length }) => length);
      // A header can name another host, so a rule for one counts when nothing else does.
      const byHost = each.hosts.some((name) => exact.includes(name))
        ? 3
        : each.hosts.some((name) => names.includes(name))
          ? 2
          : Number(each.hosts.length === 0);
      const isPossible =
        lengths.length > 0 && (byHost > 0 || (parents.length > 0 && Math.max(...lengths) > 0));
      return isPossible ? [{ route, rule: each, score: byHost * 10_000 + Math.max(...lengths) }] : [];
    }),
  );
  const best = scored.reduce((most, { score }) => Math.max(most, score), 0);
  return scored.filter(({ score }) => score === best);
}
