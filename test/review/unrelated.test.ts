import childProcess from "node:child_process";
import { describe, expect, test, vi } from "vitest";
import { review } from "../../src/review/review.js";
import { spyOnBuiltIn } from "../support/built-ins.js";
import { agent, NOW, object, PLATFORM, SETTINGS, tools, tree, yaml } from "../support/manifests.js";
import { needs } from "../support/programs.js";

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

const binding = (role) =>
  object("rbac.authorization.k8s.io/v1", "ClusterRoleBinding", "/helper", {
    roleRef: { kind: "ClusterRole", name: role },
    subjects: [{ kind: "ServiceAccount", name: "helper", namespace: "team" }],
  });
const ADMIN_VALUES = { "kagent/values.yaml": { extraObjects: [binding("cluster-admin")] } };
const PER_CLUSTER = object("argoproj.io/v1alpha1", "ApplicationSet", "argocd/agents", {
  spec: {
    generators: [{ git: { directories: [{ path: "clusters/*" }] } }],
    template: {
      metadata: { name: "agents-{{path.basename}}" },
      spec: {
        destination: { name: "{{path.basename}}", namespace: "team" },
        source: { path: "chart", helm: { releaseName: "agents", valueFiles: ["/{{path}}/values.yaml"] } },
      },
    },
  },
});
const release = (valuesFiles?) =>
  object("helm.toolkit.fluxcd.io/v2", "HelmRelease", "agents", {
    spec: {
      chart: {
        spec: { chart: "./chart", valuesFiles, sourceRef: { kind: "GitRepository", name: "flux-system" } },
      },
    },
  });

function reviewed(files, edit) {
  const base = { ...files, "web/deployment.yaml": deployment("web:1") };
  const spawnSync = spyOnBuiltIn(childProcess, "spawnSync").mockClear();
  const result = review({ base: tree(base), head: tree({ ...base, ...edit }), now: NOW, existing: false });
  return { items: result.changes.map(({ item }) => item), builds: spawnSync.mock.calls.length };
}

describe.skipIf(needs("kustomize") || needs("helm"))("a change", () => {
  test.each([
    ["a README", { "README.md": "Agents", "agents/README.md": "Agents" }],
    ["a workflow", { ".github/workflows/test.yml": { on: "push", jobs: {} } }],
    ["another application's ServiceAccount", { "web/deployment.yaml": deployment("web:1", "admin") }],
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

  // The agent exists only once helm has run, and helm's input is the same on both sides.
  test.each([
    [
      "kagent's values, named in the settings",
      { [SETTINGS]: { kagent: { valuesFiles: ["kagent/values.yaml"] } }, "kagent/values.yaml": {} },
      ADMIN_VALUES,
    ],
    [
      "kagent's values, named in a kustomization",
      {
        "kagent/kustomization.yaml": {
          helmCharts: [{ name: "kagent", version: "0.10.0", valuesFile: "values.yaml" }],
        },
        "kagent/values.yaml": {},
      },
      ADMIN_VALUES,
    ],
    [
      "a resource with no extension",
      { "rbac/kustomization.yaml": { resources: ["binding"] }, "rbac/binding": binding("view") },
      { "rbac/binding": binding("cluster-admin") },
    ],
    [
      "an ignored resource",
      {
        [SETTINGS]: { ignore: ["rbac/binding.yaml"] },
        "rbac/kustomization.yaml": { resources: ["binding.yaml"] },
        "rbac/binding.yaml": binding("view"),
      },
      { "rbac/binding.yaml": binding("cluster-admin") },
    ],
    [
      "the cluster that gets a chart",
      { "set.yaml": PER_CLUSTER, "clusters/dev/values.yaml": { tool: "shell" } },
      { "clusters/dev/values.yaml": undefined, "clusters/prod/values.yaml": { tool: "shell" } },
    ],
    ["what Flux leaves out", { "release.yaml": release() }, { ".sourceignore": "chart/templates/all.yaml" }],
    [
      "a file that a generated Flux variable names",
      {
        "flux.yaml": object("kustomize.toolkit.fluxcd.io/v1", "Kustomization", "apps", {
          spec: { path: "./apps", postBuild: { substituteFrom: [{ kind: "ConfigMap", name: "vars" }] } },
        }),
        "vars/kustomization.yaml": {
          configMapGenerator: [{ name: "vars", literals: ["cluster=prod"] }],
          generatorOptions: { disableNameSuffixHash: true },
        },
        "apps/release.yaml": release(["values/${cluster}.yaml"]),
        "values/prod.yaml": { tool: "get_a" },
      },
      { "values/prod.yaml": { tool: "shell" } },
    ],
  ])("of %s gets the full review's result", (_name, files, edit) => {
    const edited = Object.entries({ ...CHART, ...files, ...edit }).filter(([, content]) => content);
    const input = { base: tree({ ...CHART, ...files }), head: tree(Object.fromEntries(edited)), now: NOW };
    const { changes, verdict } = review(input);
    expect(verdict).toBe("needs-approval");
    expect(review({ ...input, existing: false })).toMatchObject({ changes, verdict });
  });

  test("of an ignored file does not read it", () => {
    const files = { ...CHART, [SETTINGS]: { ignore: ["data/**"] } };
    const head = tree({ ...files, "data/rows.json": "[]" });
    const read = vi.spyOn(head, "read");
    expect(review({ base: tree(files), head, now: NOW, existing: false }).verdict).toBe("pass");
    expect(read.mock.calls.flat(2).map(({ path }) => path)).not.toContain("data/rows.json");
  });

  test("reads the templates of many charts at once", () => {
    const readsWith = (count) => {
      const charts = Array.from({ length: count }, (_each, index) => [
        [`web${index}/Chart.yaml`, { apiVersion: "v2", name: `web${index}`, version: "1.0.0" }],
        [`web${index}/templates/all.yaml`, "# {{ .Values.size }}"],
      ]);
      const files = { ...OVERLAY, ...Object.fromEntries(charts.flat()) };
      const head = tree({ ...files, "web0/values.yaml": { size: 2 } });
      const read = vi.spyOn(head, "read");
      review({ base: tree(files), head, now: NOW, existing: false });
      return read.mock.calls.filter(([entries]) => entries.length > 0).length;
    };
    expect(readsWith(12)).toBe(readsWith(2));
  });

  test("of a binding for an agent is built, once", () => {
    expect(reviewed(OVERLAY, { "web/deployment.yaml": binding("view") }).builds).toBe(1);
  });
});
