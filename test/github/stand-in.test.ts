import { expect, test } from "vitest";
import { standIn } from "../support/github/fixtures.js";
import { loadRequestChecker } from "../support/github/openapi.js";

test("the stand-in counts a summary in bytes", async () => {
  const { repository, api } = await standIn();
  const output = { title: "Title", summary: "€".repeat(30_000) };
  const run = { owner: api.owner, repo: api.repo, name: "check", head_sha: repository.tip("main"), output };
  await expect(api.client.rest.checks.create(run)).rejects.toMatchObject({ status: 422 });
});

test("CI cannot run without GitHub's API description", () => {
  expect(() => loadRequestChecker({ CI: "true" })).toThrow("GITHUB_OPENAPI");
});

test.runIf(process.env.CI || process.env.GITHUB_OPENAPI).each([
  ["a wrong conclusion", { conclusion: "passed" }],
  ["a misspelt field", { conclusoin: "success" }],
  ["a long label", { actions: [{ label: "x".repeat(21), description: "x", identifier: "x" }] }],
])("GitHub's API description refuses %s", (_name, fields) => {
  const check = (body) =>
    loadRequestChecker()("PATCH /repos/{owner}/{repo}/check-runs/{check_run_id}", {
      params: { owner: "acme", repo: "agents", check_run_id: "1" },
      body: { status: "completed", conclusion: "success", ...body },
    });
  expect(check({})).toEqual([]);
  expect(check(fields)).not.toEqual([]);
});
