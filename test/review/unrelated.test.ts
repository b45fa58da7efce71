import { spawnSync } from "node:child_process";
import { describe, expect, test, vi } from "vitest";
import { review } from "../../src/review/review.js";
import { agent, NOW, object, PLATFORM, tools, tree, yaml } from "../support/manifests.js";
import { needs } from "../support/programs.js";

vi.mock("node:child_process", { spy: true });

const deployment = (image, serviceAccountName = "web") =>
  object("apps/v1", "Deployment", "web/web", {
    spec: { template: { spec: { serviceAccountName, containers: [{ image }] } } },
  });
const addTool = (value) => [{ op: "add", path: "/spec/declarative/tools/0/mcpServer/toolNames/-", value }];
const application = (source) =>
  object("argoproj.io/v1alpha1", "Application", "argocd/agents", {
    spec: {
      source: { repoURL: "https://git.example/agents", ...source },
      destination: { namespace: "team" },
    },
  });
const helper = agent("helper", { tools: [tools("crm", ["get_a"])] });

const OVERLAY = {
  "agents/helper.yaml": helper,
  "agents/platform.yaml": PLATFORM,
  "agents/tools.txt": JSON.stringify(addTool("get_b")),
  "agents/kustomization.yaml": {
    resources: ["helper.yaml", "platform.yaml"],
    patches: [{ path: "tools.txt", target: { kind: "Agent" } }],
  },
};
const CHART = {
  "chart/Chart.yaml": { apiVersion: "v2", name: "agents", version: "1.0.0" },
  "chart/values.yaml": { tool: "get_a" },
  "chart/templates/all.yaml": yaml([helper, ...PLATFORM]).replace("get_a", "{{ .Values.tool }}"),
};
const FROM_A_FILE = application({
  path: "chart",
  helm: { fileParameters: [{ name: "tool", path: "/tool.md" }] },
});
const CHART_WITH_FILE = { ...CHART, "app.yaml": FROM_A_FILE, "tool.md": "get_a" };
/** Only its output says that `tool.md` matters. */
const APP_OF_APPS = {
  ...CHART,
  "apps/Chart.yaml": { apiVersion: "v2", name: "apps", version: "1.0.0" },
  "apps/templates/app.yaml": FROM_A_FILE,
  "tool.md": "get_a",
};

function reviewed(files, edit) {
  const base = { ...files, "web/deployment.yaml": deployment("web:1") };
  vi.mocked(spawnSync).mockClear();
  const result = review({ base: tree(base), head: tree({ ...base, ...edit }), now: NOW, existing: false });
  return { items: result.changes.map(({ item }) => item), builds: vi.mocked(spawnSync).mock.calls.length };
}

describe.skipIf(needs("kustomize") || needs("helm"))("a change", () => {
  test.each([
    ["a README", { "README.md": "Agents", "agents/README.md": "Agents" }],
    ["a workflow", { ".github/workflows/test.yml": { on: "push", jobs: {} } }],
    ["another application's image", { "web/deployment.yaml": deployment("web:2") }],
  ])("of %s builds nothing", (_name, edit) => {
    for (const files of [OVERLAY, CHART, CHART_WITH_FILE])
      expect(reviewed(files, edit)).toEqual({ items: [], builds: 0 });
  });

  test.each([
    ["a patch with any name", OVERLAY, { "agents/tools.txt": JSON.stringify(addTool("shell")) }],
    ["a chart's values", CHART, { "chart/values.yaml": { tool: "shell" } }],
    ["a file that Argo CD reads", CHART_WITH_FILE, { "tool.md": "shell" }],
    ["a file that only a rendered Application names", APP_OF_APPS, { "tool.md": "shell" }],
  ])("of %s is built, and its new tool is seen", (_name, files, edit) => {
    expect(reviewed(files, edit).items).toContain("shell");
  });

  test("of a workload's ServiceAccount is built, once", () => {
    expect(reviewed(OVERLAY, { "web/deployment.yaml": deployment("web:1", "admin") }).builds).toBe(1);
  });
});
