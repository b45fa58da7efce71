import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, symlinkSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { expect, test } from "vitest";
import { findRules, rulesInForce, runExample } from "../../src/queries/rules.js";
import { loadPolicy } from "../../src/settings/load-policy.js";
import { loadSettings } from "../../src/settings/load.js";
import { kagentReview } from "../support/command.js";
import { NOW, SETTINGS, tree } from "../support/manifests.js";
import { needs } from "../support/programs.js";
import { aFolder, aRepository, repositoryTemplate } from "../tree/folders.js";
import { examplesOf, firstCells, read } from "./pages.js";

const CLI = resolve("dist/cli/main.js");
const [BASE_DIR, HEAD_DIR] = ["base", "head"].map((side) => resolve("examples/leave-requests", side));

/** The example pull request, on the branch `my-branch`. */
const aPullRequest = repositoryTemplate(() => {
  const repository = aRepository({});
  cpSync(BASE_DIR, repository.root, { recursive: true });
  repository.commit({ "overlays/prod/kustomization.yaml": "resources: [notes.yaml]\n" });
  repository.commit({
    "overlays/prod/notes.yaml": "apiVersion: v1\nkind: ConfigMap\nmetadata: { name: notes }\n",
  });
  repository.git("switch", "--create", "my-branch");
  cpSync(HEAD_DIR, repository.root, { recursive: true });
  repository.commit({});
  return repository;
});

const LOCAL_COMMANDS = ["README.md", "docs/commands.md"]
  .flatMap((page) => examplesOf(page, "sh"))
  .flatMap((block) => block.split("\n"))
  .map((line) => line.replace(/ +#.*/, ""))
  .filter((line) => /kagent-review (diff|lint|agents|rules|settings|replay|init)/.test(line));

/** A pipe needs a real process. For any other line, the shell only says what the arguments are. */
async function runLine(script, cwd) {
  const bin = aFolder().root;
  symlinkSync(CLI, join(bin, "kagent-review"));
  const env = { ...process.env, BASE_DIR, HEAD_DIR, DIR: cwd, PATH: bin + delimiter + process.env.PATH };
  const shell = (command) => spawnSync("sh", ["-c", command], { cwd, env, encoding: "utf8" });
  if (!script.startsWith("kagent-review")) return shell(script);
  const args = shell(script.replace("kagent-review", String.raw`printf '%s\n'`)).stdout;
  return kagentReview(args.trim().split("\n"), { cwd });
}

test.for(LOCAL_COMMANDS)("%s", async (line, { skip }) => {
  skip(line.includes("kustomize") && needs("kustomize"));
  const script = line
    .replace(/^npx /, "")
    .replace("../my-gitops", "DIR")
    .replace(/\w*DIR/g, '"$$$&"');
  const { status, stderr } = await runLine(script, aPullRequest().root);
  expect(status, stderr).toBe(line.includes(" diff") ? 3 : line.includes("--fail-on warning") ? 1 : 0);
});

test("every command and option is in the manual", async () => {
  const commands = [...(await kagentReview(["--help"])).stdout.matchAll(/^ {2}([a-z]+) /gm)]
    .map(([, name]) => name)
    .filter((name) => name !== "help");
  const options = [];
  for (const name of commands)
    options.push(...((await kagentReview([name, "--help"])).stdout.match(/(?<=^ {2})--[\w-]+/gm) ?? []));
  expect(options).toContain("--no-existing");
  const manual = read("docs/commands.md");
  const terms = [...commands.map((name) => `## ${name}\n`), ...options];
  expect(terms.filter((term) => !manual.includes(term))).toEqual([]);
});

test("every field of the JSON report is in the manual", async () => {
  const report = JSON.parse((await kagentReview(["diff", BASE_DIR, HEAD_DIR, "--format", "json"])).stdout);
  const fields = [report, ...report.changes, ...report.findings].flatMap(Object.keys);
  const listed = firstCells("docs/commands.md").join();
  expect(fields.filter((field) => !listed.includes(`\`${field}\``))).toEqual([]);
});

test("the example settings load", () => {
  const [text] = examplesOf("docs/settings.md", "yaml");
  const { problems, settings } = loadSettings(tree({ [SETTINGS]: text }));
  expect(problems).toEqual([]);
  expect(settings.trustedHosts).toEqual(["*.corp.example"]);
});

test("the example policy loads", () => {
  const { problems, file } = loadPolicy(
    tree({ "policy.yml": examplesOf("docs/organisation.md", "yaml")[0] }),
  );
  expect([problems, file.waivers.length]).toEqual([[], 1]);
});

test("the example organisation gives the review that its page shows", async () => {
  const [folder, command] = examplesOf("docs/organisation.md", "sh")[0].split("\n");
  const { stdout } = await kagentReview(command.split(" ").slice(1), { cwd: folder.replace("cd ", "") });
  expect(stdout.trim()).toBe(examplesOf("docs/organisation.md", "text")[0].trim());
});

test("the example rule passes its own example", async () => {
  const [text] = examplesOf("docs/writing-rules.md", "yaml");
  const files = { ".github/kagent-review/rules/prod-asks-first.yaml": text };
  const { root } = aFolder(files);
  expect((await kagentReview(["rules", "prod-asks-first", "--repo", root])).stdout).toContain(
    "Destructive tools",
  );
  const [rule] = findRules(rulesInForce(tree(files), NOW), "prod-asks-first");
  expect(rule.examples.map((example) => runExample(rule, example, tree(files), NOW))).toEqual([undefined]);
});

test("the library example prints a review", () => {
  const { root } = aFolder({ "example.mjs": examplesOf("docs/installing.md", "ts")[0] });
  mkdirSync(join(root, "node_modules"));
  symlinkSync(resolve("."), join(root, "node_modules/kagent-review"));
  cpSync(BASE_DIR, join(root, "before"), { recursive: true });
  cpSync(HEAD_DIR, join(root, "after"), { recursive: true });
  const { stdout } = spawnSync(process.execPath, ["example.mjs"], { cwd: root, encoding: "utf8" });
  expect(stdout).toMatch(/^needs-approval ### .* High risk/);
});
