import { fromMarkdown } from "mdast-util-from-markdown";
import { gfmFromMarkdown } from "mdast-util-gfm";
import { gfm } from "micromark-extension-gfm";

const location = { path: "agents/hr.yaml", line: 7, side: "head" };

export const aChange = (fields = {}) => ({
  kind: "tool-added",
  subject: "Agent/agents/hr",
  item: "submit",
  direction: "wider",
  risk: "high",
  rules: ["ungated-tool"],
  via: [],
  affects: [],
  environments: ["default"],
  summary: "`hr` can now call `submit`.",
  location,
  what: "`submit`",
  before: "",
  after: "runs unasked",
  needsApproval: false,
  fingerprints: ["f"],
  ...fields,
});

export const aFinding = (fields = {}) => ({
  rule: "header-shadowed",
  severity: "warning",
  state: "new",
  subject: "Agent/agents/hr",
  environments: ["default"],
  message: "A header is hidden.",
  fix: "Remove one.",
  location,
  fingerprint: "f",
  ...fields,
});

export const aReview = (fields = {}) => ({
  verdict: "needs-approval",
  risk: "high",
  digest: "5f2c",
  changes: [],
  findings: [],
  agents: [],
  approvals: [{ count: 1, from: [], fingerprints: [] }],
  policy: { enforce: true, selfApproval: false, override: true },
  ...fields,
});

export const times = (length, make) => Array.from({ length }, (_, index) => make(index));

/** Every node of the document, as a GitHub-flavoured parser reads it. */
export function parsedNodes(markdown) {
  const all = (node) => [node, ...(node.children ?? []).flatMap(all)];
  return all(fromMarkdown(markdown, { extensions: [gfm()], mdastExtensions: [gfmFromMarkdown()] }));
}
