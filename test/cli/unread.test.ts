import { describe, expect, test } from "vitest";
import { kagentReview } from "../support/command.js";
import { agent, PLATFORM, SETTINGS, subAgent, tools, yaml } from "../support/manifests.js";
import { needs, setVariables } from "../support/programs.js";
import { aFolder } from "../tree/folders.js";

const run = (files, args, options) => kagentReview(args.split(" "), { cwd: aFolder(files).root, ...options });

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
  test("nothing, when all was read", async () => {
    expect(await run({ ...WHOLE, "helper.yaml": HELPER }, "agents --tool shell")).toMatchObject({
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
  ])("%s", async ([, files, path]) => {
    setVariables({ PATH: "" });
    expect(await run(files, "agents --tool shell")).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(
        /^No agent can call shell in what could be read.\n\nThis may be incomplete:/,
      ),
      stderr: expect.stringContaining(`warning: ${path}: `),
    });
    expect(JSON.parse((await run(files, "agents --format json")).stdout).unread).toMatchObject([{ path }]);
    expect((await run(files, "agents --format markdown")).stdout).toContain(
      `Not all was read of \`${path}\``,
    );
  });

  test("when asked for an agent that may be there", async () => {
    expect((await run(BROKEN, "agents helper")).stderr).toContain("could not be read: `helper.yaml`");
  });
});

test("init declares nothing external while a file that may define it is unread", async () => {
  expect((await run(WHOLE, "init")).stdout).toContain('\nexternal:\n  - "Agent/team/helper"');
  expect(await run(BROKEN, "init")).toMatchObject({
    stdout: expect.stringContaining('\n# external:\n#   - "Agent/team/helper"'),
    stderr: expect.stringContaining("warning: helper.yaml: "),
  });
});

test("lint says when it found nothing to check", async () => {
  const input = HELPER.replace("kagent.dev", "kagent.io");
  expect(await run({}, "lint -", { input })).toMatchObject({
    status: 0,
    stderr: expect.stringContaining("nothing was checked"),
  });
  expect(await run({ ...WHOLE, "helper.yaml": HELPER }, "lint helper.yaml")).toMatchObject({
    status: 0,
    stderr: "",
  });
});

test.skipIf(needs("kustomize"))(
  "lint of an overlay reports what its patch breaks, at the patch",
  async () => {
    const { status, stdout } = await run(overlay("modelConfig", "lln"), "lint prod --format json");
    expect(status).toBe(1);
    expect(JSON.parse(stdout).findings[0]).toMatchObject({
      rule: "reference-near-miss",
      location: { path: "prod/kustomization.yaml", line: 7 },
    });
  },
);
