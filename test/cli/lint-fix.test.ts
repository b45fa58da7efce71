import { chmodSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { rewriteFiles } from "../../src/tree/rewrite.js";
import { kagentReview } from "../support/command.js";
import { agent, PLATFORM, tools, yaml } from "../support/manifests.js";
import { needs } from "../support/programs.js";
import { aFolder, aRepository } from "../tree/folders.js";

const right = (name = "helper") => yaml(agent(name));
const wrong = (name?) => right(name).replace("systemMessage", "systemMesage");
const platform = { "platform.yaml": yaml(PLATFORM) };
const lint = ({ root }, ...args) => kagentReview(["lint", ...args], { cwd: root });
const read = ({ root }, path) => readFileSync(join(root, path), "utf8");

test("--fix writes the file with its mode, and reports what remains", async () => {
  const wider = yaml(agent("other", { tools: [tools("crn", ["get_page"])] }));
  const folder = aFolder({ ...platform, "a.yaml": wrong(), "b.yaml": wider });
  chmodSync(join(folder.root, "a.yaml"), 0o464);
  const { status, stdout, stderr } = await lint(folder, "--fix", "--format", "json");
  expect([read(folder, "a.yaml"), read(folder, "b.yaml")]).toEqual([right(), wider]);
  expect(statSync(join(folder.root, "a.yaml")).mode & 0o777).toBe(0o464);
  expect(readdirSync(folder.root)).toHaveLength(3);
  expect(stderr).toMatch(
    /^fixed a.yaml:11 .*\nnot fixed b.yaml:15 .*would widen.*\nFixed 1 finding in 1 file.\n$/,
  );
  expect([status, JSON.parse(stdout).findings.filter(({ severity }) => severity === "error").length]).toEqual(
    [1, 1],
  );
  expect(await lint(folder, "--fix", "a.yaml")).toMatchObject({
    status: 0,
    stderr: "Fixed 0 findings in 0 files.\n",
  });
});

test("--dry-run writes nothing, and git applies its diff", async () => {
  const saved = (text) => `\ufeff# é\n${text}`.replaceAll("\n", "\r\n").trimEnd();
  const repository = aRepository({ ...platform, "my équipe/a b.yaml": saved(wrong()), "b.yaml": wrong("b") });
  const { status, stdout } = await lint(repository, "--fix", "--dry-run");
  expect([status, repository.git("status", "--short")]).toEqual([0, ""]);
  repository.git("apply", join(aFolder({ patch: stdout }).root, "patch"));
  expect([read(repository, "my équipe/a b.yaml"), read(repository, "b.yaml")]).toEqual([
    saved(right()),
    right("b"),
  ]);
});

test.each([
  ["outside the named paths", ["platform.yaml"]],
  ["a named link", ["link.yaml"]],
  ["in a linked folder", ["linked/a.yaml"]],
  ["in the policy's checkout", ["--policy", "other"]],
  ["in a linked checkout", ["--with", "acme/other=other", "--name", "acme/this"]],
])("a file that is %s is not written", async (_what, args) => {
  const folder = aFolder({ ...platform, "other/a.yaml": wrong(), "other/policy.yml": "allow: []" });
  symlinkSync("other/a.yaml", join(folder.root, "link.yaml"));
  symlinkSync("other", join(folder.root, "linked"));
  expect((await lint(folder, "--fix", ...args)).stderr).toContain("Fixed 0 findings");
  expect(read(folder, "other/a.yaml")).toBe(wrong());
});

test.skipIf(needs("helm"))("a chart's template is not written", async () => {
  const chart = {
    "chart/Chart.yaml": "apiVersion: v2\nname: agents\nversion: 1.0.0\n",
    "chart/templates/a.yaml": wrong(),
  };
  const folder = aFolder({ ...platform, ...chart });
  expect((await lint(folder, "--fix")).stderr).toMatch(/^not fixed .*a template/);
  expect(read(folder, "chart/templates/a.yaml")).toBe(wrong());
});

test("when one file has changed meanwhile, none is written", () => {
  const folder = aFolder({ a: "old", b: "theirs" });
  const rewrites = ["a", "b"].map((path) => ({
    path,
    before: Buffer.from("old"),
    after: Buffer.from("new"),
  }));
  expect(() => rewriteFiles(folder.root, rewrites)).toThrow(
    "Cannot write b: it changed meanwhile. Nothing was written.",
  );
  expect([read(folder, "a"), read(folder, "b")]).toEqual(["old", "theirs"]);
});

test.each([
  [["--fix", "-"], "standard input"],
  [["--dry-run"], "Give both"],
  [["--fix", "--dry-run", "--format", "json"], "no --format"],
  [["--repo", "missing"], "missing does not exist"],
  [["--repo", "sub", "../a.yaml"], "is not in"],
  [["--fail-on", "note"], "error, warning"],
])("lint %j is refused", async (args, message) => {
  const folder = aFolder({ "a.yaml": wrong(), "sub/b.yaml": "" });
  expect(await lint(folder, ...args)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
});

test("a bare repository is linted, and not fixed", async () => {
  const bare = aFolder();
  aRepository({ ...platform, "a.yaml": wrong() }).git("clone", "--bare", ".", bare.root);
  expect((await kagentReview(["lint", "--repo", bare.root])).status).toBe(1);
  expect(await lint(bare, "--fix")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("bare repository"),
  });
});

test("--repo gives the settings and the start of paths, and --fail-on warning fails on a warning", async () => {
  const settings = { ".github/kagent-review.yml": "rules: { schema: warning }" };
  const text = yaml(agent("helper", { strem: true }));
  const { root } = aFolder({ ...platform, ...settings, "a.yaml": text });
  const statusOf = async (...args) =>
    (await kagentReview(["lint", "--repo", root, ...args], { input: text + `---\n${yaml(PLATFORM)}` }))
      .status;
  expect([await statusOf(), await statusOf("-")]).toEqual([0, 0]);
  expect(await statusOf("--fail-on", "warning", "a.yaml")).toBe(1);
  expect(await statusOf("--fail-on", "warning", "--fix")).toBe(0);
});
