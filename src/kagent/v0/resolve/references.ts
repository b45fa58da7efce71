import type { Purpose } from "../../../model/causes/references.js";
import { flatMap } from "../../../model/collections.js";
import type { KeyPath } from "../../../model/location.js";
import type { Subject } from "../../../model/subject.js";
import type { DataSource, Setting } from "../read/common.js";
import type { Pod } from "../read/pod.js";
import type { Spec } from "../read/read.js";
import type { ServerEntry } from "../read/tools.js";

export interface Reference {
  readonly target: Subject;
  /** Of the name. */
  readonly keys: KeyPath;
  readonly purpose: Purpose;
  /** The key that it needs in a Secret or ConfigMap. */
  readonly key?: string;
  readonly optional?: boolean;
  /** The kubelet resolves it, and not kagent: the pod fails to start, and the agent stays Accepted. */
  readonly byKubelet?: boolean;
  readonly entry?: ServerEntry;
}

export function toData(
  purpose: Purpose,
  sources: readonly (DataSource | undefined)[],
  byKubelet = false,
): Reference[] {
  if (sources.length === 0) return [];
  return sources
    .filter((source) => source !== undefined)
    .map(({ subject, keys, key, optional }) => ({
      target: subject,
      keys,
      key,
      optional,
      purpose,
      byKubelet,
    }));
}

function toHeaders(headers: readonly Setting[]): Reference[] {
  return toData(
    "header",
    headers.map(({ source }) => source),
  );
}

function ofPod(pod: Pod): Reference[] {
  return [
    ...toData("variable", [...pod.env.map(({ source }) => source), ...pod.envFrom], true),
    ...toData("volume", pod.mounted, true),
  ];
}

/** Every object that a kagent object names. */
export function referencesOf(spec: Spec): Reference[] {
  switch (spec.is) {
    case "remote-server":
      return [...toHeaders(spec.headers), ...toData("ca", [spec.tls.authority])];
    case "hosted-server":
      return ofPod(spec.pod);
    case "model":
      return [
        ...toData("api-key", [spec.apiKey], true),
        ...toData("endpoint", [spec.endpointFrom]),
        ...toData("ca", [spec.tls.authority]),
      ];
    case "agent":
      return [
        ...spec.models.map(({ target, keys }): Reference => ({ target, keys, purpose: "model" })),
        ...spec.servers.map((entry): Reference => ({
          target: entry.target,
          keys: [...entry.keys, "name"],
          purpose: "server",
          entry,
        })),
        ...spec.delegates.map(({ target, keys }): Reference => ({
          target,
          keys: [...keys, "name"],
          purpose: "sub-agent",
        })),
        ...toHeaders(flatMap([...spec.servers, ...spec.delegates], ({ headers }) => headers)),
        ...toData("prompt", [spec.prompt?.from]),
        ...toData("fragments", spec.prompt?.fragments ?? []),
        ...toData("skills", spec.skills.secrets, true),
        ...ofPod(spec.pod),
      ];
  }
}
