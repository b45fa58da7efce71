import type { SchemaRefusal } from "../../../model/causes/admission.js";
import type { KeyPath } from "../../../model/location.js";
import { nearest } from "../../../model/nearest.js";
import { schemaPath } from "../../../model/schema-path.js";
import { valueAt } from "../../../model/values.js";
import type { CommonMistakes } from "../../admission/refusals.js";
import type { SchemaProblem } from "../../admission/schema-problem.js";
import type { ReplacedField } from "../../admission/unknown-field.js";

const SOURCE = ["type", "name", "key"];

/** Forms that people bring from Pods and from older kagent. */
const REPLACED_FIELDS: readonly ReplacedField[] = [
  [/(headersFrom\[]\.valueFrom|systemMessageFrom)\.secret(Key)?Ref$/, "secret-source", SOURCE],
  [/(headersFrom\[]\.valueFrom|systemMessageFrom)\.configMap(Key)?Ref$/, "config-map-source", SOURCE],
  [/headersFrom\[]\.(secret|configMap)(Key)?Ref$/, "value-from", ["valueFrom"]],
  [/^spec\.apiKeySecretRef$/, "api-key-secret", ["apiKeySecret"]],
  [/mcpServer\.toolServer$/, "server-reference", ["name"]],
  [/\.agent\.ref$/, "agent-reference", ["name"]],
  [/mcpServer\.(tools|allowedTools)$/, "tool-names"],
  [/^spec(\.byo)?\.deployment\.command$/, "cmd-and-args"],
  [/^spec\.deployment\.envFrom$/, "secret-refs"],
  [/^spec\.declarative\.(systemPrompt|instructions?|prompt)$/, "system-message"],
];

const RESTRICTIONS = ["requireApproval", "toolNames"] as const;

function lostIfDropped(keys: KeyPath, body: unknown): SchemaRefusal["lostIfDropped"] {
  const name = String(keys.at(-1));
  const meant = /^(tools|allowedTools)$/.test(name) ? "toolNames" : nearest(name, RESTRICTIONS);
  const server = valueAt(body, ...keys.slice(0, 4), "mcpServer");
  return server
    ? RESTRICTIONS.find((field) => field === meant && valueAt(server, field) === undefined)
    : undefined;
}

const V1_FIELD =
  /^spec\.(template|harnessRef|egressPolicyRefs|tokenPassthrough|actorJwt|declarative\.tools\[]\.(mcp|subAgent))$/;

function amend(problem: SchemaProblem): SchemaProblem {
  const { keys, category } = problem;
  if (category !== "unknown" || !V1_FIELD.test(schemaPath(keys))) return problem;
  const standsFor = [[...keys.slice(0, -1), keys.length > 2 ? "type" : "declarative"]];
  return { keys, category, violation: { type: "habit", name: "field-of-v1" }, standsFor };
}

export const COMMON_MISTAKES: CommonMistakes = { replacedFields: REPLACED_FIELDS, lostIfDropped, amend };
