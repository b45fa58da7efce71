import type { Cluster } from "../../kagent/cluster.js";
import type { DataSource, Setting } from "../../kagent/v0/read/common.js";
import { valueOf } from "../../kagent/v0/resolve/variables.js";
import { fingerprint } from "../../model/hash.js";
import { code, type Prose } from "../../model/prose.js";
import { partsOf } from "../../model/subject.js";

export function isSecret(source: DataSource | undefined): boolean {
  return source !== undefined && partsOf(source.subject).kind === "Secret";
}

export function describeSource({ subject, key }: DataSource): Prose {
  const { kind, name } = partsOf(subject);
  return `${kind} ${code(name)}${key === undefined ? "" : `, key ${code(key)}`}`;
}

export function describeSetting({ source }: Setting): Prose {
  return source ? describeSource(source) : "a value in the manifest";
}

/** Tells one value from another, and shows none. A Secret's own edits are reported on the Secret. */
export function settingContent(cluster: Cluster, setting: Setting): string {
  const { source } = setting;
  const value = isSecret(source) ? "" : fingerprint(valueOf(cluster, setting));
  return source ? `${source.subject} ${source.key ?? ""} ${value}` : value;
}
