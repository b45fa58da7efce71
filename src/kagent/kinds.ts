import { CLUSTER_KINDS, CLUSTER_WIDE_KINDS, isClusterKind } from "../cluster/kinds.js";
import { memoizeWeakly } from "../model/collections.js";
import type { Manifest, TypeName } from "../model/manifest.js";
import { subjectOf, type Subject } from "../model/subject.js";

export const KAGENT_GROUP = "kagent.dev";

/** The API version at which we can read each kind. */
const READABLE: ReadonlyMap<string, string> = new Map([
  ["Agent", "v1alpha2"],
  ["SandboxAgent", "v1alpha2"],
  ["RemoteMCPServer", "v1alpha2"],
  ["ModelConfig", "v1alpha2"],
  ["MCPServer", "v1alpha1"],
]);

export const READABLE_KINDS: readonly string[] = [...READABLE.keys()];
export const AGENT_KINDS: readonly string[] = ["Agent", "SandboxAgent"];
export const SERVER_KINDS: readonly string[] = ["MCPServer", "RemoteMCPServer", "Service"];

export function isKagent({ group }: TypeName): boolean {
  return group === KAGENT_GROUP || group.endsWith(`.${KAGENT_GROUP}`);
}

export function isReadable(type: TypeName & { readonly version: string }): boolean {
  // A model names its endpoint alike in both versions.
  const isOldModel = type.kind === "ModelConfig" && type.version === "v1alpha1";
  return type.group === KAGENT_GROUP && (isOldModel || READABLE.get(type.kind) === type.version);
}

/** A kagent object, or one that can alter what a kagent object does. */
export function matters(type: TypeName): boolean {
  return isKagent(type) || isClusterKind(type);
}

/** The very same string on both sides and in later reviews, which makes looking it up far quicker. */
export const subjectOfManifest = memoizeWeakly(({ group, kind, namespace, name }: Manifest): Subject => {
  const otherGroup = group === (CLUSTER_KINDS.get(kind) ?? KAGENT_GROUP) ? undefined : group;
  return subjectOf({ otherGroup, kind, namespace: CLUSTER_WIDE_KINDS.includes(kind) ? "" : namespace, name });
});

/** For text that cannot be parsed, such as a template. An `apiVersion` that is computed or escaped may be ours. */
export function mayHoldKagent(text: string): boolean {
  if (/kagent\.dev\\?\/v\d/.test(text)) return true;
  const hiddenVersion = /apiVersion["']?[ \t]*:[ \t]*([*!|>]|["']?\{\{|"[^"\n]{0,100}\\)/.test(text);
  return (
    hiddenVersion &&
    /kind["']?[ \t]*:[ \t]*["']?((Sandbox)?Agent|(Remote)?MCPServer|ModelConfig)\b/.test(text)
  );
}
