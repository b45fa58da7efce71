import * as z from "zod";
import { nearest } from "../../../../model/nearest.js";
import { code } from "../../../../model/prose.js";
import { listAt, type Fields } from "../../../../model/values.js";
import { broken, needed, withRules, type Fault } from "../schema-problem.js";
import { flag, Header, LocalTypedReference, text, texts } from "./common.js";

const BLOCKS = [
  ["McpServer", "mcpServer"],
  ["Agent", "agent"],
] as const;

function approvalsAreGranted(server: Fields): Fault[] {
  if (server.toolNames !== undefined && !Array.isArray(server.toolNames)) return [];
  const granted = listAt(server, "toolNames").filter((name) => typeof name === "string");
  const approvals = listAt(server, "requireApproval");
  return approvals.flatMap((name, index): Fault[] => {
    if (typeof name !== "string" || granted.includes(name)) return [];
    const meant = nearest(name, granted);
    const says = `\`requireApproval\` names ${code(name)}, which is not in the entry's \`toolNames\``;
    const fault = { is: "rule", keys: ["requireApproval", index], judgedBy: granted } as const;
    if (meant === undefined || approvals.includes(meant))
      return [{ ...fault, says, fix: "Add it to `toolNames`, or take it out of `requireApproval`." }];
    return [
      {
        ...fault,
        says: `${says} (did you mean ${code(meant)}?)`,
        fix: `Write ${code(meant)}.`,
        autofix: { type: "set-value", value: meant },
      },
    ];
  });
}

function blockMatchesType(tool: Fields): Fault[] {
  if (tool.type === undefined) return [typeOmitted(tool)];
  if (!BLOCKS.some(([type]) => type === tool.type)) return [];
  return BLOCKS.flatMap(([type, block]) => {
    if ((tool.type === type) === (tool[block] !== undefined)) return [];
    return tool.type === type
      ? [
          needed(
            block,
            `a tool of \`type: ${type}\` has no \`${block}\``,
            `Add \`${block}\`, or change \`type\`.`,
          ),
        ]
      : [
          broken(
            [block],
            `\`${block}\` is set on a tool whose \`type\` is not \`${type}\``,
            `Give it an entry of its own, with \`type: ${type}\`.`,
          ),
        ];
  });
}

// The CRD does not list `type` as required, but its rules fail without it.
function typeOmitted(tool: Fields): Fault {
  const says = "a tool has no `type`";
  const [only, second] = BLOCKS.filter(([, block]) => tool[block] !== undefined);
  if (!only || second) return needed("type", says, "Add `type: McpServer` or `type: Agent`.");
  const [value, block] = only;
  return {
    is: "rule",
    keys: [block],
    says,
    fix: `Add \`type: ${value}\`.`,
    autofix: { type: "add-sibling", key: "type", value },
  };
}

function onlyAgentsIsolate({ type, isolateSessions }: Fields): Fault[] {
  return isolateSessions !== undefined && type === "McpServer"
    ? [broken(["isolateSessions"], "`isolateSessions` is only for a tool of `type: Agent`", "Remove it.")]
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
