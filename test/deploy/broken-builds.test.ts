import { describe, expect, test } from "vitest";
import { agent, configMap, diff, newRules, object, PLATFORM, tools, yaml } from "../support/manifests.js";
import { needs } from "../support/programs.js";

const helper = (tool = "get_a", declarative = {}) =>
  agent("helper", { tools: [tools("crm", [tool])], ...declarative });
const kustomization = (resources, rest = {}) => yaml({ resources, ...rest });
const flux = (name, path) =>
  object("kustomize.toolkit.fluxcd.io/v1", "Kustomization", `flux-system/${name}`, {
    spec: { path, prune: true, sourceRef: { kind: "GitRepository", name: "flux-system" } },
  });
const argo = (name, path, source = {}) =>
  object("argoproj.io/v1alpha1", "Application", `argocd/${name}`, {
    spec: { destination: { namespace: "team" }, source: { repoURL: "https://git.test/a", path, ...source } },
  });
const between = (layout) => diff(layout(false), layout(true));
const errors = ({ findings }) =>
  findings
    .filter(({ state, severity }) => state === "new" && severity === "error")
    .map(({ message }) => message);
const app = (folder, resources = [], rest = {}, objects = [helper()]) => ({
  [`${folder}/kustomization.yaml`]: kustomization(["all.yaml", ...resources], rest),
  [`${folder}/all.yaml`]: [...objects, ...PLATFORM],
});

describe.each([
  ["Flux", flux],
  ["Argo CD", argo],
])("a kustomization that %s deploys", (_tool, deployer) => {
  const deployed = (folder, ...rest) => ({
    "root/app.yaml": deployer("app", folder),
    ...app(folder, ...rest),
  });

  test.for(["gone.yaml", "../gone", "../../../above"])("fails when it newly lists %s", (entry) => {
    expect(errors(between((head) => deployed("apps/a", head ? [entry] : [])))).toEqual([
      expect.stringContaining(entry),
    ]);
  });

  test("passes when it moves with a file that was already missing", () => {
    expect(between((head) => deployed(head ? "apps/b" : "apps/a", ["gone.yaml"])).verdict).toBe("pass");
  });

  test("is still rated beside a missing file", () => {
    const result = between((head) =>
      deployed("apps/a", ["gone.yaml"], {}, [helper(head ? "delete_a" : "get_a")]),
    );
    expect([result.verdict, result.risk]).toEqual(["needs-approval", "high"]);
  });

  test("passes when it is fixed", () => {
    expect(between((head) => deployed("apps/a", head ? [] : ["gone.yaml"])).verdict).toBe("pass");
  });

  test("fails when a patch loses its target", ({ skip }) => {
    skip(needs("kustomize"));
    const patches = (name) => [
      { patch: yaml(object("kagent.dev/v1alpha2", "Agent", name, { spec: { description: "A" } })) },
    ];
    const result = between((head) => deployed("apps/a", [], { patches: patches(head ? "other" : "helper") }));
    expect(errors(result)).toEqual([expect.stringContaining("no matches")]);
  });

  const map = (name, a = "1") => configMap(name, { a });
  const beside = (own, files = { "m.yaml": map("m") }) => ({
    ...deployed("apps/a", ["other"]),
    "apps/a/other/kustomization.yaml": typeof own === "string" ? own : yaml(own),
    ...Object.fromEntries(Object.entries(files).map(([name, file]) => [`apps/a/other/${name}`, file])),
  });
  const LISTED = { resources: ["m.yaml"] };
  const PATCHED = { ...LISTED, patches: [{ patch: yaml(map("gone")) }] };

  test.for([
    ["included twice", { resources: ["m.yaml", "m.yaml"] }],
    ["included twice", LISTED, { "m.yaml": [map("m"), map("m")] }],
    ["no metadata.name", LISTED, { "m.yaml": "apiVersion: v1\nkind: ConfigMap\n" }],
    ["no kind", LISTED, { "m.yaml": "replicas: 1\n" }],
    ['unknown field "resource"', { resource: ["m.yaml"] }],
    ["cannot unmarshal", { ...LISTED, patches: ["m.yaml"] }],
    ["is empty", "resources:\n# - m.yaml\n"],
    ["did not find expected", "resources:\n  - m.yaml\n - [\n"],
    ["belongs under components", { ...LISTED, kind: "Component" }],
    ["no matches", PATCHED],
  ])(
    "fails with `%s` in a part that holds no agent, unless the base does too",
    ([cause, ...part], { skip }) => {
      skip(needs("kustomize"));
      const broken = beside(...part);
      expect(errors(diff(beside(LISTED), broken))).toEqual([expect.stringContaining(cause)]);
      expect(errors(diff(broken, { ...broken, "apps/a/all.yaml": [helper("get_b"), ...PLATFORM] }))).toEqual(
        [],
      );
    },
  );

  test.for([
    ["lists nothing", { resources: [] }],
    ["spells a key in another case", { Resources: ["m.yaml"] }],
    ["has an empty document", LISTED, { "m.yaml": `---\n# None\n---\n${yaml(map("m"))}` }],
    ["has a name in two namespaces", LISTED, { "m.yaml": [map("a/m"), map("b/m")] }],
    ["patches what it lists", { ...LISTED, patches: [{ patch: yaml(map("m", "2")) }] }],
    [
      "includes one base under two prefixes",
      { resources: ["a", "b"] },
      {
        "base/kustomization.yaml": yaml(LISTED),
        "base/m.yaml": map("m"),
        "a/kustomization.yaml": kustomization(["../base"], { namePrefix: "a-" }),
        "b/kustomization.yaml": kustomization(["../base"], { transformers: ["prefix.yaml"] }),
      },
    ],
  ])("has no error for a part that %s", ([, ...part]) => {
    expect(errors(diff(beside(LISTED), beside(...part)))).toEqual([]);
  });

  test("passes an edit of a part whose patch already failed", ({ skip }) => {
    skip(needs("kustomize"));
    expect(between((head) => beside(PATCHED, { "m.yaml": map("m", String(head)) })).verdict).toBe("pass");
  });

  test("fails when it takes in a part that was broken on its own", () => {
    const broken = beside({ resources: ["gone.yaml"] });
    expect(errors(diff({ ...broken, ...deployed("apps/a") }, broken))).toEqual([
      expect.stringContaining("gone.yaml"),
    ]);
  });

  test("is built and rated without a file that was already no YAML", ({ skip }) => {
    skip(needs("kustomize"));
    const withTool = (tool) => ({
      ...deployed("apps/a", ["m.yaml"], { patches: [{ patch: yaml(helper(tool)) }] }),
      "apps/a/m.yaml": "a: [\n",
    });
    expect(diff(withTool("get_a"), withTool("get_b")).verdict).toBe("pass");
    expect(diff(withTool("get_a"), withTool("delete_a")).changes).toContainEqual(
      expect.objectContaining({ risk: "high", item: "delete_a" }),
    );
  });

  test.for([
    ["pass", "with its output", "templates/apps/a/all.yaml.j2", "get_b"],
    ["needs-approval", "with an output that widens", "templates/apps/a/all.yaml.j2", "delete_a"],
    ["needs-approval", "alone", "templates/apps/a/all.yaml.j2", "get_a"],
    ["needs-approval", "with another file of its name", "templates/apps/b/all.yaml.j2", "get_b"],
  ])("is %s when a Jinja template changes %s", ([verdict, , template, tool]) => {
    const result = between((head) => ({
      ...deployed("apps/a", [], {}, [helper(head ? tool : "get_a")]),
      [template]: yaml(helper(head ? "{{ other }}" : "{{ tool }}")),
    }));
    expect(result.verdict).toBe(verdict);
  });

  test("only warns of another that nothing deploys", () => {
    const result = between((head) => ({ ...deployed("apps/a"), ...app("old", head ? ["gone.yaml"] : []) }));
    expect([result.verdict, newRules(result)]).toEqual(["pass", ["build-refused"]]);
  });

  test("is not deployed twice by a loose copy of its deployer", () => {
    const result = between((head) => ({
      "root/all.yaml": deployer("all", "deployers"),
      "deployers/app.yaml": deployer("app", "apps/a"),
      ...app("apps/a"),
      ...(head && { "apps/copy.yaml": deployer("app", "apps/a") }),
    }));
    expect(errors(result)).toEqual([]);
  });

  test("is deployed twice by a second deployer beside the first", () => {
    const result = between((head) => ({
      ...deployed("apps/a"),
      ...(head && { "root/again.yaml": deployer("again", "apps/a") }),
    }));
    expect(newRules(result)).toContain("defined-twice");
  });
});

test.skipIf(needs("kustomize"))("Flux alone drops an unknown key of the top kustomization", () => {
  const verdict = (deployer) =>
    between((head) => ({
      "root/app.yaml": deployer("app", "a"),
      ...app("a", [], head ? { patchs: [] } : {}),
    })).verdict;
  expect([verdict(flux), verdict(argo)]).toEqual(["needs-approval", "fail"]);
});

describe.skipIf(needs("kustomize"))("a new version of a chart in helmCharts", () => {
  const patchOf = (name) => [{ target: { kind: "Agent", name }, patch: yaml(agent(name)) }];

  test.for([
    ["pass", "grafana-agent"],
    ["pass", "agentgateway"],
    ["pass", "kagent-crds"],
    ["pass", "redis", patchOf("helper")],
    ["needs-approval", "redis", patchOf("unseen")],
    ["needs-approval", "team-agents"],
  ])("is %s for %s", ([verdict, name, patches]) => {
    const helmCharts = (version) => [{ name, version, repo: "https://charts.test" }];
    const result = between((head) =>
      app("a", [], { patches, helmCharts: helmCharts(head ? "2.0.0" : "1.0.0") }),
    );
    expect(result.verdict).toBe(verdict);
  });
});

test("a missing folder that Flux may include from another repository is not analysed", () => {
  const source = object("source.toolkit.fluxcd.io/v1", "GitRepository", "flux-system/flux-system", {
    spec: { url: "https://git.test/a", include: [{ repository: { name: "shared" }, toPath: "apps/shared" }] },
  });
  const result = between((head) => ({
    "root/app.yaml": [source, flux("app", "apps/a")],
    ...app("apps/a", head ? ["../shared"] : []),
  }));
  expect(result.verdict).toBe("needs-approval");
});

describe.skipIf(needs("helm"))("a chart of the repository", () => {
  const chart = (templates, folder = "charts/a", objects = [helper()]) => ({
    [`${folder}/Chart.yaml`]: "apiVersion: v2\nname: a\nversion: 0.1.0\n",
    [`${folder}/templates/all.yaml`]: [...objects, ...PLATFORM],
    ...Object.fromEntries(
      Object.entries(templates).map(([name, text]) => [`${folder}/templates/${name}`, text]),
    ),
  });
  const map = (name, value) =>
    `apiVersion: v1\nkind: ConfigMap\nmetadata: { name: ${name} }\ndata:\n  a: "${value}"\n`;
  const REQUIRED = { "secret.yaml": map("dsn", '{{ required "Set `dsn` first" .Values.dsn }}') };

  test("quotes the cause of a failure inside a helper", () => {
    const helpers = { "_helpers.tpl": '{{ define "x" }}{{ .Values.a.b }}{{ end }}' };
    const result = between((head) =>
      chart({ ...helpers, "map.yaml": map("a", head ? '{{ include "x" . }}' : "1") }),
    );
    expect(errors(result)).toEqual([expect.stringContaining("nil pointer")]);
  });

  test("renders a template that takes the checksum of one which lacks a value", () => {
    const checksum = '{{ include (print $.Template.BasePath "/secret.yaml") . | sha256sum }}';
    const result = between((head) => chart({ ...REQUIRED, "map.yaml": map(head ? "b" : "a", checksum) }));
    expect(result.verdict).toBe("pass");
    expect(
      result.findings.filter(({ rule }) => rule === "source-not-analysed").map(({ message }) => message),
    ).toEqual([expect.stringMatching(/Set .dsn. first/)]);
  });

  test("passes when it moves with a template that already failed", () => {
    expect(between((head) => chart(REQUIRED, head ? "charts/b" : "charts/a")).verdict).toBe("pass");
  });

  test("is still rated beside a template that fails", () => {
    expect(between((head) => chart(REQUIRED, "charts/a", [helper(head ? "delete_a" : "get_a")])).risk).toBe(
      "high",
    );
  });

  test.for([
    ["needs-approval", "nothing gives", {}],
    ["fail", "its Application does not give", { "root/app.yaml": argo("a", "charts/a") }],
  ])("is %s when it newly requires a value that %s", ([verdict, , installer]) => {
    expect(between((head) => ({ ...installer, ...chart(head ? REQUIRED : {}) })).verdict).toBe(verdict);
  });
});

describe("the source of kagent's chart", () => {
  const install = (url, namespace) => ({
    "kagent.yaml": [
      object("source.toolkit.fluxcd.io/v1", "HelmRepository", "kagent/charts", {
        spec: { type: "oci", url },
      }),
      object("helm.toolkit.fluxcd.io/v2", "HelmRelease", "kagent/kagent", {
        spec: {
          chart: {
            spec: {
              chart: "kagent",
              version: "0.9.9",
              sourceRef: { kind: "HelmRepository", name: "charts", namespace },
            },
          },
        },
      }),
    ],
  });
  const OFFICIAL = "oci://ghcr.io/kagent-dev/kagent/helm/";

  test.for([
    ["pass", "is found at the official address", OFFICIAL, "elsewhere", "kagent"],
    ["needs-approval", "is found at another address", "oci://charts.test/a", "elsewhere", "kagent"],
    ["needs-approval", "leaves our view", OFFICIAL, "kagent", "elsewhere"],
  ])("is %s when it %s", ([verdict, , url, before, after]) => {
    expect(diff(install(url, before), install(url, after)).verdict).toBe(verdict);
  });
});

test.skipIf(needs("kustomize"))("a failed build quotes its cause, not the levels above it", () => {
  const nested = "teams/platform/observability/exporters";
  const review = between((head) => ({
    ...app("apps", ["teams"], { namePrefix: "a-" }),
    "apps/teams/kustomization.yaml": kustomization(["platform/observability/exporters"]),
    [`apps/${nested}/kustomization.yaml`]: kustomization(["map.yaml"], {
      patches: [{ patch: yaml(configMap(head ? "other" : "settings", {})) }],
    }),
    [`apps/${nested}/map.yaml`]: configMap("settings", {}),
  }));
  expect(errors(review)).toEqual([expect.stringContaining(`in apps/${nested}: no resource matches`)]);
});

test.skipIf(needs("kustomize"))("a failed build names the key that a file repeats, and not its value", () => {
  const map = (rest) =>
    `apiVersion: v1\nkind: ConfigMap\nmetadata: {name: m}\ndata:\n  mode: hunter2\n${rest}`;
  const { findings } = between((head) => ({
    ...app("apps", ["map.yaml"], { namePrefix: "a-" }),
    "apps/map.yaml": map(head ? "  mode: hunter3\n" : ""),
  }));
  const messages = findings.map(({ message }) => message).join("\n");
  expect(messages).toMatch(/kustomize says `.*mapping key "mode" already defined/);
  expect(messages).not.toContain("hunter");
});

test.skipIf(needs("kustomize"))(
  "another application's broken build passes, though it names an object `${APP}`",
  () => {
    const review = between((head) => ({
      "root/apps.yaml": [flux("agents", "apps/agents"), flux("shop", "apps/shop")],
      ...app("apps/agents"),
      "apps/shop/kustomization.yaml": kustomization(["map.yaml"], { commonAnnotations: { team: "shop" } }),
      "apps/shop/map.yaml": `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: \${APP}\ndata:\n  a: b\n${head ? "  a: c\n" : ""}`,
    }));
    expect(review.verdict).toBe("pass");
  },
);

test.skipIf(needs("helm"))("a chart's notes that lack a value hide nothing", () => {
  const review = between((head) => ({
    "chart/Chart.yaml": "{ apiVersion: v2, name: agents, version: 1.0.0 }",
    "chart/values.yaml": `# Makes kagent.dev/v1alpha2 objects.\nnote: ${head ? "b" : "a"}`,
    "chart/templates/all.yaml": [helper(), ...PLATFORM],
    "chart/templates/NOTES.txt": 'kagent.dev/v1alpha2 Agent at {{ required "a host" .Values.host }}',
  }));
  expect([review.verdict, review.findings.filter(({ rule }) => rule === "source-not-analysed")]).toEqual([
    "pass",
    [],
  ]);
});
