import * as z from "zod";
import { RISKS, SEVERITIES } from "../model/risk.js";
import { TOOL_CLASSES } from "../model/tool.js";

export const SETTINGS_PATH = ".github/kagent-review.yml";
export const OWN_FOLDER = ".github/kagent-review/";
export const RULES_FOLDER = `${OWN_FOLDER}rules/`;
export const SNAPSHOT_FOLDER = `${OWN_FOLDER}cluster/`;
export const TOOLS_FOLDER = `${OWN_FOLDER}tools/`;

const Text = z.string().min(1);
const Texts = z.array(Text).default([]);

const Approver = z.string().regex(/^@[\w-]+(\/[\w.-]+)?$/, "write @user or @org/team");

/** One that can match no server would leave its owners unasked, and nobody would notice. */
const ServerPattern = z
  .string()
  .regex(
    /^(\*.*|(RemoteMCPServer|MCPServer|Service|\w*[*{][^/]*)\/([^*]*\*.*|[^/]+\/[^/]+))$/,
    "write a server as Kind/namespace/name, or a pattern; the kinds are RemoteMCPServer, MCPServer and Service",
  );

const ApprovalRule = z.strictObject({
  count: z.int().min(0).max(20).optional(),
  from: z.array(Approver).optional(),
});
const tiers = {
  low: ApprovalRule.optional(),
  medium: ApprovalRule.optional(),
  high: ApprovalRule.optional(),
  critical: ApprovalRule.optional(),
};

export const Waiver = z.strictObject({
  rule: Text,
  subject: Text.describe("`Kind/namespace/name`, or a pattern."),
  item: Text.optional().describe("Only this tool, header or field, or a pattern."),
  environment: Text.optional().describe("Only in this environment, or a pattern."),
  reason: Text,
  until: z.iso.date("write a date such as 2027-03-01").describe("The last day on which it holds, in UTC."),
});
export type Waiver = z.infer<typeof Waiver>;

export const Settings = z.strictObject({
  enforce: z.boolean().default(true).describe("False: report as usual, and always pass the check."),
  riskLabel: z.boolean().default(false).describe("Keep a `kagent-risk: LEVEL` label on each pull request."),
  kagent: z
    .strictObject({
      version: z
        .string("quote the version: YAML reads 0.10 as the number 0.1")
        .regex(/^v?\d+\.\d+/, 'write a version such as "0.10"')
        .optional(),
      namespace: Text.default("kagent"),
      release: Text.default("kagent"),
      valuesFiles: Texts,
    })
    .prefault({})
    .describe("How kagent is installed, where the repository does not say."),
  ignore: Texts.describe("Path patterns. Never hides a file that a kustomization, Flux or Argo CD reaches."),
  environments: z
    .record(Text, z.strictObject({ paths: Texts, approvals: z.strictObject(tiers).prefault({}) }))
    .default({}),
  charts: z
    .array(z.strictObject({ path: Text, valuesFiles: Texts }))
    .default([])
    .describe("How to render a chart that nothing else in the repository deploys."),
  external: Texts.describe("Patterns of `Kind/namespace/name` for objects that are made elsewhere."),
  trustedHosts: Texts.describe("Hosts that count as inside the cluster."),
  trustedImages: Texts.describe("Once set, any other BYO or MCPServer image is an error."),
  tools: z
    .record(Text, z.record(Text, z.enum(TOOL_CLASSES)))
    .default({})
    .describe("Tool classes, by server and then by tool name. Both may be patterns."),
  approvals: z
    .strictObject({ ...tiers, selfApproval: z.boolean().default(false), override: z.boolean().default(true) })
    .prefault({}),
  rules: z
    .record(Text, z.enum(["off", ...SEVERITIES, ...RISKS.filter((risk) => risk !== "none")]))
    .default({})
    .describe("By rule id: off, a severity, or a risk. `error` on a rule that rates changes forbids them."),
  owners: z
    .record(ServerPattern, z.array(Approver).min(1))
    .default({})
    .describe("By server: one of these must approve whenever an agent gains something on it."),
  waivers: z.array(Waiver).default([]),
});
export type Settings = z.infer<typeof Settings> & {
  /** The environments as the organisation's policy writes them. A repository's paths cannot take from theirs. */
  readonly policyEnvironments?: z.infer<typeof Settings>["environments"];
  /** The same for each linked repository, by its name, where the policy's entries make them differ. */
  readonly linkedEnvironments?: Readonly<Record<string, z.infer<typeof Settings>["environments"]>>;
};

export const DEFAULT_SETTINGS: Settings = Settings.parse({}, { jitless: true });
