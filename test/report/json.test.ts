import { expect, test } from "vitest";
import { renderJson } from "../../src/report/json.js";
import { aChange, aFinding, aReview } from "./builders.js";

test("the report holds the public fields and no others", () => {
  const report = JSON.parse(
    renderJson(aReview({ changes: [aChange(), aChange({ diff: "+a" })], findings: [aFinding()] })),
  );
  const keys = (value) => Object.keys(value).join(" ");
  expect(keys(report)).toBe("schemaVersion verdict risk digest changes findings");
  expect(keys(report.changes[0])).toBe(
    "kind subject item direction risk needsApproval approvals waived rules via affects environments summary location",
  );
  expect(report.changes[1].diff).toBe("+a");
  expect(keys(report.findings[0])).toBe("rule severity state subject environments message fix location");
});
