import * as z from "zod";
import { RISKS, SEVERITIES } from "../model/risk.js";

/** One manifest file, or files by path. */
const Files = z.union([z.string(), z.record(z.string(), z.string())]);

export const RuleExample = z.strictObject({
  title: z.string().optional(),
  matches: z.boolean().describe("Whether the rule must match, or must not."),
  manifests: Files.describe("The tree to lint. With `edit` or `after`, the base of a pull request."),
  edit: z
    .strictObject({ replace: z.string().min(1), with: z.string() })
    .optional()
    .describe("Makes the head by replacing text in `manifests`."),
  after: Files.optional().describe("The whole head of the pull request."),
  settings: z.string().optional().describe("The settings file, on both sides."),
  policy: z.string().optional().describe("An organisation's `policy.yml`."),
});
export type RuleExample = z.infer<typeof RuleExample>;

export const RuleFile = z
  .strictObject({
    title: z.string().min(1),
    each: z
      .enum(["change", "agent", "tool", "capability", "object"])
      .describe("What the rule is asked about."),
    when: z.string().min(1).optional().describe("A CEL condition."),
    inherited: z
      .boolean()
      .default(true)
      .describe("False: a rule on `tool` skips what is reached through sub-agents."),
    severity: z.enum(SEVERITIES).optional().describe("For every rule but those on `change`."),
    risk: z.enum(RISKS).exclude(["none"]).optional().describe("For a rule on `change`."),
    message: z.string().optional().describe("Text with CEL expressions in {{ }}. The default is the title."),
    why: z.string().optional(),
    fix: z.string().optional(),
    references: z.array(z.string()).default([]),
    examples: z.array(RuleExample).default([]),
  })
  .superRefine((rule, context) => {
    const [needed, other] =
      rule.each === "change" ? (["risk", "severity"] as const) : (["severity", "risk"] as const);
    const message = `a rule on \`${rule.each}\` has \`${needed}\`, and no \`${other}\``;
    if (rule[other] || !rule[needed])
      context.addIssue({ code: "custom", path: [rule[other] ? other : "each"], message });
  });
export type RuleFile = z.infer<typeof RuleFile>;

export interface Rule extends RuleFile {
  readonly id: string;
  /** The file, for a repository's own rule. */
  readonly path?: string;
}
