export { InputError, LimitError } from "./model/errors.js";
export type { Location } from "./model/location.js";
export type {
  AgentSummary,
  ApprovalNeed,
  ApprovalRule,
  Change,
  Finding,
  Review,
  Verdict,
  Waived,
} from "./model/review.js";
export type { Risk, Severity } from "./model/risk.js";
export { renderJson } from "./report/json.js";
export { renderMarkdown, type MarkdownOptions } from "./report/markdown.js";
export { lint, type Linted, type LintInput } from "./review/lint.js";
export { review, type ReviewInput } from "./review/review.js";
export { folderTree } from "./tree/folder-tree.js";
export type { Repository } from "./tree/git.js";
export { treeAt as gitTree } from "./tree/local-repository.js";
export { memoryTree } from "./tree/memory-tree.js";
export type { Entry, Tree } from "./tree/tree.js";
export type { Organisation, OtherRepository } from "./settings/organisation.js";
