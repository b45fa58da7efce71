import type { Manifest } from "../../model/manifest.js";
import { listAt, recordAt, textAt } from "../../model/values.js";

const CLUSTER_WIDE = ["ClusterRole", "ClusterRoleBinding"];

/** Kustomize's `namespace`. It moves the subjects that name a ServiceAccount in the same build, and no reference in a custom resource. */
export function moveTo(namespace: string | undefined, objects: readonly Manifest[]): readonly Manifest[] {
  if (!namespace) return objects;
  const accounts = objects.filter(({ kind }) => kind === "ServiceAccount");
  const moves = (subject: unknown): boolean => {
    const [name, written] = [textAt(subject, "name"), textAt(subject, "namespace")];
    const isBuiltHere = accounts.some(
      (account) => account.name === name && ["", account.namespace || "default"].includes(written),
    );
    return textAt(subject, "kind") === "ServiceAccount" && (name === "default" || isBuiltHere);
  };
  return objects.map((object) => {
    const { kind, group, body } = object;
    if (kind === "Namespace" && group === "") return { ...object, name: namespace };
    const subjects = kind.endsWith("RoleBinding") ? listAt(body, "subjects") : [];
    const moved = subjects.some(moves)
      ? { ...body, subjects: subjects.map((each) => (moves(each) ? { ...recordAt(each), namespace } : each)) }
      : body;
    return { ...object, body: moved, namespace: CLUSTER_WIDE.includes(kind) ? "" : namespace };
  });
}
