import { expect, test } from "vitest";
import { finishCheck, startCheck } from "../../src/github/checks.js";
import { parseRunId } from "../../src/github/run-id.js";
import { standIn } from "../support/github/fixtures.js";

const annotation = { path: "a.yaml", line: 1, level: "warning", title: "Title", message: "Message" } as const;
const result = {
  conclusion: "failure",
  title: "Title",
  summary: "Summary",
  annotations: [annotation],
} as const;

async function setUp() {
  const { github, repository, api } = await standIn();
  const check = {
    name: "kagent-review",
    head: repository.tip("main"),
    pullNumber: 7,
    detailsUrl: github.url,
  };
  return { github, api, runs: repository.checkRuns, start: () => startCheck(api, check) };
}

test("a run remembers its pull request", async () => {
  const { runs, start } = await setUp();
  await start();
  expect(parseRunId(runs[0].external_id).pullNumber).toBe(7);
});

test.each([true, false])(
  "a 502 makes one run and one annotation (write took effect: %s)",
  async (afterEffect) => {
    const { github, api, runs, start } = await setUp();
    await start();
    github.fail("POST", { afterEffect });
    github.fail("PATCH", { afterEffect });
    await finishCheck(api, await start(), result);
    expect(runs.map((run) => [run.conclusion, run.annotations.length])).toEqual([
      [null, 0],
      ["failure", 1],
    ]);
  },
);

test("a refused write is not tried again", async () => {
  const { github, start } = await setUp();
  github.fail("POST", { status: 403 });
  await expect(start()).rejects.toMatchObject({ status: 403 });
  expect(github.calls).toHaveLength(1);
});

test("long annotations are cut between characters", async () => {
  const { api, runs, start } = await setUp();
  const long = "🟠".repeat(40_000);
  await finishCheck(api, await start(), {
    ...result,
    annotations: [{ ...annotation, title: long, message: long }],
  });
  const [{ title, message }] = runs[0].annotations;
  expect([title, message].map((text) => text.replaceAll("🟠", ""))).toEqual(["…", "…"]);
});
