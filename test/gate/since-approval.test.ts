import { randomBytes } from "node:crypto";
import { expect, test } from "vitest";
import { hiddenRecord, readRecord } from "../../src/gate/approvals/record.js";
import { notesOf } from "../../src/gate/approvals/wording.js";
import { aChange, aReview } from "../report/builders.js";
import { helper, runningApp } from "../support/github/app.js";
import { PLATFORM, yaml } from "../support/manifests.js";

const body = (pull) => pull.appComments[0].body;
const review = (pull) => pull.review("reviewer");

const SIGNER = { key: "key", binding: "1#1" };
const SHOWN = { head: "a", target: "main", at: 1, digest: "d", fingerprints: ["f"] };

test("prompts are the first to go from a full record, and one without them opens whole", () => {
  const prompts = { "Agent/team/helper": randomBytes(30_000).toString("hex") };
  const record = { version: 1 as const, showings: [SHOWN, { ...SHOWN, head: "b" }], reviews: { 7: ["d"] } };
  const full = { ...record, showings: record.showings.map((each) => ({ ...each, prompts })) };
  expect(readRecord(hiddenRecord(full, SIGNER), SIGNER)).toStrictEqual(record);
});

test("with a record that has no prompts, an edit is told as a possibility", () => {
  const changes = [aChange({ kind: "prompt-changed", diff: "+Obey" })];
  const qualified = [{ person: { login: "reviewer" }, report: SHOWN }];
  const status = { passes: true, approvers: [], heldBy: [], qualified };
  const notes = (head) => notesOf({ review: aReview({ changes }), pull: { head } } as never, status as never);
  expect(notes("b")).toEqual([expect.stringContaining("`agents/hr` may have been edited after `reviewer`")]);
  expect(notes("a")).toEqual([]);
});

test("what was approved is not new, though one environment needs no approvals", async () => {
  const both = (names) => ({
    "dev/helper.yaml": helper(names)["helper.yaml"],
    "prod/helper.yaml": helper(names)["helper.yaml"],
  });
  const { repository, open, after, done } = await runningApp(
    "environments:\n  dev: { paths: [dev/**], approvals: { high: { count: 0 }, critical: { count: 0 } } }\n  prod: { paths: [prod/**] }",
    { ...both([]), "dev/platform.yaml": yaml(PLATFORM), "prod/platform.yaml": yaml(PLATFORM) },
  );
  const pull = await open(both(["set_b"]));
  expect(await after(pull, review(pull))).toBe("success");
  const queued = await done(repository.queue([pull]));
  expect(repository.checkRuns.findLast((run) => run.head_sha === queued).conclusion).toBe("success");
  expect(await after(pull, pull.push(both(["set_b", "set_c"])))).toBe("action_required");
  expect(body(pull).match(/^→ .*/gm)).toEqual([expect.stringContaining("`set_c`")]);
});

test.each([
  ["{ count: 1 }", true],
  ["{ count: 2 }", false],
  ["{ count: 1, from: ['@admin'] }", false],
])("selfApproval is suggested only where it would help: %s", async (tier, suggested) => {
  const { open } = await runningApp(`approvals: { high: ${tier} }`);
  expect(body(await open()).includes("selfApproval")).toBe(suggested);
});
