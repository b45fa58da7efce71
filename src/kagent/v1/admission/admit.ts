import parse from "semver/functions/parse.js";
import { uniqueBy } from "../../../model/collections.js";
import type { Manifest } from "../../../model/manifest.js";
import type { Problem } from "../../../model/problem.js";
import { schemaPath } from "../../../model/schema-path.js";
import { checkSchema, refusalOf, type CommonMistakes } from "../../admission/refusals.js";
import type { SchemaProblem } from "../../admission/schema-problem.js";
import { unservedType, type ServedVersions } from "../../admission/unserved.js";
import type { Installation } from "../../chart/installation.js";
import { isV1, V1_VERSION } from "../kinds.js";
import { doubtOf, preReleaseSchemas } from "./doubts.js";
import { lostFromBinding, V1_REPLACED_FIELDS, withHabit } from "./habits.js";
import { V1_SCHEMAS } from "./schemas/objects.js";

const SERVED: ServedVersions = new Map([...V1_SCHEMAS.keys()].map((kind) => [kind, [V1_VERSION]]));

/** Fields that give an agent something once they take effect. A binding's `tools` takes away. */
const GRANT =
  /(^|\.)((?<!mcp\.)tools|template|inline|ref|templateRef|harnessRef|mcp|server|subAgent|skills|plugins|source|modelConfig(Ref)?|egressPolicyRefs|destinations|origin|authentication|secretKeyRef|secretRef|discoveryAuth|modelConfigTemplate|auth|tokenPassthrough|actorJwt|apiKeySecret|headersFrom|valueFrom|defaultHeaders|allowedNamespaces|from|selector|name|namespace|tls|disableVerify|kagent|claude|codex|byo|memory|workload|image|command|args|env|url|baseUrl|endpoint)$/;

/** A suggestion is accepted with one click, so one that could widen an agent is left to its author. */
function withoutWideningFix(problem: SchemaProblem): SchemaProblem {
  const { autofix, ...advice } = problem;
  const { keys, standsFor } = problem;
  const fixed =
    autofix?.type === "rename-key" ? [...keys.slice(0, -1), autofix.to] : (standsFor?.[0] ?? keys);
  return GRANT.test(schemaPath(fixed)) ? advice : problem;
}

/** Why the API server would refuse an object of kagent 1.0's group. */
export function admitV1(
  manifest: Manifest,
  { version, versionKnown }: Pick<Installation, "version" | "versionKnown">,
): Problem[] {
  const release = versionKnown ? parse(version) : null;
  const isFinal = release?.major === 1 && release.minor === 0 && release.prerelease.length === 0;
  const newerThanKnown = release !== null && release.compare("1.1.0-0") >= 0;
  const schema = isV1(manifest) ? V1_SCHEMAS.get(manifest.kind) : undefined;
  if (!schema) {
    // With no release in view, another version may be a later one. 0.x's own is a half-changed line.
    const isCertain = isFinal || (!newerThanKnown && [V1_VERSION, "v1alpha2"].includes(manifest.version));
    const unserved = isCertain ? unservedType(manifest, SERVED) : undefined;
    if (!unserved) return [];
    // Either fix would bring a whole object to life.
    return [refusalOf(manifest, { ...unserved, autofix: undefined })];
  }
  const mistakes: CommonMistakes = {
    replacedFields: V1_REPLACED_FIELDS,
    lostIfDropped: lostFromBinding,
    amend: (problem) => ({
      ...withoutWideningFix(withHabit(problem, manifest)),
      doubt: doubtOf(problem, manifest, isFinal),
    }),
  };
  const problems = [schema, ...preReleaseSchemas(manifest)].flatMap((each) =>
    checkSchema(manifest, each, { version, newerThanKnown }, mistakes),
  );
  return uniqueBy(problems, ({ key, at }) => `${key} ${at.keys.join("\0")}`);
}
