import type { ReviewedKinds } from "../deploy/deployment.js";
import { generationOf } from "./chart/version.js";
import {
  isKagent,
  KAGENT_GROUP,
  matters,
  mayHoldKagent,
  READABLE_KINDS,
  subjectOfManifest,
} from "./kinds.js";
import { needsOf, needsOfOurs, offersOf } from "./needs.js";

export const REVIEWED_KINDS: ReviewedKinds = {
  isOurs: isKagent,
  matters,
  needsOf,
  needsOfValues: needsOfOurs,
  offersOf,
  mayHoldOurs: mayHoldKagent,
  ourKinds: READABLE_KINDS,
  subjectOf: subjectOfManifest,
  chartName: "kagent",
  chartRepository: "ghcr.io/kagent-dev/kagent/helm",
  generationOf: ({ version }) => generationOf(version) ?? 0,
  apiVersions: ["v1alpha1", "v1alpha2"].flatMap((version) =>
    ["", ...READABLE_KINDS.map((kind) => `/${kind}`)].map((kind) => `${KAGENT_GROUP}/${version}${kind}`),
  ),
};
