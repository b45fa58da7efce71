import * as z from "zod";
import { flatMap } from "../../../../model/collections.js";
import { nearest } from "../../../../model/nearest.js";
import { listAt, type Fields } from "../../../../model/values.js";
import { flag, text, texts } from "../../../admission/fields.js";
import { broken, needed, setTo, withRules, type SchemaProblem } from "../../../admission/schema-problem.js";
import { Header, LocalTypedReference } from "./common.js";

const BLOCKS = [
  ["McpServer", "mcpServer"],
  ["Agent", "agent"],
] as const;

function approvalsAreGranted(server: Fields): SchemaProblem[] {
  if (server.toolNames !== undefined && !Array.isArray(server.toolNames)) return [];
  const granted = listAt(server, "toolNames").filter((name) => typeof name === "string");
  const approvals = listAt(server, "requireApproval");
  return flatMap(approvals, (name, index): SchemaProblem[] => {
    if (typeof name !== "string" || granted.includes(name)) return [];
    const near = nearest(name, granted);
    const meant = approvals.includes(near) ? undefined : near;
    const problem = broken(["requireApproval", index], { type: "approval-not-granted", tool: name, meant });
    return [{ ...problem, judgedBy: granted, ...setTo(meant) }];
  });
}

function blockMatchesType(tool: Fields): SchemaProblem[] {
  if (tool.type === undefined) return [typeOmitted(tool)];
  if (!BLOCKS.some(([type]) => type === tool.type)) return [];
  return flatMap(BLOCKS, ([type, block]) => {
    if ((tool.type === type) === (tool[block] !== undefined)) return [];
    return tool.type === type
      ? [needed(block, { type: "tool-block-missing", toolType: type })]
      : [broken([block], { type: "tool-block-misplaced", toolType: type })];
  });
}

// The CRD does not list `type` as required, but its rules fail without it.
function typeOmitted(tool: Fields): SchemaProblem {
  const [only, second] = BLOCKS.filter(([, block]) => tool[block] !== undefined);
  if (!only || second) return needed("type", { type: "tool-type-missing" });
  const [value, block] = only;
  return {
...broken([block], { type: "tool-type-missing", meant: value }),
    autofix: { type: "add-sibling", key: "type", value },
  };
}

function onlyAgentsIsolate({ type, isolateSessions }: Fields): SchemaProblem[] {
  return isolateSessions !== undefined && type === "McpServer"
    ? [broken(["isolateSessions"], "isolation-needs-agent")]
    : [];
}

const type = z.enum(["McpServer", "Agent"]).optional();
const Reference = LocalTypedReference.extend({ namespace: text });
const names = z.array(z.string()).max(50).optional();

export const Tool = withRules(
  z.strictObject({
    type,
    agent: Reference.optional(),
    mcpServer: withRules(
      Reference.extend({ toolNames: names, requireApproval: names, allowedHeaders: texts }),
      approvalsAreGranted,
    ).optional(),
    headersFrom: z.array(Header).optional(),
    isolateSessions: flag,
  }),
  blockMatchesType,
  onlyAgentsIsolate,
);

export const V1alpha1Tool = withRules(z.looseObject({ type }), blockMatchesType);
