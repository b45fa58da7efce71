import { expect, test } from "vitest";
import * as library from "kagent-review";
import { aRepository } from "./tree/folders.js";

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

test("a ref or folder that does not exist is an InputError", () => {
  const { root } = aRepository({ "a.yaml": "" });
  expect([...library.gitTree({ directory: root }, "main").entries.keys()]).toEqual(["a.yaml"]);
  expect(() => library.gitTree({ directory: root }, "nope")).toThrow(library.InputError);
  expect(() => library.gitTree({ directory: `${root}/nope` }, "main")).toThrow(library.InputError);
});
