import type { Change } from "../model/review.js";

export type ChangeText = Pick<Change, "summary" | "what" | "before" | "after" | "diff" | "flow">;
