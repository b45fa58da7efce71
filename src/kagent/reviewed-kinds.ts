import { dataOf } from "../cluster/secrets.js";
import type { ReviewedKinds } from "../deploy/deployment.js";
import type { Manifest } from "../model/manifest.js";
import { nameOf } from "../model/subject.js";
import { listAt, textAt } from "../model/values.js";
import {
  isKagent,
  KAGENT_GROUP,
  matters,
  mayHoldKagent,
  READABLE_KINDS,
  subjectOfManifest,
} from "./kinds.js";

function bearsOn(object: Manifest, words: ReadonlySet<string>): boolean {
  const { kind, name, namespace, body } = object;
  if (kind.endsWith("RoleBinding"))
    return listAt(body, "subjects").some(
      (subject) =>
        textAt(subject, "kind") === "Group" || words.has(textAt(subject, "name").split(":").at(-1) ?? ""),
    );
  // A policy names no pod, and its namespace may yet be filled in.
  if (kind === "NetworkPolicy")
    return namespace === "" || words.has(namespace) || JSON.stringify(body).includes("kagent");
  return words.has(name) || words.has(nameOf(dataOf(object)?.subject ?? ""));
}

export const REVIEWED_KINDS: ReviewedKinds = {
  isOurs: isKagent,
  matters,
  bearsOn,
  essenceOf: (object) => object,
  mayHoldOurs: mayHoldKagent,
  ourKinds: READABLE_KINDS,
  subjectOf: subjectOfManifest,
  chartName: "kagent",
  apiVersions: ["v1alpha1", "v1alpha2"].flatMap((version) =>
    ["", ...READABLE_KINDS.map((kind) => `/${kind}`)].map((kind) => `${KAGENT_GROUP}/${version}${kind}`),
  ),
};
