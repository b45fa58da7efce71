import type { Habit, SchemaRefusal } from "../../../model/causes/admission.js";
import type { KeyPath } from "../../../model/location.js";
import type { Manifest } from "../../../model/manifest.js";
import { nearest } from "../../../model/nearest.js";
import { schemaPath } from "../../../model/schema-path.js";
import { isRecord, listAt, valueAt } from "../../../model/values.js";
import type { SchemaProblem } from "../../admission/schema-problem.js";
import type { ReplacedField } from "../../admission/unknown-field.js";

const SOURCE = ["type", "name", "key"];

/** Fields that people bring from 0.x, from 1.0's pre-releases and from Pods. The first that fits counts. */
export const V1_REPLACED_FIELDS: readonly ReplacedField[] = [
  [/(mcp|server|tools\[])\.(toolNames|allowedTools)$/, "mcp-tools"],
  [/(mcp|tools\[])\.headersFrom$/, "server-headers"],
  [/(mcp|tools\[])\.allowedHeaders$/, "server-passthrough"],
  [/tools\[]\.mcpServer$/, "mcp-binding", ["mcp"]],
  [/tools\[]\.agent$/, "sub-agent-binding", ["mcp"]],
  [/\.mcp\.(name|kind|apiGroup)$/, "mcp-server", ["server"]],
  [/\.systemMessage$/, "system-prompt"],
  [/\.systemMessageFrom$/, "system-prompt-from"],
  [/(^spec|\.inline|\.template)\.(instructions?|prompt)$/, "system-prompt"],
  [/^spec\.declarative$/, "inline-template", ["template"]],
  [/^spec\.templateRef$/, "template-ref", ["template"]],
  [/^spec\.harness$/, "harness-ref", ["harnessRef"]],
  [/^spec\.sandbox$/, "egress-policy"],
  [/^spec\.apiKeyPassthrough$/, "token-passthrough"],
  [/^spec\.apiKeySecretRef$/, "api-key-secret", ["apiKeySecret"]],
  [/\.env\[]\.(valueFrom|credentialRef)$/, "literal-value", ["value"]],
  [/^spec\.envFrom$/, "literal-value"],
  [/\.git\.(ref|branch|tag)$/, "commit", ["commit"]],
  [/\.snapshotsConfig$/, "snapshot-policy", ["snapshotPolicy"]],
  [/\.(memory|summarizer)\.modelConfig$/, "model-config-ref", ["modelConfigRef"]],
  [/\.workload\.cmd$/, "command"],
  [/headersFrom\[]\.valueFrom\.secret(Key)?Ref$/, "secret-source", SOURCE],
  [/headersFrom\[]\.valueFrom\.configMap(Key)?Ref$/, "config-map-source", SOURCE],
  [/headersFrom\[]\.(secret|configMap)(Key)?Ref$/, "value-from", ["valueFrom"]],
];

/** What became of the fields and value types of 0.x that have no namesake. Paths start with the kind. */
const HABITS: readonly (readonly [category: SchemaProblem["category"], path: RegExp, habit: Habit])[] = [
  ["type", /\.mcp\.requireApproval$/, "approval-list"],
  [
    "type",
    /\.(modelConfig|modelConfigRef|harnessRef|ref|templateRef|workerPoolRef|egressPolicyRefs\[])$/,
    "bare-name",
  ],
  ["type", /(spec|inline|template)\.skills$/, "skill-sources"],
  ["unknown", /^Agent spec\.type$/, "agent-type"],
  ["unknown", /\.tools\[]\.type$/, "tool-type"],
  [
    "unknown",
    /^Agent\w* spec(\.template)?(\.inline)?\.(byo|deployment|runtime|memory|context)$/,
    "on-harness",
  ],
  ["unknown", /^Agent\w* spec(\.template)?(\.inline)?\.stream$/, "on-model"],
  [
    "unknown",
    /\.(dataSources\[]\.(kind|apiGroup)|(systemPrompt|outputSchema)From\.type)$/,
    "always-config-map",
  ],
  ["unknown", /\.(harnessRef|ref|templateRef|egressPolicyRefs\[])\.namespace$/, "same-namespace"],
  [
    "unknown",
    /^Agent\w* spec(\.template)?(\.inline)?\.(a2aConfig|executeCodeBlocks|shareTools|allowedNamespaces)$/,
    "removed",
  ],
  [
    "unknown",
    /\.(tls\.(caCertSecretRef|caCertSecretKey|disableSystemCAs)|tokenExchange|isolateSessions)$/,
    "removed",
  ],
];

/** The type that 0.x gave the value. Any other wrong type is no habit. */
function hasOldType(habit: Habit, value: unknown): boolean {
  if (habit === "approval-list") return Array.isArray(value);
  return habit === "bare-name" ? typeof value === "string" : isRecord(value);
}

export function withHabit(problem: SchemaProblem, { kind, body }: Manifest): SchemaProblem {
  const { keys, category, violation } = problem;
  const path = `${kind} ${schemaPath(keys)}`;
  const [, , name] = HABITS.find((habit) => habit[0] === category && habit[1].test(path)) ?? [];
  if (name && (category !== "type" || hasOldType(name, valueAt(body, ...keys))))
    return { keys, category, violation: { type: "habit", name } };
  if (violation.type !== "replaced-field") return problem;
  const to =
    violation.by === "mcp-tools" && keys.at(-2) === "mcp"
      ? "tools"
      : violation.by === "system-prompt"
        ? "systemPrompt"
        : undefined;
  const isFree = to && valueAt(body, ...keys.slice(0, -1), to) === undefined;
  return isFree ? { ...problem, autofix: { type: "rename-key", to } } : problem;
}

export function lostFromBinding(keys: KeyPath, body: unknown): SchemaRefusal["lostIfDropped"] {
  const entry = keys.findLastIndex((key) => typeof key === "number");
  const mcp = valueAt(body, ...keys.slice(0, entry + 1), "mcp");
  if (!mcp) return undefined;
  const meant = nearest(String(keys.at(-1)), ["requireApproval", "tools", "toolNames", "allowedTools"]);
  if (meant === "requireApproval") return valueAt(mcp, meant) === true ? undefined : meant;
  return meant && listAt(mcp, "tools").length === 0 ? "toolNames" : undefined;
}
