import { placeOf } from "../manifests/manifest.js";
import { groupBy, unique } from "../model/collections.js";
import { LimitError } from "../model/errors.js";
import type { Place } from "../model/problem.js";
import { query } from "../model/query-cache.js";
import { partsOf, subjectOf, type Subject } from "../model/subject.js";
import { listAt, textAt, textMapAt, textsAt } from "../model/values.js";
import type { Cluster, ClusterObject } from "./cluster.js";
import { selects } from "./selectors.js";

/** One role that one binding gives. */
export interface BoundRole {
  readonly role: Subject;
  /** Empty for the whole cluster. */
  readonly namespace: string;
  /** Each is namespace, API group, resource, verb and object name, joined by spaces, with `*` for any. */
  readonly permissions: readonly string[];
  readonly bindingAt: Place;
  readonly roleAt?: Place;
}

const MOST_PERMISSIONS = 20_000;
// Kubernetes' own roles, each within the next. Their rules are not in any repository.
const STANDARD_ROLES = ["view", "edit", "admin"];

export function permissionCovers(held: string, wanted: string): boolean {
  const wantedParts = wanted.split(" ");
  return held.split(" ").every((part, index) => part === "*" || part === wantedParts[index]);
}

function rulePermissions(rule: unknown, role: Subject): string[] {
  const names = textsAt(rule, "resourceNames");
  const urls = textsAt(rule, "nonResourceURLs");
  const lists = [
    urls.length > 0 ? ["url"] : textsAt(rule, "apiGroups").map((group) => group || "core"),
    [...textsAt(rule, "resources"), ...urls],
    textsAt(rule, "verbs"),
    // In `resourceNames`, `*` is a name like any other.
    names.length > 0 ? names.map((name) => name.replaceAll("*", "%2A")) : ["*"],
  ];
  if (lists.reduce((product, list) => product * list.length, 1) > MOST_PERMISSIONS) {
    throw new LimitError(`A rule of ${role} is past the limit of ${MOST_PERMISSIONS} permissions.`);
  }
  return lists.reduce((all, list) =>
    all.flatMap((start) => list.map((part) => `${start} ${part.replaceAll(" ", "_")}`)),
  );
}

const permissionsOf = query((cluster: Cluster, role): string[] => {
  const { kind, name } = partsOf(role);
  const object = cluster.objects.get(role);
  if (kind === "ClusterRole" && name === "cluster-admin") return ["* * * *"];
  const standard = kind === "ClusterRole" ? STANDARD_ROLES.slice(0, STANDARD_ROLES.indexOf(name) + 1) : [];
  const selectors = [
    ...listAt(object?.body, "aggregationRule", "clusterRoleSelectors"),
    ...standard.map((each) => ({
      matchLabels: { [`rbac.authorization.k8s.io/aggregate-to-${each}`]: "true" },
    })),
  ];
  const isAggregated = ({ body }: ClusterObject): boolean =>
    selectors.some((selector) => selects(selector, textMapAt(body, "metadata", "labels")));
  const sources = [
    ...(object ? [object] : []),
    ...(selectors.length > 0 ? cluster.ofKind("ClusterRole").filter(isAggregated) : []),
  ];
  // A role whose rules we cannot list stands for itself.
  const unlisted = object
    ? selectors.map((selector) => JSON.stringify(selector).replaceAll(" ", "_"))
    : standard.length > 0
      ? standard
      : [name];
  return unique([
    ...unlisted.map((each) => `unlisted ${kind} ${each} *`),
    ...sources.flatMap(({ body }) => listAt(body, "rules").flatMap((rule) => rulePermissions(rule, role))),
  ]);
});

function userName(subject: unknown, binding: ClusterObject): string {
  const name = textAt(subject, "name");
  return textAt(subject, "kind") === "ServiceAccount"
    ? `system:serviceaccount:${textAt(subject, "namespace") || binding.namespace}:${name}`
    : name;
}

const bindingsByUser = query((cluster: Cluster) => {
  const bindings = [...cluster.ofKind("ClusterRoleBinding"), ...cluster.ofKind("RoleBinding")];
  const entries = bindings.flatMap((binding) =>
    listAt(binding.body, "subjects").map((subject, index) => ({
      binding,
      index,
      user: userName(subject, binding),
    })),
  );
  return groupBy(entries, ({ user }) => user);
});

/** What the bindings in the repository give a ServiceAccount, by its name or by its groups. */
export function rolesOf(cluster: Cluster, account: Subject): BoundRole[] {
  const byUser = bindingsByUser(cluster);
  if (byUser.size === 0) return [];
  const { namespace, name } = partsOf(account);
  const users = [
    `system:serviceaccount:${namespace}:${name}`,
    `system:serviceaccounts:${namespace}`,
    "system:serviceaccounts",
    "system:authenticated",
  ];
  return users
    .flatMap((user) => byUser.get(user) ?? [])
    .map(({ binding, index }) => {
      const scope = binding.kind === "RoleBinding" ? binding.namespace : "";
      const kind = textAt(binding.body, "roleRef", "kind");
      const role = subjectOf({
        kind,
        namespace: kind === "Role" ? scope : "",
        name: textAt(binding.body, "roleRef", "name"),
      });
      const object = cluster.objects.get(role);
      const permissions = permissionsOf(cluster, role).map((permission) => `${scope || "*"} ${permission}`);
      return {
        role,
        namespace: scope,
        permissions,
        bindingAt: placeOf(binding, ["subjects", index]),
        roleAt: object && placeOf(object, ["rules"]),
      };
    });
}
