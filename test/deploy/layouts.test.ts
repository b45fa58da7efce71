import { describe, expect, test } from "vitest";
import { explainDeployment } from "../../src/queries/explain-deployment.js";
import {
  agent,
  configMap,
  diff,
  newRules,
  NOW,
  object,
  PLATFORM,
  remote,
  rows,
  secret,
  SETTINGS,
  tools,
  tree,
} from "../support/manifests.js";
import { needs, setVariables } from "../support/programs.js";

const helper = (...names) => agent("helper", { tools: [tools("crm", ["get_a", ...names])] });
const application = (name, source, spec = {}) =>
  object("argoproj.io/v1alpha1", "Application", `argocd/${name}`, {
    spec: { source: { repoURL: "https://git.example/ops", ...source }, ...spec },
  });
const flux = (name, spec) =>
  object("kustomize.toolkit.fluxcd.io/v1", "Kustomization", `flux-system/${name}`, {
    spec: { prune: true, sourceRef: { kind: "GitRepository", name: "flux-system" }, ...spec },
  });
const widened = (layout, path = "apps/agents/helper.yaml") =>
  diff(
    { [path]: helper() },
    { [path]: helper("set_b") },
    { "apps/agents/platform.yaml": PLATFORM, ...layout },
  );
const environments = (result) => result.changes.map((change) => `${change.item} ${change.environments}`);

describe("environments", () => {
  test("come from Flux's cluster folders, through a bootstrap that deploys itself", () => {
    const cluster = (name) => ({
      [`clusters/${name}/flux-system/kustomization.yaml`]: "resources: [sync.yaml]",
      [`clusters/${name}/flux-system/sync.yaml`]: flux("flux-system", { path: `./clusters/${name}` }),
      [`clusters/${name}/apps.yaml`]: flux("apps", { path: "./apps" }),
    });
    const result = widened({ ...cluster("dev"), ...cluster("prod") });
    expect([environments(result), result.findings]).toEqual([["set_b dev,prod"], []]);
  });

  test("come from an ApplicationSet's list, under an app of apps", () => {
    const template = {
      metadata: { name: "a-{{name}}" },
      spec: { source: { path: "apps/agents" }, destination: { name: "{{ .name }}" } },
    };
    const set = object("argoproj.io/v1alpha1", "ApplicationSet", "argocd/all", {
      spec: { generators: [{ list: { elements: [{ name: "east" }, { name: "west" }] } }], template },
    });
    expect(
      environments(widened({ "root.yaml": application("root", { path: "argo" }), "argo/set.yaml": set })),
    ).toEqual(["set_b east,west"]);
  });

  test("named in the settings have their own approvals", () => {
    const settings = "environments: { sandbox: { paths: [apps], approvals: { high: { count: 0 } } } }";
    expect(widened({ [SETTINGS]: settings })).toMatchObject({
      verdict: "pass",
      changes: [{ risk: "high", environments: ["sandbox"] }],
    });
  });
});

test("every copy of a subject is reviewed, and a new one as an edit of the old", () => {
  const side = (first, second?) => ({
    "a.yaml": first,
    ...(second && { "old/deep/a.yaml": second }),
    "p.yaml": PLATFORM,
  });
  expect(rows(diff(side(helper()), side(helper(), helper("set_b"))))).toEqual(["high tool-added set_b"]);
  expect(rows(diff(side(helper(), helper()), side(helper("set_b"), helper("set_c"))))).toEqual([
    "high tool-added set_b",
    "high tool-added set_c",
  ]);
});

test("a manifest that moves from tests to a deployed folder is new there", () => {
  const layout = {
    "argo.yaml": application("agents", { path: "apps" }),
    "apps/p.yaml": [...PLATFORM, agent("first")],
  };
  expect(diff({}, { "tests/a.yaml": helper("set_b") }, layout).risk).toBe("medium");
  expect(diff({ "tests/a.yaml": helper("set_b") }, { "apps/a.yaml": helper("set_b") }, layout).risk).toBe(
    "high",
  );
});

test("ignore never hides what is deployed", () => {
  expect(widened({ [SETTINGS]: "ignore: [apps]" }).risk).toBe("none");
  expect(
    widened({ [SETTINGS]: "ignore: [apps]", "argo.yaml": application("agents", { path: "apps/agents" }) })
      .risk,
  ).toBe("high");
});

test.each([
  ["a kustomization", "apps/kustomization.yaml", "resources: [a.yaml]"],
  ["an Application", "argo.yaml", application("agents", { path: "apps" })],
])("breaking %s fails, and deletes no agent", (_what, path, content) => {
  const result = diff({ [path]: content }, { [path]: "a: b: c" }, { "apps/a.yaml": [helper(), ...PLATFORM] });
  expect(result).toMatchObject({ verdict: "fail", changes: [] });
});

test("a source moved to a path that is not here is no narrowing", () => {
  const result = diff(
    { "argo.yaml": application("agents", { path: "apps" }) },
    { "argo.yaml": application("agents", { path: "elsewhere" }) },
    { "apps/a.yaml": [helper(), ...PLATFORM] },
  );
  expect(rows(result)).toEqual(["high not-analysed argo.yaml"]);
});

test("a Flux variable comes from a ConfigMap, and stays unknown and unshown from a Secret", () => {
  const layout = {
    "flux.yaml": flux("apps", {
      path: "apps",
      postBuild: {
        substituteFrom: [
          { kind: "ConfigMap", name: "vars" },
          { kind: "Secret", name: "vars" },
        ],
      },
    }),
    "apps/a.yaml": [helper(), PLATFORM[0], PLATFORM[1], remote("crm", { url: "https://${HOST}/mcp" })],
  };
  const from = (maker, HOST) => ({ "vars.yaml": maker("flux-system/vars", { HOST }) });
  expect(diff(from(configMap, "a.example"), from(configMap, "b.example"), layout).changes[0]).toMatchObject({
    risk: "high",
    location: { path: "vars.yaml" },
  });
  const hidden = diff(from(secret, "a.example"), from(secret, "b.example"), layout);
  expect([hidden.verdict, JSON.stringify(hidden).includes("b.example")]).toEqual(["needs-approval", false]);
});

test("without kustomize, an edited patch needs approval and says what to install", () => {
  setVariables({ PATH: "" });
  const layout = {
    "kustomization.yaml": "resources: [a.yaml]\npatches: [{ path: patch.yaml }]",
    "a.yaml": [helper(), ...PLATFORM],
  };
  const result = diff({ "patch.yaml": helper() }, { "patch.yaml": helper("set_b") }, layout);
  expect(result).toMatchObject({
    verdict: "needs-approval",
    changes: [
      { summary: expect.stringContaining("`kustomize` is not installed"), location: { path: "patch.yaml" } },
    ],
  });
  expect(diff({ "b.md": "1" }, { "b.md": "2" }, { ...layout, "patch.yaml": helper() }).verdict).toBe("pass");
});

describe("the kagent chart", () => {
  const release = (values, more = {}) => ({
    "kagent.yaml": object("helm.toolkit.fluxcd.io/v2", "HelmRelease", "kagent/kagent", {
      spec: { chart: { spec: { chart: "kagent", version: "0.10.0-rc3" } }, values, ...more },
    }),
  });

  test.each([
    [{ "kagent-tools": { tools: { args: ["--read-only"] } } }, {}, "high"],
    [{}, { "kagent-tools": { rbac: { namespaces: ["team"] } } }, "low"],
    [{}, { proxy: { url: "http://proxy" } }, "high"],
    [{}, { ui: { replicas: 2 } }, "none"],
    [
      {},
      {
        extraObjects: [
          agent("{{ .Release.Namespace }}/root", {
            modelConfig: "default-model-config",
            tools: [tools("kagent-tool-server", ["shell"])],
          }),
        ],
      },
      "critical",
    ],
  ])("values from %j to %j are %s", (before, after, risk) => {
    expect(diff(release(before), release(after)).risk).toBe(risk);
  });

  test("a partial manifest is laid over the chart's agent", () => {
    const patch = object("kagent.dev/v1alpha2", "Agent", "kagent/k8s-agent", {
      spec: { declarative: { stream: true } },
    });
    const result = diff(release({}), { ...release({}), "patch.yaml": patch });
    expect([rows(result), newRules(result).includes("agent-incomplete")]).toEqual([
      ["medium field-changed spec.declarative.stream"],
      false,
    ]);
  });

  test.skipIf(needs("kustomize"))("a post-render patch edits the chart's agents", () => {
    const patch = JSON.stringify([
      { op: "add", path: "/spec/declarative/tools/0/mcpServer/toolNames/-", value: "shell" },
    ]);
    const postRenderers = [
      { kustomize: { patches: [{ target: { kind: "Agent", name: "helm-agent" }, patch }] } },
    ];
    expect(rows(diff(release({}), release({}, { postRenderers })))).toEqual(["critical tool-added shell"]);
  });
});

test("each file's fate is explained", () => {
  const files = {
    "argo.yaml": application("agents", { path: "apps" }),
    "apps/a.yaml": helper(),
    "old/b.yaml": agent("other"),
  };
  expect(explainDeployment(tree(files), NOW)).toEqual([
    {
      path: "apps/a.yaml",
      reason: "deployed by Application `agents` in `argo.yaml`, to namespace `team` of environment `default`",
    },
    { path: "old/b.yaml", reason: "not deployed: no Flux or Argo CD source reaches it" },
  ]);
});
