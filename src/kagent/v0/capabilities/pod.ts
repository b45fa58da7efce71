import { isRestriction, namesAccess, namesPermission } from "../../../catalogue/settings.js";
import { dataNamed, type ClusterObject } from "../../../cluster/cluster.js";
import { configFiles } from "../../../cluster/settings/files.js";
import { showable } from "../../../cluster/settings/values.js";
import { placeOf } from "../../../manifests/manifest.js";
import type { Grant, GrantOf } from "../../../model/capability.js";
import { fingerprint } from "../../../model/hash.js";
import type { KeyPath } from "../../../model/location.js";
import { namesCredential } from "../../../model/secrets.js";
import { nameOf } from "../../../model/subject.js";
import { textAt } from "../../../model/values.js";
import type { EnvironmentModel } from "../../environment-model.js";
import type { Named } from "../read/cursor.js";
import type { Pod } from "../read/pod.js";
import { overridesConfig, redirectsTraffic, variablesOf, type Variable } from "../resolve/variables.js";
import { isSecret, settingContent } from "./traffic.js";

/** For a grant that is just a name: it is there, or it is not. */
export function named(
  owner: ClusterObject,
  { name, keys }: Named,
): Pick<Grant, "item" | "key" | "values" | "at"> {
  return { item: name, key: [name], values: [], at: placeOf(owner, keys) };
}

export function variableGrant(cluster: EnvironmentModel, owner: ClusterObject, variable: Variable): Grant {
  const { name, source, literal } = variable;
  return {
    ...named(owner, variable),
    kind: isSecret(source) ? "secret" : "variable",
    as: "variable",
    values: [settingContent(cluster, variable)],
    source,
    shown: source || literal === undefined ? undefined : showable(name, variable.value ?? ""),
    isRestriction: isRestriction(name, variable.value),
    traits: {
      redirects: redirectsTraffic(name),
      opaque: overridesConfig(name),
      credential: isSecret(source),
      restricts: !isSecret(source) && !namesCredential(name) && namesAccess(name),
    },
  };
}

function importGrant(cluster: EnvironmentModel, owner: ClusterObject, source: Pod["envFrom"][number]): Grant {
  const keys = dataNamed(cluster, source.subject)?.keys;
  return {
    kind: "env-source",
    item: nameOf(source.subject),
    key: [source.subject, source.prefix],
    values: keys?.map((key) =>
      settingContent(cluster, { name: key, keys: [], source: { ...source, key } }),
    ) ?? ["unseen"],
    at: placeOf(owner, source.keys),
    source,
    keyCount: keys?.length,
    traits: { opaque: !keys, credential: isSecret(source), restricts: keys?.some(namesPermission) ?? false },
  };
}

function volumeGrant(cluster: EnvironmentModel, owner: ClusterObject, source: Pod["mounted"][number]): Grant {
  const credential = isSecret(source);
  return {
    kind: credential ? "secret" : "mount",
    as: "volume",
    item: nameOf(source.subject),
    key: [source.subject],
    values: [
      credential
        ? (source.mounting ?? "")
        : fingerprint([
            configFiles(cluster, source.subject)
              ?.map(({ item, content }) => [item, content])
              .sort(),
            source.mounting,
          ]),
    ],
    at: placeOf(owner, source.keys),
    source,
    parts: credential
      ? undefined
      : configFiles(cluster, source.subject)?.map(({ item, content, at }) => ({
          content: item + content,
          at,
        })),
    traits: { credential, restricts: !credential },
  };
}

export function privilege(
  owner: ClusterObject,
  keys: KeyPath,
  cause?: GrantOf<"privilege">["cause"],
  privileged = true,
): Grant {
  const values = privileged ? ["privileged"] : [];
  return {
    kind: "privilege",
    item: "privileged",
    key: [],
    values,
    at: placeOf(owner, keys),
    cause,
    traits: { privileged },
  };
}

/** What agents' and MCPServers' pods have in common. */
export function podGrants(cluster: EnvironmentModel, owner: ClusterObject, pod: Pod): Grant[] {
  const grants: Grant[] = [];
  const listed = new Set(pod.env.map(({ name }) => name));
  for (const variable of variablesOf(cluster, pod).values()) {
    const { name } = variable;
    if (listed.has(name) || redirectsTraffic(name) || overridesConfig(name))
      grants.push(variableGrant(cluster, owner, variable));
  }
  for (const source of pod.envFrom) grants.push(importGrant(cluster, owner, source));
  for (const source of [...pod.mounted, ...pod.configMaps]) grants.push(volumeGrant(cluster, owner, source));
  for (const sidecar of pod.sidecars) {
    const { container, privileged } = sidecar;
    const values = [fingerprint({ ...container, resources: undefined })];
    grants.push({
      ...named(owner, sidecar),
      kind: "sidecar",
      values,
      image: textAt(container, "image"),
      traits: { privileged, restricts: true },
    });
  }
  for (const path of pod.hostPaths)
    grants.push({ ...named(owner, path), kind: "host-path", values: [path.mounting ?? ""] });
  for (const added of pod.addedCapabilities)
    grants.push({ ...named(owner, added), kind: "linux-capability" });
  if (pod.imageRegistry) {
    const { name: image, keys } = pod.imageRegistry;
    grants.push({
      kind: "image-registry",
      item: "imageRegistry",
      key: [],
      values: [image],
      at: placeOf(owner, keys),
      image,
    });
  }
  return grants;
}
