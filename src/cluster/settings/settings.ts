import { isHarmlessPath } from "../../catalogue/settings.js";
import { placeOf } from "../../manifests/manifest.js";
import { groupBy } from "../../model/collections.js";
import type { Manifest } from "../../model/manifest.js";
import type { Place } from "../../model/problem.js";
import { settingKey, type DependencySetting } from "../../model/setting.js";
import { asText, isRecord, recordAt, textAt } from "../../model/values.js";
import type { Cluster, ClusterObject } from "../cluster.js";
import { leadsBack, rulesOf } from "../routes.js";
import { configFiles } from "./files.js";
import { accountSettings, podReader } from "./pod.js";
import { portSettings } from "./ports.js";
import { setting } from "./values.js";
import { below, settingsIn, TOP, type Position, type Walk } from "./walk.js";

/** The top-level keys that the subject holds, or the cluster writes. */
const NOT_SETTINGS = ["apiVersion", "kind", "metadata", "status"];
/** Where a Secret comes from is rated by where it goes. */
const SECRET_STORE = /SecretStore$|^VaultAuth$|^VaultConnection$/;

/** Two settings of one name, as in a list with two items of one name, must not hide each other. */
export function withUniqueItems(settings: readonly DependencySetting[]): DependencySetting[] {
  return [...groupBy(settings, settingKey).values()].flatMap((same) =>
    same.map((each, index) => (index === 0 ? each : { ...each, item: `${each.item} (${index + 1})` })),
  );
}

/** Whether it limits a policy to one listener or rule of its target. */
export function isSection({ item }: { readonly item: string }): boolean {
  return /(^| )spec\.targetRefs?(\[[^\]]*\])?\.sectionName( \(\d+\))?$/.test(item);
}

function namesTarget(key: string): boolean {
  return /^target(Refs?|Selectors)$/.test(key);
}

function isEmpty(value: unknown, { path }: Position): boolean {
  return path.startsWith("spec") && isRecord(value) && Object.keys(value).every(namesTarget);
}

/** All that is set in an object and is not known to be harmless. */
export function settingsOf(cluster: Cluster, object: ClusterObject): DependencySetting[] {
  const { kind, body, subject } = object;
  if (kind === "ConfigMap") return withUniqueItems(configFiles(cluster, subject) ?? []);
  const plain: Walk = { kind, place: (keys) => placeOf(object, keys) };
  const rules = new Map(rulesOf(object).map((rule) => [rule.keys.join("."), rule]));
  const readPod = podReader(cluster, object, plain);
  const inRule: Walk = {
    ...plain,
    special: (value, { path }) =>
      path === "spec.http[].route[].destination.host" && leadsBack(object, asText(value)) ? [] : undefined,
  };
  const isPolicy = kind.endsWith("Policy") && Object.keys(recordAt(body, "spec")).some(namesTarget);
  const walk: Walk = {
    ...plain,
    special(value, position) {
      // A host is part of its rules' names.
      if (kind === "Ingress" && position.path === "spec.rules[].host") return [];
      // We take a policy to cover all of its target, so one that moves to a part of it must show here.
      if (isSection(position))
        return [setting("field", position.item, value, asText(value), plain.place(position.keys))];
      // `extAuth: {disable: {}}` switches a login off, and a policy with only a target replaces the one above it.
      if (isPolicy && isEmpty(value, position) && !isHarmlessPath(kind, position.path))
        return [
          setting("field", position.item, {}, "{}", plain.place(position.keys)),
          ...Object.entries(recordAt(value)).flatMap(([key, each]) =>
            settingsIn(walk, each, below(position, key)),
          ),
        ];
      const rule = rules.get(position.keys.join("."));
      if (!rule) return readPod?.(value, position);
      return settingsIn(inRule, value, { ...position, item: `rules[${rule.name}]` }).map((each) => ({
        ...each,
        rule: `${subject} ${rule.name}`,
      }));
    },
  };
  const { labels, annotations } = recordAt(body, "metadata");
  const fields = Object.fromEntries(Object.entries(body).filter(([key]) => !NOT_SETTINGS.includes(key)));
  const settings = withUniqueItems([
    ...settingsIn(walk, { ...fields, metadata: { labels, annotations } }, TOP),
    ...accountSettings(cluster, object),
    ...portSettings(cluster, object),
  ]);
  // Where a policy applies matters only if what it does matters.
  if (settings.every(isSection)) return [];
  return SECRET_STORE.test(kind) ? settings.map((each) => ({ ...each, routine: true })) : settings;
}

const POD_SECURITY = "pod-security.kubernetes.io/enforce";
/** With no label, the cluster's default applies, which may be any. */
const POD_SECURITY_LEVELS = ["restricted", "baseline", "", "privileged"];

/** What a Namespace, which the repository may not hold, lets its pods do. */
export function podSecurityOf(namespace: Manifest | undefined, at: Place): DependencySetting {
  const level = textAt(namespace?.body, "metadata", "labels", POD_SECURITY);
  const rank = POD_SECURITY_LEVELS.indexOf(level);
  const place = namespace && level ? placeOf(namespace, ["metadata", "labels", POD_SECURITY]) : at;
  return {
    ...setting("pod-security", POD_SECURITY, level, level, place),
    allows: rank < 0 ? [level] : POD_SECURITY_LEVELS.slice(0, rank + 1),
  };
}
