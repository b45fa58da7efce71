import { describe, expect, test } from "vitest";
import { withoutZeros } from "../../src/deploy/argo/template.js";
import { chartAddress } from "../../src/deploy/remote-chart.js";
import { releaseValues } from "../../src/deploy/flux/release-values.js";
import { unparsableAt } from "../../src/deploy/flux/substitute.js";
import { mergeSources } from "../../src/deploy/values.js";
import { manifestOf } from "../../src/manifests/manifest.js";
import {
  agent,
  configMap,
  diff,
  model,
  object,
  PLATFORM,
  remote,
  secret,
  tools,
  yaml,
} from "../support/manifests.js";

const manifest = (body) => manifestOf(body, { path: "a.yaml", document: 0, keys: [] });
const helper = (tool = "get_a", name = "helper") => agent(name, { tools: [tools("crm", [tool])] });
const flux = (name, spec = {}) =>
  object("kustomize.toolkit.fluxcd.io/v1", "Kustomization", `flux-system/${name}`, {
    spec: { path: "./apps", sourceRef: { kind: "GitRepository", name: "flux-system" }, ...spec },
  });
const oci = (url, ref) =>
  object("source.toolkit.fluxcd.io/v1", "OCIRepository", "tools/chart", { spec: { url, ref } });
const release = (spec = {}, name = "crm") =>
  object("helm.toolkit.fluxcd.io/v2", "HelmRelease", `tools/${name}`, {
    spec: { chartRef: { kind: "OCIRepository", name: "chart" }, ...spec },
  });
const application = (source) =>
  object("argoproj.io/v1alpha1", "Application", "argocd/crm", {
    spec: { destination: { namespace: "tools" }, source: { repoURL: "https://git.test/a", ...source } },
  });
const risks = ({ changes }) => changes.map(({ risk }) => risk);
const between = (layout, before, after) => diff(layout(before), layout(after));

describe("a release of a remote chart", () => {
  const AGENTS = {
    "agents.yaml": [
      helper(),
      model("llm"),
      secret("llm-key"),
      remote("crm", { url: "http://crm.tools.svc/mcp" }),
    ],
  };
  const URL = "oci://charts.test/a/server";
  const INSTALLERS = {
    Flux: (values, tag) => ({ "crm.yaml": [oci(URL, { tag }), release({ values })] }),
    "Argo CD": (valuesObject, targetRevision) => ({
      "crm.yaml": application({
        repoURL: "charts.test/a",
        chart: "server",
        targetRevision,
        helm: { valuesObject },
      }),
    }),
    Kustomize: (valuesInline, version) => ({
      "crm/kustomization.yaml": {
        helmCharts: [
          {
            name: "server",
            repo: "oci://charts.test/a",
            releaseName: "crm",
            namespace: "tools",
            version,
            valuesInline,
          },
        ],
      },
    }),
  };

  test.for(Object.entries(INSTALLERS))("from %s is rated by its values and version", ([, install]) => {
    const loosened = between((readOnly) => ({ ...AGENTS, ...install({ readOnly }, "1.0.0") }), true, false);
    expect(risks(loosened)).toEqual(["high"]);
    const [[path, content]] = Object.entries(install({ readOnly: false }, "1.0.0"));
    expect(loosened.changes[0].location.path).toBe(path);
    expect(yaml([content].flat()).split("\n")[loosened.changes[0].location.line - 1]).toContain("readOnly");
    expect(risks(between((tag) => ({ ...AGENTS, ...install({}, tag) }), "1.0.0", "1.1.0"))).toEqual([
      "medium",
    ]);
  });

  test("is medium with another digest", () => {
    const layout = (digest) => ({ ...AGENTS, "crm.yaml": [oci(URL, { tag: "1.0.0", digest }), release()] });
    expect(risks(between(layout, "sha256:aa", "sha256:bb"))).toEqual(["medium"]);
  });

  test("shows nothing if no agent reaches it", () => {
    const layout = (readOnly) => ({
      ...AGENTS,
      "a.yaml": [oci(URL, {}), release({ values: { readOnly } }, "wiki")],
    });
    expect(between(layout, true, false).changes).toEqual([]);
  });

  test.for([
    [
      (word) => [
        release({ valuesFrom: [{ kind: "Secret", name: "v" }] }),
        secret("tools/v", { "values.yaml": `a: ${word}` }),
      ],
    ],
    [(word) => [release({ values: { secrets: { data: { login: word } } } })]],
  ])("compares secret values and never shows them", ([objects]) => {
    const result = between(
      (word) => ({ ...AGENTS, "a.yaml": [oci(URL, {}), ...objects(word)] }),
      "walrus",
      "narwhal",
    );
    expect(risks(result)).toContain("high");
    expect(JSON.stringify(result)).not.toMatch(/walrus|narwhal/);
  });

  test.for([
    ["oci://ghcr.io/a/helm/kagent", ""],
    ["oci://ghcr.io/a/helm/kagent", "."],
    ["oci://ghcr.io/a/helm/kagent", "kagent"],
    ["oci://ghcr.io/a/helm/", "kagent"],
    ["ghcr.io/a", "helm/kagent"],
  ])("at %s %s has one address", ([url, chart]) => {
    expect(chartAddress(url, chart)).toEqual({ chart: "kagent", repository: "ghcr.io/a/helm" });
  });
});

describe("Flux", () => {
  test.for([
    [["a"], { a: 1 }, { a: 1 }],
    [["a.b"], { a: { b: 1 } }, { a: { b: 2 } }],
    [["c", "a.b"], { a: { b: 1 } }, { a: { b: 1 }, c: 2 }],
    [["c", "a[0].b"], { a: [{ b: 1 }] }, { a: [{ b: 2 }], c: 2 }],
  ])("sets %j beside inline %j", ([targets, values, expected]) => {
    const valuesFrom = targets.map((targetPath) => ({
      kind: "ConfigMap",
      name: "v",
      valuesKey: "v",
      targetPath,
    }));
    const scope = { find: () => manifest(configMap("v", { v: "2" })) };
    expect(mergeSources(releaseValues(scope, manifest(release({ values, valuesFrom }))).values)).toEqual(
      expected,
    );
  });

  test("cannot parse what is no variable", () => {
    const fails = (text) => unparsableAt(manifest(configMap("a", { text }))) !== undefined;
    const bad = ["${{ x }}", "${a.b}", "${my-var}", "${V[0]}", "${ V }", "${}", "${V"];
    expect([...bad, "${V}", "$${a.b}", "${V:=a.b}", "${#V}", "${V/a/b}", "$V"].filter(fails)).toEqual(bad);
  });

  test("fails a Kustomization on such text only if it has variables", () => {
    const layout = (substitute) => (systemMessage) => ({
      "flux.yaml": flux("apps", { postBuild: { substitute } }),
      "apps/a.yaml": [agent("helper", { systemMessage }), ...PLATFORM],
    });
    const result = (variables) => between(layout(variables), "Help.", "Write ${{ x }}.");
    expect(JSON.stringify(result({ a: "b" }))).toContain("substitution fails");
    expect(result({ a: "b" }).verdict).not.toBe("pass");
    expect(result({}).verdict).toBe("pass");
  });

  test.for([
    ["shell.yaml", ""],
    ["apps/more/", "apps/more/\n!shell.yaml"],
    ["/*\n!/apps/a.yaml", "/*\n!/apps/"],
  ])("deploys an agent when %j becomes %j", ([before, after]) => {
    const layout = (patterns) => ({
      ".sourceignore": patterns,
      "flux.yaml": flux("apps"),
      "apps/a.yaml": [helper(), ...PLATFORM],
      "apps/more/shell.yaml": helper("shell", "admin"),
    });
    expect(risks(between(layout, before, after))).toContain("critical");
    expect(between(layout, before, `${before}\n*.md`).changes).toEqual([]);
  });

  test("deploys to the cluster of each kubeConfig", () => {
    const layout = (names) => ({
      "flux.yaml": names.map((name) => flux(name, { kubeConfig: { secretRef: { name } } })),
      "apps/a.yaml": [helper(), ...PLATFORM],
    });
    const { changes } = between(layout, ["dev"], ["dev", "prod"]);
    expect(new Set(changes.flatMap(({ environments }) => environments))).toEqual(new Set(["prod"]));
  });
});

describe("Argo CD", () => {
  const set = (generator, source = { path: "apps" }) =>
    object("argoproj.io/v1alpha1", "ApplicationSet", "argocd/agents", {
      spec: {
        generators: [generator],
        template: { metadata: { name: "a-{{name}}" }, spec: { destination: { name: "{{name}}" }, source } },
      },
    });
  const DEV = { list: { elements: [{ name: "dev" }] } };
  const BOTH = { list: { elements: [{ name: "dev" }, { name: "prod" }] } };

  test.for([
    [{ list: { ...DEV.list, elementsYaml: "- name: prod" } }, ["prod"]],
    [{ ...BOTH, selector: { matchLabels: { name: "dev" } } }, []],
    [
      { ...BOTH, selector: { matchExpressions: [{ key: "name", operator: "NotIn", values: ["qa"] }] } },
      ["prod"],
    ],
    [
      { list: { ...DEV.list, template: { spec: { source: { path: "" }, destination: { name: "qa" } } } } },
      ["dev", "qa"],
    ],
    [
      {
        matrix: {
          generators: [
            { list: { elements: [{ more: "[{name: dev}, {name: prod}]" }] } },
            { list: { elementsYaml: "{{more}}" } },
          ],
        },
      },
      ["prod"],
    ],
  ])("generator %j changes %j", ([generator, expected]) => {
    const layout = (each) => ({ "set.yaml": set(each), "apps/a.yaml": [helper(), ...PLATFORM] });
    const { changes } = between(layout, DEV, generator);
    expect([...new Set(changes.flatMap(({ environments }) => environments))].sort()).toEqual(expected);
  });

  test.for([
    [{ directory: { recurse: false } }, "pass"],
    [{ directory: { recurse: false, include: "*.yaml" } }, "needs-approval"],
  ])("finds the kustomization or not with %j", ([block, verdict]) => {
    const layout = (tool) => ({
      "app.yaml": application({ path: "apps", ...block }),
      "apps/kustomization.yaml": { resources: ["a.yaml"] },
      "apps/a.yaml": [helper(), ...PLATFORM],
      "apps/unlisted.yaml": helper(tool, "admin"),
    });
    expect(between(layout, "get_a", "shell").verdict).toBe(verdict);
  });

  test("keeps Helm values that are all false", () => {
    const helm = { valuesObject: { a: { enabled: false } } };
    expect(withoutZeros({ helm, kustomize: { images: [], namePrefix: "" } })).toEqual({ helm });
  });

  test("reads files of any name with disableExtensionFilter", () => {
    const layout = (tool) => ({
      "app.yaml": application({ path: "apps", directory: { disableExtensionFilter: true } }),
      "apps/a.yaml.sealed": yaml([helper(tool), ...PLATFORM]),
      "apps/README.md": "# Agents: [of ours",
    });
    const result = between(layout, "get_a", "shell");
    expect([result.verdict, result.risk]).toEqual(["needs-approval", "critical"]);
  });

  const kagent = (chart, file) => ({
    repoURL: "ghcr.io/a",
    chart,
    targetRevision: "0.9.12",
    helm: { valueFiles: [file] },
  });
  test.for([
    ["a build variable", application(kagent("kagent", "/values/$ARGOCD_APP_NAME.yaml"))],
    ["a cluster's name", set({ clusters: {} }, kagent("kagent", "/values/{{name}}.yaml"))],
    ["the enterprise chart", application(kagent("kagent-enterprise", "/values/crm.yaml"))],
  ])("follows the values file of %s", ([, deployer]) => {
    const layout = (readOnly) => ({
      "a.yaml": deployer,
      "values/crm.yaml": { "kagent-tools": { rbac: { readOnly } } },
    });
    const { changes } = between(layout, true, false);
    expect(changes).toContainEqual(
      expect.objectContaining({
        direction: "wider",
        location: expect.objectContaining({ path: "values/crm.yaml" }),
      }),
    );
  });
});
