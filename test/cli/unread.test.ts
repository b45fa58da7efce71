import { spawnSync } from "node:child_process";
import { resolve } from "node:path";
import { describe, expect, test } from "vitest";
import { agent, PLATFORM, SETTINGS, subAgent, tools, yaml } from "../support/manifests.js";
import { needs } from "../support/programs.js";
import { aFolder } from "../tree/folders.js";

const run = (files, args, options = {}) =>
  spawnSync(process.execPath, [resolve("dist/cli/main.js"), ...args.split(" ")], {
    cwd: aFolder(files).root,
    encoding: "utf8",
    ...options,
  });

const HELPER = yaml(agent("helper", { tools: [tools("crm", ["get_a"])] }));
const WHOLE = {
  "platform.yaml": yaml(PLATFORM),
  "desk.yaml": yaml(agent("desk", { tools: [subAgent("helper")] })),
};
const BROKEN = { ...WHOLE, "helper.yaml": `${HELPER}a: b: c\n` };

const overlay = (path, value) => ({
  "base/kustomization.yaml": "resources: [helper.yaml, platform.yaml]\n",
  "base/helper.yaml": HELPER,
  "base/platform.yaml": yaml(PLATFORM),
  "prod/kustomization.yaml": `resources: [../base]
patches:
  - target: { kind: Agent }
    patch: |
      - op: add
        path: /spec/declarative/${path}
        value: ${value}
`,
});

describe("agents says what it could not read", () => {
  test("nothing, when all was read", () => {
    expect(run({ ...WHOLE, "helper.yaml": HELPER }, "agents --tool shell")).toMatchObject({
      stdout: "No agent can call shell.\n",
      stderr: "",
    });
  });

  test.for([
    ["a broken file", BROKEN, "helper.yaml"],
    ["broken settings", { ...WHOLE, [SETTINGS]: "enforse: true\n" }, SETTINGS],
    [
      "a build without its program",
      overlay("tools/0/mcpServer/toolNames/-", "shell"),
      "prod/kustomization.yaml",
    ],
  ])("%s", ([, files, path]) => {
    const options = { env: { PATH: "" } };
    expect(run(files, "agents --tool shell", options)).toMatchObject({
      status: 0,
      stdout: "No agent can call shell in what could be read.\n",
      stderr: expect.stringContaining(`warning: ${path}: `),
    });
    expect(JSON.parse(run(files, "agents --format json", options).stdout).unread).toMatchObject([{ path }]);
    expect(run(files, "agents --format markdown", options).stdout).toContain(
      `Not all was read of \`${path}\``,
    );
  });

  test("when asked for an agent that may be there", () => {
    expect(run(BROKEN, "agents helper").stderr).toContain("could not be read: `helper.yaml`");
  });
});

test("init declares nothing external while a file that may define it is unread", () => {
  expect(run(WHOLE, "init").stdout).toContain('\nexternal:\n  - "Agent/team/helper"');
  expect(run(BROKEN, "init")).toMatchObject({
    stdout: expect.stringContaining('\n# external:\n#   - "Agent/team/helper"'),
    stderr: expect.stringContaining("warning: helper.yaml: "),
  });
});

test("lint says when it found nothing to check", () => {
  const input = HELPER.replace("kagent.dev", "kagent.io");
  expect(run({}, "lint -", { input })).toMatchObject({
    status: 0,
    stderr: expect.stringContaining("nothing was checked"),
  });
  expect(run({ ...WHOLE, "helper.yaml": HELPER }, "lint helper.yaml")).toMatchObject({
    status: 0,
    stderr: "",
  });
});

test.skipIf(needs("kustomize"))("lint of an overlay reports what its patch breaks, at the patch", () => {
  const { status, stdout } = run(overlay("modelConfig", "lln"), "lint prod --format json");
  expect(status).toBe(1);
  expect(JSON.parse(stdout).findings[0]).toMatchObject({
    rule: "reference-near-miss",
    location: { path: "prod/kustomization.yaml", line: 7 },
  });
});
