import { expect, test } from "vitest";
import * as library from "kagent-review";

test("the package exports these names and no others", () => {
  expect(Object.keys(library).sort()).toEqual([
    "InputError",
    "LimitError",
    "folderTree",
    "gitTree",
    "lint",
    "memoryTree",
    "renderJson",
    "renderMarkdown",
    "review",
  ]);
});

test("they are enough to review a change and print it", () => {
  const [base, head] = ["base", "head"].map((side) => library.folderTree(`examples/leave-requests/${side}`));
  const result = library.review({ base, head, now: new Date() });
  expect(JSON.parse(library.renderJson(result)).verdict).toBe("needs-approval");
  expect(library.renderMarkdown(result, { maxBytes: Infinity })).toContain("create_leave_request");
});
