import { expect, test } from "vitest";
import { formatRunId, parseRunId } from "../../src/github/run-id.js";

// Runs that earlier releases left on GitHub hold these.
test.for([
  ["7:ab12:cd34", { pullNumber: 7, about: "ab12", result: "cd34" }],
  ["7:1f0e-22", { pullNumber: 7, about: "1f0e-22" }],
  ["commit:failed:cd34", { about: "failed", result: "cd34" }],
])("%s", ([text, id]) => {
  expect(parseRunId(text)).toEqual(id);
  expect(formatRunId(id)).toBe(text);
});

test.for([null, "", "7", "x7:a"])("%s names no pull request", (text) => {
  expect(parseRunId(text).pullNumber).toBeUndefined();
});
