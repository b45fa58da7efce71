import { isCloudIdentity } from "../../../cluster/workload.js";
import { memoizeWeakly } from "../../../model/collections.js";
import { fingerprint } from "../../../model/hash.js";
import type { KeyPath } from "../../../model/location.js";
import { textMapAt, valueAt, type Fields } from "../../../model/values.js";
import { dataSource, readLiterals, type DataSource, type Setting } from "./common.js";
import { byName, Cursor, type Named } from "./cursor.js";

export interface Sidecar extends Named {
  readonly container: Fields;
  readonly privileged: boolean;
}

export interface HostPath extends Named, Mounting {}

interface Mounting {
  /** A hash of the rest of the volume, and of where and how it is mounted. */
  readonly mounting?: string;
}

/** What an agent's or an MCPServer's pod runs and holds. */
export interface Pod {
  readonly keys: KeyPath;
  readonly image?: Named;
  readonly command: readonly Named[];
  readonly imageRegistry?: Named;
  readonly env: readonly Setting[];
  readonly envFrom: readonly (DataSource & { readonly prefix: string })[];
  /** Secrets and ConfigMaps that are mounted as files. */
  readonly mounted: readonly (DataSource & Mounting)[];
  /** Volumes of ConfigMaps. The cluster makes many, so these are no references to check. */
  readonly configMaps: readonly (DataSource & Mounting)[];
  readonly hostPaths: readonly HostPath[];
  readonly mountPaths: readonly Named[];
  readonly sidecars: readonly Sidecar[];
  readonly privileged?: KeyPath;
  readonly addedCapabilities: readonly Named[];
  readonly escalationForbidden: boolean;
  readonly serviceAccount?: Named;
  /** Annotations of the ServiceAccount that is generated when none is named. */
  readonly cloudIdentity: readonly Setting[];
  readonly labels: Readonly<Record<string, string>>;
}

function readCloudIdentity(annotations: Cursor): Setting[] {
  return annotations
    .entries()
    .filter(([name]) => isCloudIdentity(name))
    .map(([name, value]) => ({ name, keys: value.keys, literal: value.text() }));
}

function readShared(
  deployment: Cursor,
  namespace: string,
  sidecars: string,
  account: string,
): Omit<Pod, "command" | "env" | "envFrom"> {
  const security = deployment.at("securityContext");
  return {
    keys: deployment.keys,
    ...readVolumes(deployment, namespace),
    sidecars: deployment.at(sidecars).items(byName).map(readSidecar),
    privileged: security.at("privileged").flag(),
    addedCapabilities: security.at("capabilities", "add").names(),
    escalationForbidden: security.at("allowPrivilegeEscalation").value === false,
    serviceAccount: deployment.at("serviceAccountName").named(),
    cloudIdentity: readCloudIdentity(deployment.at(account, "annotations")),
    labels: textMapAt(deployment.value, "labels"),
  };
}

function readVolumes(
  deployment: Cursor,
  namespace: string,
): Pick<Pod, "mounted" | "configMaps" | "hostPaths" | "mountPaths"> {
  const pathOf = (mount: Cursor): string => mount.at("mountPath").peek();
  const mounts = deployment.at("volumeMounts").items(pathOf);
  const volumes = deployment.at("volumes").items(byName);
  // A volume that is a capability is read whole, with its mounts, so that it is one row.
  const mountingOf = (volume: Cursor): string =>
    fingerprint(
      [volume, ...mounts.filter((mount) => byName(mount) === byName(volume))].map((each) => each.take()),
    );
  const mountedOf = (kind: string, field: string, nameKey: string): Pod["mounted"] =>
    volumes.flatMap((volume) =>
      [
        ...podReference(kind, namespace, volume.at(field), nameKey),
        ...volume
          .at("projected", "sources")
          .items()
          .flatMap((source) => podReference(kind, namespace, source.at(field))),
      ].map((source) => ({ ...source, mounting: mountingOf(volume) })),
    );
  return {
    mounted: mountedOf("Secret", "secret", "secretName"),
    configMaps: mountedOf("ConfigMap", "configMap", "name"),
    hostPaths: volumes
      .filter((volume) => volume.at("hostPath").present)
      .map((volume) => ({
        name: volume.at("hostPath", "path").peek(),
        keys: volume.at("hostPath").keys,
        mounting: mountingOf(volume),
      })),
    mountPaths: mounts.map((mount) => ({ name: pathOf(mount), keys: mount.keys })),
  };
}

function readSidecar(sidecar: Cursor): Sidecar {
  const privileged = valueAt(sidecar.value, "securityContext", "privileged") === true;
  return { name: byName(sidecar), keys: sidecar.keys, container: sidecar.record() ?? {}, privileged };
}

function readProgram(deployment: Cursor): Pick<Pod, "image" | "command"> {
  const cmd = deployment.at("cmd").named();
  return {
    image: deployment.at("image").named(),
    command: [...(cmd ? [cmd] : []), ...deployment.at("args").names()],
  };
}

/** A Pod's `{name, key, optional}`. */
function podReference(kind: string, namespace: string, reference: Cursor, nameKey = "name"): DataSource[] {
  const source = dataSource(kind, namespace, reference.at(nameKey), reference.at("key"));
  return source ? [{ ...source, optional: reference.at("optional").value === true }] : [];
}

function readVariable(variable: Cursor, namespace: string): Setting {
  const from = variable.at("valueFrom");
  const [source] = [
    ...podReference("Secret", namespace, from.at("secretKeyRef")),
    ...podReference("ConfigMap", namespace, from.at("configMapKeyRef")),
  ];
  const literal = from.present ? undefined : variable.at("value").text();
  return { name: variable.at("name").text(), keys: variable.keys, literal, source };
}

/** Most agents say nothing of their pod, and share this. */
const usualPod = memoizeWeakly((keys: KeyPath): Pod => ({
  ...readShared(new Cursor(undefined), "", "", ""),
  keys,
  command: [],
  env: [],
  envFrom: [],
}));

export function readAgentPod(deployment: Cursor, namespace: string, ownImage: boolean): Pod {
  if (!deployment.present) return usualPod(deployment.keys);
  const label = (from: Cursor): string =>
    from.at("secretRef", "name").peek() || from.at("configMapRef", "name").peek();
  return {
    imageRegistry: deployment.at("imageRegistry").named(),
    ...readShared(deployment, namespace, "extraContainers", "serviceAccountConfig"),
    ...(ownImage ? readProgram(deployment) : { command: [] }),
    env: deployment
      .at("env")
      .items(byName)
      .map((variable) => readVariable(variable, namespace)),
    envFrom: deployment
      .at("envFrom")
      .items(label)
      .flatMap((from) =>
        [
          ...podReference("Secret", namespace, from.at("secretRef")),
          ...podReference("ConfigMap", namespace, from.at("configMapRef")),
        ].map((source) => ({ ...source, prefix: from.at("prefix").text() })),
      ),
  };
}

export function readServerPod(deployment: Cursor, namespace: string): Pod {
  const shared = readShared(deployment, namespace, "sidecars", "serviceAccount");
  const references = (kind: string, field: string): DataSource[] =>
    deployment
      .at(field)
      .items(byName)
      .flatMap((reference) => podReference(kind, namespace, reference));
  return {
    ...shared,
    ...readProgram(deployment),
    env: readLiterals(deployment.at("env")),
    // The field's description says volumes, but kmcp makes a variable of every key.
    envFrom: references("Secret", "secretRefs").map((source) => ({ ...source, prefix: "" })),
    mounted: [...shared.mounted, ...references("ConfigMap", "configMapRefs")],
  };
}
