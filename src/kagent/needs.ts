import { servingLabels, servingNames, wordRuns } from "../cluster/makers.js";
import { mentionsIn } from "../cluster/mentions.js";
import { podKeys, podLabelsOf } from "../cluster/pods.js";
import { attachedNames, podSelectorOf } from "../cluster/policies.js";
import { rulesOf } from "../cluster/routes.js";
import { dataSubject } from "../cluster/secrets.js";
import { chartNamesOf, isDeployer } from "../deploy/deployers.js";
import type { Key } from "../deploy/deployment.js";
import type { Manifest } from "../model/manifest.js";
import type { Labels } from "../model/network.js";
import { nameOf } from "../model/subject.js";
import { isRecord, listAt, recordAt, textAt, textMapAt, valueAt } from "../model/values.js";
import { isKagent } from "./kinds.js";

/** Longer text is a prompt or a description, and no reference. */
const LONGEST_REFERENCE = 300;
const ADDRESS = /\b[a-z]+:\/\/[^\s"'`,;<>\\/]{1,300}/g;
/** The chart's Services bear its release's name. */
const CHART_SERVICE = /["/]([a-z\d-]{1,63})-(?:ui|controller)[".:]/g;
/** These run no code and lead no request anywhere. Shared components give one to each application, under a variable. */
const INERT =
  /^(PersistentVolumeClaim|PodDisruptionBudget|ScaledObject|\w+PodAutoscaler|Replication(Source|Destination)|(Service|Pod)Monitor|PrometheusRule)$/;

const keys = (type: Key["type"], names: readonly string[]): Key[] =>
  names.filter(Boolean).map((name) => ({ type, name }));

/** A Service, and whatever may make it or be routed to from it. */
function serviceKeys(name: string): Key[] {
  return [...keys("name", [name]), ...keys("maker", wordRuns(name).flat())];
}

function addressKeys(address: string): Key[] {
  const host = address
    .toLowerCase()
    .replace(/^\w+:\/\/([^@/]*@)?/, "")
    .replace(/[:/].*/s, "");
  const labels = host.split(".");
  const wildcards = labels.slice(1).map((_label, index) => ["*", ...labels.slice(index + 1)].join("."));
  const mayBeService = labels.length <= 2 || labels[2] === "svc" || host.includes("$");
  return [...keys("host", [host, ...wildcards]), ...(mayBeService ? serviceKeys(labels[0] ?? "") : [])];
}

function mentionKeys(value: unknown, passesOn: boolean): Key[] {
  const { objects, addresses } = mentionsIn(value, "", passesOn);
  return [
    ...objects.flatMap(({ kind, name }) => (kind === "Service" ? serviceKeys(name) : keys("name", [name]))),
    ...addresses.flatMap(addressKeys),
  ];
}

/** What one of kagent's objects, or the values of its chart, may refer to. */
export function needsOfOurs(root: unknown): Key[] {
  const found = mentionKeys(root, true);
  function visit(value: unknown): void {
    if (typeof value === "string") {
      if (value.length > LONGEST_REFERENCE || value.includes(" ")) return;
      found.push({ type: "word", name: value }, ...(value.match(ADDRESS) ?? []).flatMap(addressKeys));
    } else if (Array.isArray(value) || isRecord(value)) {
      const [kind, name] = [textAt(value, "kind") || textAt(value, "type"), textAt(value, "name")];
      if (kind === "Service") found.push(...serviceKeys(name));
      if (kind === "Secret" || kind === "ConfigMap") found.push(...keys("name", [name]));
      Object.values(value).forEach(visit);
    }
  }
  visit(root);
  return found;
}

/** The values that a selector asks for. One that asks for none may choose anything. */
function selectorKeys(selector: unknown): Key[] {
  const values = Object.values(textMapAt(selector, "matchLabels"));
  return values.length > 0 ? keys("label", values) : keys("word", [ANY_LABEL]);
}

const ANY_LABEL = "any label";
/** Charts give these to pods of any name. */
const COMMON_LABEL = /(^|\/)(component|managed-by|part-of|version|chart|heritage)$/;

/** Marked, so that a label's value finds the policies that choose it, and not the objects that are named so. */
function podLabelKeys(labels: Labels | undefined): Key[] {
  return Object.values(labels ?? {}).map((value) => ({ type: "word", name: `=${value}` }));
}

/** The labels by which a policy chooses pods. Undefined for what is no such policy. */
function chosenLabels(object: Manifest): Labels | undefined {
  return object.kind === "NetworkPolicy"
    ? textMapAt(object.body, "spec", "podSelector", "matchLabels")
    : podSelectorOf(object);
}

function podPolicyOffers(object: Manifest): Key[] | "always" {
  const labels = chosenLabels(object) ?? {};
  const values = Object.values(labels);
  // The labels that kagent and kmcp give their pods are written nowhere.
  const isNamed =
    Object.keys(labels).some((key) => !COMMON_LABEL.test(key)) &&
    !/kagent|kmcp|\$/.test(JSON.stringify(labels));
  if (isNamed) return [...keys("word", values), ...podLabelKeys(labels)];
  // Its namespace may yet be filled in.
  return object.namespace ? keys("namespace", [object.namespace]) : "always";
}

export function needsOf(object: Manifest): Key[] {
  const { kind, name, namespace, body } = object;
  const own = [...keys("namespace", [namespace]), ...keys("word", [name])];
  if (isKagent(object)) return [...own, ...needsOfOurs(body)];
  // What it installs is an object of its own.
  if (isDeployer(object) || ["Namespace", "NetworkPolicy", "Role"].includes(kind)) return [];
  if (kind === "Service") {
    const values = Object.values(textMapAt(body, "spec", "selector"));
    const external = textAt(body, "spec", "externalName");
    return [
      ...own,
      ...serviceKeys(name),
      ...keys("label", values),
      ...keys("maker", values),
      ...podLabelKeys(textMapAt(body, "spec", "selector")),
      ...(external ? addressKeys(external) : []),
    ];
  }
  if (kind.endsWith("RoleBinding")) return keys("name", [textAt(body, "roleRef", "name")]);
  if (kind === "ClusterRole")
    return [
      ...own,
      ...listAt(body, "aggregationRule", "clusterRoleSelectors").flatMap((selector) => [
        ...keys("aggregate", Object.keys(recordAt(selector, "matchLabels"))),
        ...keys(
          "aggregate",
          listAt(selector, "matchExpressions").map((each) => textAt(each, "key")),
        ),
      ]),
    ];
  const selectors = listAt(body, "spec", "mcp", "targets").flatMap((target) =>
    valueAt(target, "selector")
      ? selectorKeys(valueAt(target, "selector", "services") ?? valueAt(target, "selector", "service"))
      : [],
  );
  const runsCode = podKeys(object) !== undefined || servingNames(object).length > 0;
  return [
    // Nothing attaches itself to a policy.
    ...(attachedNames(object) ? own : []),
    ...selectors,
    ...podLabelKeys(podKeys(object) ? podLabelsOf(object) : servingLabels(object)),
    ...(runsCode ? keys("word", ["default"]) : []),
    ...(kind === "Secret"
      ? []
      : mentionKeys(kind === "ConfigMap" ? body.data : body.spec, !runsCode || kind === "MCPRemoteProxy")),
  ];
}

/** The names that a Flux or Argo CD object may give to a release. */
function releaseNames(deployer: Manifest): string[] {
  const text = JSON.stringify(deployer.body.spec ?? null);
  const given = Array.from(
    text.matchAll(/"(?:releaseName|fullnameOverride)":"([^"]+)"|fullnameOverride: ([\w-]+)/g),
    ([, a, b]) => a ?? b ?? "",
  );
  return deployer.kind === "Kustomization" ? [] : [deployer.name, ...chartNamesOf(deployer), ...given];
}

/** A release's name may be followed by the chart's `nameOverride`. */
function endingsOf(name: string): string[] {
  return name.split("-").map((_word, index, words) => words.slice(index).join("-"));
}

/** The keys by which an object can be found. Namespaces are left out of names, since a build may yet change them. */
export function offersOf(object: Manifest): Key[] | "always" {
  const { kind, name, body } = object;
  if (isKagent(object)) return "always";
  // No agent names these two charts, yet they decide whether it runs.
  const installs = isDeployer(object)
    ? releaseNames(object)
    : kind === "HelmRelease"
      ? [textAt(body, "spec", "chart")]
      : [];
  if (installs.some((each) => each === "substrate" || each === "kmcp")) return "always";
  if (isDeployer(object)) return keys("maker", installs);
  const named = (names: readonly string[]): Key[] => [...keys("name", names), ...keys("word", names)];
  const labels = textMapAt(body, "metadata", "labels");
  if (kind === "Namespace") return [...keys("namespace", [name]), ...named([name])];
  if (kind.endsWith("RoleBinding")) {
    const subjects = listAt(body, "subjects").map((subject) => textAt(subject, "name"));
    const isEveryone = subjects.some((each) => /^system:(serviceaccounts|authenticated)\b|kagent/.test(each));
    return isEveryone ? "always" : named(subjects.map((each) => each.split(":").at(-1) ?? ""));
  }
  if (kind === "ClusterRole") {
    const builtIn = Object.keys(labels).map((key) => /aggregate-to-(\w+)$/.exec(key)?.[1] ?? "");
    // `admin` takes in `edit`, which takes in `view`.
    return [
      ...named([name]),
      ...keys("aggregate", Object.keys(labels)),
      ...keys("name", builtIn.some(Boolean) ? [...builtIn, "edit", "admin"] : []),
    ];
  }
  const rules = rulesOf(object);
  const mayExpose = rules.length > 0 || ["Service", "Ingress", "Route", "NetworkPolicy"].includes(kind);
  const spec = mayExpose ? JSON.stringify(body.spec ?? null) : "";
  if (spec.includes("kagent")) return "always";
  const attached = kind === "NetworkPolicy" ? undefined : attachedNames(object);
  if (!attached) return podPolicyOffers(object);
  if (INERT.test(kind) && name.startsWith("$")) return [];
  return [
    ...Array.from(spec.matchAll(CHART_SERVICE), ([, release = ""]) =>
      keys("word", endingsOf(release)),
    ).flat(),
    // As a bare word, `default` stands for the ServiceAccount.
    ...(name === "default" && kind !== "ServiceAccount" && !dataSubject(object)
      ? keys("name", [name])
      : named([name])),
    ...named([nameOf(dataSubject(object) ?? ""), ...attached]),
    ...keys("maker", servingNames(object)),
    ...keys("label", Object.values(kind === "Service" ? labels : podLabelsOf(object))),
    ...(kind === "Service" ? keys("word", [ANY_LABEL]) : []),
    ...keys(
      "host",
      rules.flatMap(({ hosts }) => hosts),
    ),
    ...keys(
      "maker",
      listAt(body, "spec", "parentRefs").map((parent) => textAt(parent, "name")),
    ),
  ];
}
