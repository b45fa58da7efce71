import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { describe, expect, test } from "vitest";
import { wantsColour } from "../../src/cli/output.js";
import { kagentReview } from "../support/command.js";
import { aFolder, aRepository, repositoryTemplate } from "../tree/folders.js";

const CLI = resolve("dist/cli/main.js");
const example = (path) => readFileSync(join("examples/leave-requests/base", path), "utf8");
const AGENT = example("agents/hr-helper.yaml");
const PLATFORM = {
  "model.yaml": example("platform/model.yaml"),
  "servers.yaml": example("platform/servers.yaml"),
};
const UNGATED = AGENT.replace(/ +requireApproval:\n.*\n/, "");
const BROKEN = "apiVersion: kagent.dev/v1alpha2\nkind: Agent\nmetadata: [\n";

const run = (cwd, args, input) =>
  spawnSync(process.execPath, [CLI, ...args], { cwd, input, encoding: "utf8", maxBuffer: Infinity });
function json(cwd, args, input) {
  const { status, stdout } = run(cwd, [...args, "--format", "json"], input);
  return { status, ...JSON.parse(stdout) };
}
const errorPaths = ({ findings }) =>
  findings.filter(({ severity }) => severity === "error").map(({ location }) => location.path);

describe("diff", () => {
  test("with no options reviews the working tree, and exits by the verdict", () => {
    const { root, write } = aRepository({ ...PLATFORM, "agent.yaml": AGENT });
    expect(json(root, ["diff"])).toMatchObject({ status: 0, verdict: "pass", changes: [] });
    write({ "agent.yaml": UNGATED });
    expect(json(root, ["diff"])).toMatchObject({ status: 3, changes: [{ item: "create_leave_request" }] });
    write({ "untracked.yaml": BROKEN });
    expect(json(root, ["diff"])).toMatchObject({ status: 1, verdict: "fail" });
  });

  test("--no-existing drops the base's findings and nothing else", () => {
    const other = UNGATED.replace("name: hr-helper", "name: other").replace("runtime: go", "runtme: go");
    const { root, write } = aRepository({ ...PLATFORM, "agent.yaml": AGENT, "other.yaml": other });
    write({ "agent.yaml": UNGATED });
    const whole = json(root, ["diff"]);
    expect(errorPaths(whole)).toEqual(["other.yaml"]);
    const news = whole.findings.filter(({ state }) => state !== "existing");
    expect(json(root, ["diff", "--no-existing"])).toEqual({ ...whole, status: 3, findings: news });
  });

  function largeChange() {
    // kagent takes at most 50 names in a list, so the size comes from many agents.
    const tools = Array.from({ length: 45 }, (_, index) => `            - get_${index}\n`).join("");
    const copies = (agent) =>
      Array.from({ length: 30 }, (_, index) => agent.replace("name: hr-helper", `name: helper-${index}`));
    const folder = (agent) => aFolder({ ...PLATFORM, "agents.yaml": copies(agent).join("---\n") }).root;
    return ["diff", folder(AGENT), folder(UNGATED + tools)];
  }

  test("a large report reaches a pipe whole", () => {
    expect(json(".", largeChange()).changes).toHaveLength(30 * 46);
  });

  test("a reader that leaves early causes no complaint, and the verdict stands", async () => {
    const child = spawn(process.execPath, [CLI, ...largeChange(), "--format", "json"]);
    child.stdout.once("data", () => child.stdout.destroy());
    const [stderr, [status]] = await Promise.all([child.stderr.toArray(), once(child, "close")]);
    expect([stderr.join(""), status]).toEqual(["", 3]);
  });
});

describe("lint", () => {
  test("resolves a named file against its repository, and reports on that file alone", () => {
    const { root } = aRepository({ ...PLATFORM, "agents/agent.yaml": AGENT, "broken.yaml": BROKEN });
    const named = json(join(root, "agents"), ["lint", "agent.yaml"]);
    expect(named.status).toBe(0);
    expect(named.findings).toEqual(
      json(root, ["lint"]).findings.filter(({ location }) => location.path === "agents/agent.yaml"),
    );
    expect(errorPaths(json(root, ["lint"]))).toEqual(["broken.yaml"]);
  });

  test("reads a named file whatever its extension, and standard input", () => {
    const { root } = aFolder({ "agent.txt": BROKEN });
    expect(errorPaths(json(root, ["lint", "agent.txt"]))).toEqual(["agent.txt"]);
    expect(errorPaths(json(root, ["lint", "-"], BROKEN))).toEqual(["<stdin>"]);
  });

  test("reports broken settings whichever path is named", () => {
    const { root } = aRepository({ ...PLATFORM, ".github/kagent-review.yml": "enforse: true\n" });
    expect(errorPaths(json(root, ["lint", "model.yaml"]))).toEqual([".github/kagent-review.yml"]);
  });
});

const oneFile = repositoryTemplate(() => aRepository({ file: "" }));

test("the process ends with status 2 and one line where there is no review", () => {
  expect(run(oneFile().root, ["lint", "-"], "")).toMatchObject({
    status: 2,
    stdout: "",
    stderr: "error: The input is empty.\n",
  });
});

test.each([
  ["diff --base nope", '"nope" is not a branch'],
  ["diff --head=--all", '"--all" is not a branch'],
  ["diff --repo nope", "nope does not exist"],
  ["diff . nope", "nope does not exist"],
  ["diff . file", "file is not a folder"],
  ["diff .", "Give two folders"],
  ["diff . . --base main", "cannot be combined"],
  ["diff --format xml", "text, markdown, json"],
  ["lint nope.yaml", "nope.yaml does not exist"],
  ["lint - file", "cannot be combined"],
  ["lint -", "empty"],
])("%s gets one line and exit status 2", async (command, cause) => {
  const { status, stdout, stderr } = await kagentReview(command.split(" "), { cwd: oneFile().root });
  expect([status, stdout]).toEqual([2, ""]);
  expect(stderr).toMatch(/^error: .*\n$/);
  expect(stderr).toContain(cause);
});

test("help and version succeed", () => {
  const { version } = JSON.parse(readFileSync("package.json", "utf8"));
  expect(run(".", ["--version"])).toMatchObject({ status: 0, stdout: `${version}\n` });
  expect(run(".", ["--help"])).toMatchObject({ status: 0, stdout: expect.stringContaining("Exit status") });
});

test("colour is for a terminal, unless NO_COLOR is set", () => {
  expect(wantsColour({ isTTY: true }, {})).toBe(true);
  expect(wantsColour({ isTTY: true }, { NO_COLOR: "1" })).toBe(false);
  expect(wantsColour({}, {})).toBe(false);
});
