import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { parse } from "yaml";
import { startAppProcess } from "../support/github/app-process.js";
import { GATED, helper, UNGATED } from "../support/github/app.js";
import { standIn } from "../support/github/fixtures.js";
import { PLATFORM, yaml } from "../support/manifests.js";
import { until } from "../support/until.js";

async function aRepository() {
  const { github, repository } = await standIn({ ...GATED, "platform.yaml": yaml(PLATFORM) });
  repository.roles.set("author", "write").set("reviewer", "write");
  return { github, repository };
}

test("a pull request is blocked, approved, rebased, widened, fixed and queued", async () => {
  const { github, repository } = await aRepository();
  const app = await startAppProcess(github);
  onTestFinished(() => app.child.kill("SIGKILL"));
  const pull = await repository.openPull(UNGATED);
  const shows = (conclusion, text) =>
    until(() =>
      expect(pull.check).toMatchObject({ conclusion, output: { summary: expect.stringContaining(text) } }),
    );
  await shows("action_required", "`set_b`");

  await pull.review("author");
  await shows("action_required", "The approval of `author` does not count");
  await pull.review("reviewer");
  await shows("success", "Approved by `reviewer`");

  repository.commit("main", { "README.md": "Agents\n" });
  await pull.rebase(UNGATED);
  await shows("success", "Approved by `reviewer`");

  await pull.push(helper(["set_b", "shell"]));
  await shows("action_required", "has lapsed");
  expect(pull.appComments[0].body.match(/^→ .*/gm)).toEqual([expect.stringContaining("`shell`")]);

  const offer = await until(
    () =>
      pull.reviewComments.find(({ body }) => /`shell`[^]*suggestion/.test(body)) ??
      expect.fail("no suggestion yet"),
  );
  const lines = repository.git("show", `${pull.head}:helper.yaml`).split("\n");
  const first = offer.start_line ?? offer.line;
  lines.splice(first - 1, offer.line - first + 1, /suggestion\n([^]*?)\n```/.exec(offer.body)[1]);
  await pull.push({ "helper.yaml": `${lines.join("\n")}\n` });
  await shows("action_required", "gated-exec-tool");
  expect(pull.check.output.title).toBe("High risk: needs 1 approval");
  await pull.review("reviewer");
  await shows("success", "Approved by `reviewer`");

  const queued = await repository.queue([pull]);
  await until(() =>
    expect(repository.checkRuns.at(-1)).toMatchObject({
      name: "kagent-review",
      head_sha: queued,
      conclusion: "success",
    }),
  );
  expect(pull.appComments).toHaveLength(1);
});

test("with no App, `pr` reads, and the Action's script posts and counts an approval", async () => {
  const { github, repository } = await aRepository();
  const pull = await repository.openPull(UNGATED);
  const summary = join(github.directory, "summary.md");
  const env = {
    PATH: process.env.PATH,
    GITHUB_TOKEN: github.token(),
    GITHUB_API_URL: github.apiUrl,
    GITHUB_STEP_SUMMARY: summary,
    GITHUB_REPOSITORY: repository.fullName,
    GITHUB_ACTION_PATH: process.cwd(),
    NUMBER: "1",
  };
  const script = parse(readFileSync("action.yml", "utf8")).runs.steps.at(-1).run;
  const action = (more) =>
    new Promise((resolve) =>
      execFile("bash", ["-e", "-c", script], { env: { ...env, ...more } }, (error) =>
        resolve(error?.code ?? 0),
      ),
    );

  expect([await action({ POST: "false" }), pull.checkRuns, pull.comments]).toEqual([3, [], []]);
  expect(readFileSync(summary, "utf8")).toContain("High risk: needs 1 approval");
  expect([await action({ POST: "true" }), pull.check.conclusion]).toEqual([0, "action_required"]);
  await pull.review("reviewer");
  expect([await action({ POST: "true" }), pull.check.conclusion, pull.appComments.length]).toEqual([
    0,
    "success",
    1,
  ]);
  expect(await action({ POST: "true", NUMBER: "1; true" })).toBe(1);
});
