import { parseAddress } from "../../cluster/address.js";
import type { Cluster, ClusterObject } from "../../kagent/cluster.js";
import type { Named } from "../../kagent/v0/read/cursor.js";
import type { Pod, Sidecar } from "../../kagent/v0/read/pod.js";
import {
  overridesConfig,
  redirectsTraffic,
  variablesOf,
  type Variable,
} from "../../kagent/v0/resolve/variables.js";
import { placeOf } from "../../manifests/manifest.js";
import { fingerprint } from "../../model/hash.js";
import type { KeyPath } from "../../model/location.js";
import { code, type Prose } from "../../model/prose.js";
import { HIDDEN, namesCredential } from "../../model/secrets.js";
import { nameOf } from "../../model/subject.js";
import { textAt } from "../../model/values.js";
import type { Capability, CapabilityKind } from "../capability.js";
import { describeSource, isSecret, settingContent } from "./settings.js";

/** A capability that is just a name: it is there, or it is not. */
export function plain(
  kind: CapabilityKind,
  owner: ClusterObject,
  { name, keys }: Named,
  what: Prose,
  verb: string,
): Capability {
  return {
    kind,
    item: name,
    id: [name],
    grants: [],
    what,
    shown: "yes",
    does: `${verb} ${what}`,
    at: placeOf(owner, keys),
  };
}

/** Only what is plainly no secret: a short word or number, or a URL's host. A webhook's path is its key. */
function describeValue({ name, value = "" }: Variable): Prose {
  if (namesCredential(name)) return HIDDEN;
  const { scheme, host, port } = parseAddress(value);
  if (scheme)
    return code(`${scheme}://${host}${port && `:${port}`}${/\/\/[^/?]*[/?]./.test(value) ? "/…" : ""}`);
  return /^([a-z\d.-]{0,8}|[a-zA-Z_.,:/ -]{0,24})$/.test(value) ? code(value) : HIDDEN;
}

function variableCapability(cluster: Cluster, owner: ClusterObject, variable: Variable): Capability {
  const { name, source, keys } = variable;
  const shown = source
    ? describeSource(source)
    : variable.literal === undefined
      ? "a field of the pod"
      : describeValue(variable);
  return {
    kind: isSecret(source) ? "secret" : "variable",
    item: name,
    id: [name],
    grants: [settingContent(cluster, variable)],
    what: `variable ${code(name)}`,
    shown,
    does: `sets variable ${code(name)} ${source ? "from" : "to"} ${shown}`,
    at: placeOf(owner, keys),
    traits: {
      redirects: redirectsTraffic(name),
      opaque: overridesConfig(name),
      credential: isSecret(source),
    },
  };
}

function dataCapabilities(cluster: Cluster, owner: ClusterObject, pod: Pod): Capability[] {
  const imported = pod.envFrom.map((source): Capability => {
    const data = cluster.data(source.subject);
    const shown = describeSource(source);
    const grants = data?.keys?.map((key) =>
      settingContent(cluster, { name: key, keys: [], source: { ...source, key } }),
    ) ?? ["unseen"];
    const traits = { opaque: !data?.keys, credential: isSecret(source) };
    const at = placeOf(owner, source.keys);
    return {
      kind: "env-source",
      item: nameOf(source.subject),
      id: [source.subject, source.prefix],
      grants,
      what: `variables from ${shown}`,
      shown: data?.keys ? `${data.keys.length} known` : "keys unknown",
      does: `takes every key of ${shown} as a variable`,
      at,
      traits,
    };
  });
  const mounted = pod.mounted.map((source): Capability => {
    const what = describeSource(source);
    const grants = isSecret(source)
      ? [source.mounting ?? ""]
      : [fingerprint([...(cluster.data(source.subject)?.values ?? [])].sort())];
    const kind = isSecret(source) ? "secret" : "mount";
    return {
      kind,
      item: nameOf(source.subject),
      id: [source.subject],
      grants,
      what,
      shown: "mounted",
      does: `mounts ${what}`,
      at: placeOf(owner, source.keys),
      traits: { credential: isSecret(source) },
    };
  });
  return [...imported, ...mounted];
}

function sidecarCapability(owner: ClusterObject, sidecar: Sidecar): Capability {
  const { name, container, privileged } = sidecar;
  const what = `${privileged ? "privileged " : ""}sidecar ${code(name)}`;
  const shown = code(textAt(container, "image"));
  const grants = [fingerprint({ ...container, resources: undefined })];
  return {
    ...plain("sidecar", owner, sidecar, what, "runs"),
    grants,
    shown,
    does: `runs ${what} from ${shown}`,
    traits: { privileged },
  };
}

export function privilege(owner: ClusterObject, keys: KeyPath, cause: Prose, privileged = true): Capability {
  const shown = privileged ? "privileged" : "sandboxed, with no privilege escalation";
  const does = privileged
    ? `runs as a privileged container${cause}`
    : `runs commands in an unprivileged container${cause}`;
  return {
    kind: "privilege",
    item: "privileged",
    id: [],
    grants: privileged ? ["privileged"] : [],
    what: "container",
    shown,
    does,
    at: placeOf(owner, keys),
    traits: { privileged },
  };
}

/** What agents' and MCPServers' pods have in common. */
export function podCapabilities(cluster: Cluster, owner: ClusterObject, pod: Pod): Capability[] {
  const listed = new Set(pod.env.map(({ name }) => name));
  const variables = [...variablesOf(cluster, pod).values()].filter(
    ({ name }) => listed.has(name) || redirectsTraffic(name) || overridesConfig(name),
  );
  const registry = pod.imageRegistry ? [pod.imageRegistry] : [];
  return [
    ...variables.map((variable) => variableCapability(cluster, owner, variable)),
    ...dataCapabilities(cluster, owner, pod),
    ...pod.sidecars.map((sidecar) => sidecarCapability(owner, sidecar)),
    ...pod.hostPaths.map((path) => ({
      ...plain("host-path", owner, path, `the node's ${code(path.name)} (\`hostPath\`)`, "mounts"),
      grants: [path.mounting ?? ""],
    })),
    ...pod.addedCapabilities.map((added) =>
      plain("linux-capability", owner, added, `Linux capability ${code(added.name)}`, "holds"),
    ),
    ...registry.map((named) => ({
      ...plain("image-registry", owner, named, "`imageRegistry`", ""),
      item: "imageRegistry",
      id: [],
      grants: [named.name],
      shown: code(named.name),
      does: `pulls its runtime from ${code(named.name)}`,
    })),
  ];
}
