import { hasNews } from "../../src/model/review.js";
import { expect, test } from "vitest";
import { headline, lintHeadline } from "../../src/report/headline.js";
import { aChange, aFinding, aReview } from "./builders.js";

const error = aFinding({ severity: "error" });

test.each([
  ["Critical risk: needs 2 approvals", { risk: "critical", approvals: [{ count: 1 }, { count: 2 }] }],
  ["Low risk: no approval needed", { verdict: "pass", risk: "low" }],
  [
    "1 new error to fix",
    { verdict: "fail", risk: "none", findings: [error, { ...error, state: "existing" }] },
  ],
  [
    "No change to what agents can do, 1 new warning",
    { verdict: "pass", risk: "none", findings: [aFinding()] },
  ],
])("the headline says %s", (expected, fields) => {
  expect(headline(aReview(fields))).toBe(expected);
});

test("the headline of one tree counts its findings", () => {
  expect(lintHeadline(aReview({ findings: [error, aFinding(), aFinding()] }))).toBe("1 error, 2 warnings");
  expect(lintHeadline(aReview())).toBe("No findings");
});

test("a change, a new finding or a fixed one is news, and an existing finding is not", () => {
  const found = (state) => hasNews(aReview({ findings: [aFinding({ state })] }));
  expect(["new", "fixed", "existing"].map(found)).toEqual([true, true, false]);
  expect(hasNews(aReview({ changes: [aChange()] }))).toBe(true);
});
