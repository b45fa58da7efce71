import type { Manifest } from "../../model/manifest.js";
import { subjectOf, type Subject } from "../../model/subject.js";

export const V1_GROUP = "api.kagent.dev";
export const V1_VERSION = "v1alpha3";

export function isV1({ group, version }: Pick<Manifest, "group" | "version">): boolean {
  return group === V1_GROUP && version === V1_VERSION;
}

export function v1Subject(kind: string, namespace: string, name: string): Subject {
  return subjectOf({ otherGroup: V1_GROUP, kind, namespace, name });
}
