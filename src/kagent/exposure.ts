import { parseAddress } from "../cluster/address.js";
import { NO_KEYS, type Cluster, type ClusterObject, type Index } from "../cluster/cluster.js";
import { mentionsIn } from "../cluster/mentions.js";
import { labelKeys } from "../cluster/pods.js";
import { attachedTo } from "../cluster/policies.js";
import { rolesOf } from "../cluster/rbac.js";
import { rulesOf } from "../cluster/routes.js";
import { selects } from "../cluster/selectors.js";
import { settingsOf, withUniqueItems } from "../cluster/settings/settings.js";
import { setting } from "../cluster/settings/values.js";
import { below, settingsIn, TOP, type Walk } from "../cluster/settings/walk.js";
import { cloudIdentityOf } from "../cluster/workload.js";
import { placeOf } from "../manifests/manifest.js";
import { grantKey } from "../model/capability.js";
import { unique } from "../model/collections.js";
import type { Exposure, Guard, OpenService } from "../model/exposure.js";
import { isUnderReview, type AccountGrants } from "../model/inventory.js";
import { partsOf, subjectOf, type Subject } from "../model/subject.js";
import { listAt, textAt, textMapAt, textsAt, valueAt } from "../model/values.js";
import { identityGrants, roleGrant } from "./v0/capabilities/identity.js";

const ROUTING = /Route(TCP)?$|^(Ingress|VirtualService|HTTPProxy|Mapping|TunnelBinding)$/;
const GUARDING = /Middleware$|Policy$|Filter$|Plugin$|^Gateway$/;
/** Annotations that choose who can connect, though their names speak of no access. */
const OPENING =
  /scheme|snippet|funnel|internal|expose|entrypoints|middlewares|plugins|cidrs|ranges?$|balancer-type|class$/i;

function servicesIn(value: unknown, namespace: string): Subject[] {
  const { objects, addresses } = mentionsIn(value, namespace, true);
  const hosts = addresses.map((address) => parseAddress(address).host.split("."));
  // OpenShift's Route and Contour's HTTPProxy name theirs under other keys.
  const others = [valueAt(value, "to"), ...listAt(value, "alternateBackends"), ...listAt(value, "subjects")];
  return [
    ...objects.filter(({ kind }) => kind === "Service"),
    ...hosts.map(([name = "", inside = namespace]) => ({ name, namespace: inside })),
    ...others.map((each) => ({ name: textAt(each, "name"), namespace })),
  ].map((each) => subjectOf({ ...each, kind: "Service" }));
}

const BY_BACKEND: Index = ({ kind, body, namespace }) => {
  if (kind === "Service") {
    const [name = "", inside = ""] = textAt(body, "spec", "externalName").split(".");
    return name
      ? [subjectOf({ kind, namespace: inside, name })]
      : labelKeys(namespace, textMapAt(body, "spec", "selector"));
  }
  return ROUTING.test(kind) ? servicesIn(body.spec, namespace) : NO_KEYS;
};

const GUARDS_BY_NAME: Index = ({ kind, namespace, name }) =>
  GUARDING.test(kind) ? [`${namespace}/${name}`] : NO_KEYS;

/** Empty for a route of the mesh, which only pods take. */
function entrancesOf({ kind, body, namespace }: ClusterObject): string[] {
  if (kind === "VirtualService") return textsAt(body, "spec", "gateways").filter((name) => name !== "mesh");
  if (valueAt(body, "spec", "parentRefs"))
    return listAt(body, "spec", "parentRefs")
      .filter((parent) => textAt(parent, "kind") !== "Service")
      .map((parent) => `${textAt(parent, "namespace") || namespace}/${textAt(parent, "name")}`);
  const named =
    textAt(body, "spec", "ingressClassName") ||
    textAt(body, "metadata", "annotations", "kubernetes.io/ingress.class");
  const points = textsAt(body, "spec", "entryPoints");
  return points.length > 0 ? points : [named];
}

/** What the object itself, and all that is attached to it or that it names, asks of a caller. */
function guardsOf(cluster: Cluster, object: ClusterObject, rule: unknown, through: string): Guard[] {
  const { kind, body, namespace } = object;
  const walk: Walk = { kind, place: (keys) => placeOf(object, keys.length > 1 ? keys : []) };
  const annotations = Object.entries(textMapAt(body, "metadata", "annotations")).filter(
    ([name]) => name !== "kubernetes.io/ingress.class",
  );
  const own = settingsIn(walk, { metadata: { annotations: Object.fromEntries(annotations) } }, TOP).map(
    (each) => ({
      ...each,
      routine: each.routine && !OPENING.test(each.item),
      container:
        /auth(?!.*enable)|(white|allow)list|middlewares|ssl-redirect/i.test(each.item) &&
        each.shown !== "false" &&
        !each.item.includes("enable")
          ? each.item
          : "",
    }),
  );
  const ranges = textsAt(body, "spec", "loadBalancerSourceRanges");
  const limits =
    ranges.length > 0
      ? [
          {
            ...setting(
              "field",
              "spec.loadBalancerSourceRanges",
              ranges,
              ranges.join(", "),
              placeOf(object, ["spec", "loadBalancerSourceRanges"]),
            ),
            allows: ranges,
            container: "ranges",
          },
        ]
      : [];
  const filters = ["filters", "middlewares"].flatMap((key) =>
    settingsIn(walk, valueAt(rule, key), below(TOP, key)).map((each) => ({
      ...each,
      at: placeOf(object),
      container: key,
    })),
  );
  const named = [
    ...mentionsIn(rule, namespace, false)
      .objects.filter((each) => each.kind !== "Service")
      .map((each) => `${each.namespace}/${each.name}`),
    ...annotations
      .filter(([name]) => name.endsWith(".middlewares"))
      .flatMap(([, names]) => names.split(","))
      .map((name) => name.trim().replace(`${namespace}-`, `${namespace}/`).replace(/@.*/, "")),
  ].flatMap((key) => cluster.find(GUARDS_BY_NAME, key));
  const [gatewayNamespace = "", gateway] = through.split("/");
  const attached = [
    ...attachedTo(cluster, object, object),
    ...(gateway === undefined
      ? []
      : attachedTo(cluster, { kind: "Gateway", namespace: gatewayNamespace, name: gateway })),
  ];
  const others = unique([...named, ...attached]).flatMap((guard) =>
    settingsOf(cluster, guard).map((each) => ({
      ...each,
      item: `${guard.kind} ${each.item}`,
      container: guard.kind,
      holder: guard.subject,
    })),
  );
  return withUniqueItems([...own, ...limits, ...filters, ...others]);
}

function routeExposures(
  cluster: Cluster,
  route: ClusterObject,
  backend: Subject,
  service: Subject,
): Exposure[] {
  const { body, namespace, subject } = route;
  const leadsThere = (value: unknown): boolean => servicesIn(value, namespace).includes(backend);
  const rules = rulesOf(route).filter(({ keys }) => leadsThere(valueAt(body, ...keys)));
  const hosts = [textAt(body, "spec", "host") || textAt(body, "spec", "virtualhost", "fqdn")];
  const isWhole = rules.length === 0 || leadsThere(valueAt(body, "spec", "defaultBackend"));
  return [...rules, ...(isWhole ? [{ keys: ["spec"], hosts, prefixes: [""] }] : [])].flatMap((rule) =>
    entrancesOf(route).flatMap((through) => {
      const [guards, at] = [
        guardsOf(cluster, route, valueAt(body, ...rule.keys), through),
        placeOf(route, rule.keys),
      ];
      return (rule.hosts.length > 0 ? rule.hosts : [""]).flatMap((host) =>
        rule.prefixes.map((prefix) => ({ subject, service, through, host, prefix, guards, at })),
      );
    }),
  );
}

function serviceExposures(cluster: Cluster, object: ClusterObject, service: Subject): Exposure[] {
  const { body, subject } = object;
  const type = textAt(body, "spec", "type");
  const ways = [
    ...(type === "LoadBalancer" || type === "NodePort" ? [type] : []),
    ...textsAt(body, "spec", "externalIPs"),
    ...(textAt(body, "metadata", "annotations", "tailscale.com/expose") === "true" ? ["Tailscale"] : []),
  ];
  const at = placeOf(object, ["spec", "type"]);
  return ways.map((through) => ({
    subject,
    service,
    through,
    host: "",
    prefix: "",
    guards: guardsOf(cluster, object, undefined, ""),
    at,
  }));
}

/** The ways in that manifests open to kagent's own Services, or to their pods under another name. */
export function exposuresOf(cluster: Cluster, open: readonly OpenService[]): Exposure[] {
  return open.flatMap(({ service, podLabels }) => {
    const aliases = unique(
      [service, ...labelKeys(partsOf(service).namespace, podLabels)].flatMap((key) =>
        cluster.find(BY_BACKEND, key),
      ),
    ).filter(
      ({ kind, body }) =>
        kind === "Service" && selects({ matchLabels: textMapAt(body, "spec", "selector") }, podLabels),
    );
    return unique([service, ...aliases.map(({ subject }) => subject)]).flatMap((backend) => {
      const object = cluster.objects.get(backend);
      const routes = cluster
        .find(BY_BACKEND, backend)
        .filter((each) => each.kind !== "Service" && isUnderReview(each));
      return [
        ...(isUnderReview(object) ? serviceExposures(cluster, object, service) : []),
        ...routes.flatMap((route) => routeExposures(cluster, route, backend, service)),
      ];
    });
  });
}

/** What the repository binds to the ServiceAccounts of the chart's own pods, and not to all of their neighbours. */
export function accountGrants(
  cluster: Cluster,
  accounts: readonly Subject[],
  rolesToldFor: Subject,
): AccountGrants[] {
  return accounts.map((account) => {
    const anyone = subjectOf({ ...partsOf(account), name: "" });
    const shared = rolesOf(cluster, anyone).map(roleGrant).map(grantKey);
    const cloudIdentity = cloudIdentityOf(cluster.objects.get(account));
    const grants = identityGrants(cluster, {
      namespace: partsOf(account).namespace,
      labels: () => ({}),
      account,
      cloudIdentity,
    });
    return {
      account,
      grants: grants.filter(
        (grant) => grant.kind !== "rbac" || (account !== rolesToldFor && !shared.includes(grantKey(grant))),
      ),
    };
  });
}
