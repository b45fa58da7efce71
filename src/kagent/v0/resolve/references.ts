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
  /** What the target is for, as in "takes its prompt from". */
  readonly verb: string;
  /** The key that it needs in a Secret or ConfigMap. */
  readonly key?: string;
  readonly optional?: boolean;
  /** The kubelet resolves it, and not kagent: the pod fails to start, and the agent stays Accepted. */
  readonly byKubelet?: boolean;
  readonly role?: "model" | "server" | "sub-agent";
  readonly entry?: ServerEntry;
}

function toData(verb: string, sources: readonly (DataSource | undefined)[], byKubelet = false): Reference[] {
  return sources
    .filter((source) => source !== undefined)
    .map(({ subject, keys, key, optional }) => ({ target: subject, keys, key, optional, verb, byKubelet }));
}

function toHeaders(headers: readonly Setting[]): Reference[] {
  return toData(
    "takes a header from",
    headers.map(({ source }) => source),
  );
}

function ofPod(pod: Pod): Reference[] {
  return [
    ...toData("takes a variable from", [...pod.env.map(({ source }) => source), ...pod.envFrom], true),
    ...toData("mounts", pod.mounted, true),
  ];
}

/** Every object that a kagent object names. */
export function referencesOf(spec: Spec): Reference[] {
  switch (spec.is) {
    case "remote-server":
      return [...toHeaders(spec.headers), ...toData("takes its CA from", [spec.tls.authority])];
    case "hosted-server":
      return ofPod(spec.pod);
    case "model":
      return [
        ...toData("takes its API key from", [spec.apiKey], true),
        ...toData("takes its endpoint from", [spec.endpointFrom]),
        ...toData("takes its CA from", [spec.tls.authority]),
      ];
    case "agent":
      return [
        ...spec.models.map(({ target, keys }): Reference => ({ target, keys, verb: "uses", role: "model" })),
        ...spec.servers.map((entry): Reference => ({
          target: entry.target,
          keys: [...entry.keys, "name"],
          verb: "takes tools from",
          role: "server",
          entry,
        })),
        ...spec.delegates.map(({ target, keys }): Reference => ({
          target,
          keys: [...keys, "name"],
          verb: "delegates to",
          role: "sub-agent",
        })),
        ...[...spec.servers, ...spec.delegates].flatMap(({ headers }) => toHeaders(headers)),
        ...toData("takes its prompt from", [spec.prompt?.from]),
        ...toData("takes prompt fragments from", spec.prompt?.fragments ?? []),
        ...toData("fetches skills with", spec.skills.secrets, true),
        ...ofPod(spec.pod),
      ];
  }
}
