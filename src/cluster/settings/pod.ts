import { isModelCache } from "../../catalogue/settings.js";
import { placeOf } from "../../manifests/manifest.js";
import type { KeyPath } from "../../model/location.js";
import type { Manifest } from "../../model/manifest.js";
import type { DependencySetting } from "../../model/setting.js";
import { subjectOf, type Subject } from "../../model/subject.js";
import { listAt, recordAt, textAt, textsAt, valueAt } from "../../model/values.js";
import type { Cluster, ClusterObject } from "../cluster.js";
import { podKeys } from "../pods.js";
import { configFiles } from "./files.js";
import { argumentsSetting, fieldSetting, setting } from "./values.js";
import { settingsIn, variableSetting, type Position, type Walk } from "./walk.js";

// A ConfigMap counts by what it holds, not by its name: kustomize renames one with each edit.

function configMap({ namespace }: Manifest, name: string): Subject {
  return subjectOf({ kind: "ConfigMap", namespace, name });
}

function variablesOfContainer(
  cluster: Cluster,
  owner: ClusterObject,
  container: unknown,
  keys: KeyPath,
): DependencySetting[] {
  const variables = new Map<string, DependencySetting>();
  const fromMap = (map: ClusterObject, key: string, name: string): DependencySetting =>
    variableSetting(name, textAt(map.body, "data", key), placeOf(map, ["data", key]));
  for (const [index, source] of listAt(container, "envFrom").entries()) {
    const map = cluster.objects.get(configMap(owner, textAt(source, "configMapRef", "name")));
    const [prefix, name] = [
      textAt(source, "prefix"),
      textAt(source, "configMapRef", "name") || textAt(source, "secretRef", "name"),
    ];
    if (map)
      for (const key of Object.keys(recordAt(map.body, "data")))
        variables.set(prefix + key, fromMap(map, key, prefix + key));
    else
      variables.set(
        `envFrom ${name}`,
        setting("field", `envFrom[${name}]`, source, name, placeOf(owner, [...keys, "envFrom", index])),
      );
  }
  for (const [index, variable] of listAt(container, "env").entries()) {
    const [name, from] = [textAt(variable, "name"), valueAt(variable, "valueFrom")];
    const map = from
      ? cluster.objects.get(configMap(owner, textAt(from, "configMapKeyRef", "name")))
      : undefined;
    const at = placeOf(owner, [...keys, "env", index]);
    variables.set(
      name,
      map
        ? fromMap(map, textAt(from, "configMapKeyRef", "key"), name)
        : variableSetting(name, from ?? textAt(variable, "value"), at),
    );
  }
  return [...variables.values()];
}

/** Whether a volume is a claim that is mounted only where a model server keeps its downloads. */
function cachesModels(pod: unknown, name: string): boolean {
  const named = (each: unknown): boolean => textAt(each, "name") === name;
  const mounts = [...listAt(pod, "containers"), ...listAt(pod, "initContainers")]
    .flatMap((container) => listAt(container, "volumeMounts"))
    .filter(named);
  return (
    listAt(pod, "volumes").some((volume) => named(volume) && valueAt(volume, "persistentVolumeClaim")) &&
    mounts.length > 0 &&
    mounts.every((mount) => isModelCache(textAt(mount, "mountPath")))
  );
}

function containerSettings(
  cluster: Cluster,
  owner: ClusterObject,
  walk: Walk,
  value: unknown,
  position: Position,
  pod: unknown,
): DependencySetting[] {
  const name = textAt(value, "name");
  const container = `${position.key === "initContainers" ? "init " : ""}${name}`;
  const scratch = listAt(pod, "volumes")
    .filter((volume) => valueAt(volume, "emptyDir"))
    .map((volume) => textAt(volume, "name"));
  // Scratch space under /tmp hides nothing of the image.
  const mounts = listAt(value, "volumeMounts").filter(
    (mount) =>
      !scratch.includes(textAt(mount, "name")) ||
      !/(^|\/)\.?(tmp|cache|run|logs?)(\/|$)/.test(textAt(mount, "mountPath")),
  );
  const read = {
    name: undefined,
    env: undefined,
    envFrom: undefined,
    command: undefined,
    args: undefined,
    volumeMounts: undefined,
  };
  const mountsAt = walk.place([...position.keys, "volumeMounts"]);
  const words = (key: string): DependencySetting =>
    argumentsSetting(
      key,
      textsAt(value, key),
      walk.place(valueAt(value, key) ? [...position.keys, key] : position.keys),
    );
  return [
    setting("container", container, "", textAt(value, "image"), walk.place(position.keys)),
    ...[
      ...["command", "args"].map(words),
      ...variablesOfContainer(cluster, owner, value, position.keys),
      ...mounts.map((mount) => ({
        ...setting(
          "field",
          `volumeMounts[${textAt(mount, "mountPath")}]`,
          { ...recordAt(mount), readOnly: undefined },
          textAt(mount, "name"),
          mountsAt,
        ),
        ...(cachesModels(pod, textAt(mount, "name")) && { routine: true }),
      })),
      ...mounts
        .filter((mount) => valueAt(mount, "readOnly") === true)
        .map((mount): DependencySetting => ({
          ...setting("field", `volumeMounts[${textAt(mount, "mountPath")}].readOnly`, true, "true", mountsAt),
          effect: "restricts",
        })),
      ...settingsIn(walk, { ...recordAt(value), ...read }, { ...position, item: "" }),
    ].map((each) => ({ ...each, container })),
  ];
}

/** Reads the parts of a pod that draw on other objects. */
export function podReader(cluster: Cluster, owner: ClusterObject, plain: Walk): Walk["special"] {
  const isWorkload = podKeys(owner) !== undefined;
  return (value, position) => {
    const { path, keys } = position;
    if (isWorkload && /(^|\.)(initC|c)ontainers\[\]$/.test(path))
      return containerSettings(
        cluster,
        owner,
        plain,
        value,
        position,
        valueAt(owner.body, ...keys.slice(0, -2)),
      );
    if (!/\.volumes\[\]/.test(path)) return undefined;
    if (path.endsWith("volumes[].name")) return [];
    const files =
      path.endsWith(".configMap") && isWorkload
        ? configFiles(cluster, configMap(owner, textAt(value, "name")))
        : undefined;
    // Under their volume's name, or two volumes could trade places unseen.
    const volume = textAt(owner.body, ...keys.slice(0, keys.lastIndexOf("volumes") + 2), "name");
    if (
      path.endsWith(".persistentVolumeClaim") &&
      cachesModels(valueAt(owner.body, ...keys.slice(0, -3)), volume)
    )
      return settingsIn(plain, value, position).map((each) => ({ ...each, routine: true }));
    return (
      files && [
        ...files.map((each) => ({ ...each, item: `${volume}/${each.item}` })),
        ...settingsIn(plain, { ...recordAt(value), name: undefined }, position),
      ]
    );
  };
}

const AUTOMOUNT = "automountServiceAccountToken";

/** A pod that does not say whether it gets its ServiceAccount's token leaves that to the account. */
export function accountSettings(cluster: Cluster, owner: ClusterObject): DependencySetting[] {
  const keys = podKeys(owner);
  const pod = keys && recordAt(owner.body, ...keys, "spec");
  if (!pod || typeof pod[AUTOMOUNT] === "boolean") return [];
  const name = textAt(pod, "serviceAccountName") || textAt(pod, "serviceAccount") || "default";
  const account = cluster.objects.get(
    subjectOf({ kind: "ServiceAccount", namespace: owner.namespace, name }),
  );
  if (account?.body[AUTOMOUNT] !== false) return [];
  const made = fieldSetting(
    [...keys, "spec", AUTOMOUNT].join("."),
    AUTOMOUNT,
    false,
    placeOf(account, [AUTOMOUNT]),
  );
  return made ? [made] : [];
}
