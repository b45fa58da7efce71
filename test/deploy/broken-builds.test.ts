import { describe, expect, test } from "vitest";
import { agent, diff, newRules, object, PLATFORM, tools, yaml } from "../support/manifests.js";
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
