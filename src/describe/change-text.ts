import type { Change } from "../model/review.js";
import type { ToolClass } from "../model/tool.js";

export interface ChangeText extends Pick<Change, "summary" | "what" | "before" | "after" | "diff" | "flow"> {
  /** For a change of a tool. Reports order equal risks by it. */
  readonly toolClass?: ToolClass;
}
