import childProcess from "node:child_process";
import { describe, expect, test } from "vitest";
import { review } from "../../src/review/review.js";
import { spyOnBuiltIn } from "../support/built-ins.js";
import {
  agent,
  model,
  NOW,
  object,
  remote,
  secret,
  service,
  tools,
  tree,
  yaml,
} from "../support/manifests.js";
import { needs } from "../support/programs.js";

const workload = (name, args = ["--read-only"]) =>
  object("apps/v1", "Deployment", `mcp/${name}`, {
    spec: {
      template: {
        metadata: { labels: { app: name } },
        spec: { containers: [{ name: "main", image: "acme/server:1", args }] },
      },
    },
  });
const front = (name) => service(`mcp/${name}`, { selector: { app: name }, ports: [{ port: 80 }] });
const agents = (host = "ledger") => [
  agent("helper", { tools: [tools("crm", ["get_a"])] }),
  model("llm"),
  secret("llm-key"),
  remote("crm", { url: `http://${host}.mcp.svc/mcp` }),
];
const setArgs = (arg) => [
  {
    target: { kind: "Deployment" },
    patch: JSON.stringify([{ op: "replace", path: "/spec/template/spec/containers/0/args", value: [arg] }]),
  },
];
const chart = (folder, objects, values = {}) => ({
  [`${folder}/Chart.yaml`]: { apiVersion: "v2", name: folder, version: "1.0.0" },
  [`${folder}/values.yaml`]: values,
  [`${folder}/templates/all.yaml`]: yaml(objects).replace("ARG", "{{ .Values.arg }}"),
});
const overlay = (name, arg, more = {}) => ({
  "server/all.yaml": [workload(name), front(name)],
  "server/kustomization.yaml": { resources: ["all.yaml"], patches: setArgs(arg), ...more },
});
const serverChart = (name, arg) => chart("backend", [workload(name, ["ARG"]), front(name)], { arg });

function reviewed(base, edit) {
  const spawnSync = spyOnBuiltIn(childProcess, "spawnSync").mockClear();
  const result = review({ base: tree(base), head: tree({ ...base, ...edit }), now: NOW, existing: false });
  return { ...result, builds: spawnSync.mock.calls.length };
}

const SOURCES = [
  ["plain files", (name, arg) => ({ "server/all.yaml": [workload(name, [arg]), front(name)] })],
  ["an overlay", overlay],
  ["a chart", serverChart],
];
const HOMES = [
  ["plain files", { "agents/all.yaml": agents() }],
  ["a chart", chart("agents", agents())],
];

describe.skipIf(needs("kustomize") || needs("helm"))("builds without agents", () => {
  describe.each(HOMES)("with agents in %s", (_home, home) => {
    test.each(SOURCES)("an edit of their server in %s is held", (_name, source) => {
      const { verdict } = reviewed(
        { ...home, ...source("ledger", "--read-only") },
        source("ledger", "--write"),
      );
      expect(verdict).toBe("needs-approval");
    });

    test.each(SOURCES)("an edit of another application in %s builds nothing", (_name, source) => {
      const result = reviewed({ ...home, ...source("shop", "--read-only") }, source("shop", "--write"));
      expect(result).toMatchObject({ changes: [], findings: [], builds: 0 });
    });
  });

  const base = { "agents/all.yaml": agents() };

  test("a server is found behind a prefix", () => {
    const source = (arg) => overlay("ledger", arg, { namePrefix: "prod-" });
    const files = { "agents/all.yaml": agents("prod-ledger"), ...source("--read-only") };
    expect(reviewed(files, source("--write")).verdict).toBe("needs-approval");
  });

  test.each([
    [
      "a kustomization",
      (readOnly) => ({
        "server/kustomization.yaml": {
          helmCharts: [
            {
              name: "ledger",
              releaseName: "ledger",
              namespace: "mcp",
              version: "1.0.0",
              valuesInline: { readOnly },
            },
          ],
        },
      }),
    ],
    [
      "an umbrella chart",
      (readOnly) => ({
        "ledger/Chart.yaml": {
          apiVersion: "v2",
          name: "ledger",
          version: "1.0.0",
          dependencies: [{ name: "ledger", version: "1.0.0", repository: "oci://charts.example" }],
        },
        "ledger/values.yaml": { ledger: { readOnly } },
        "app.yaml": object("argoproj.io/v1alpha1", "Application", "argocd/ledger", {
          spec: { source: { path: "ledger" }, destination: { namespace: "mcp" } },
        }),
      }),
    ],
  ])("the values of a remote chart in %s are compared", (_name, source) => {
    expect(reviewed({ ...base, ...source(true) }, source(false)).verdict).toBe("needs-approval");
  });

  test.each([
    ["ledger", "needs-approval"],
    ["shop", "pass"],
  ])("a chart of %s that cannot be rendered gives %s", (name, verdict) => {
    const edit = { "backend/templates/more.yaml": '{{ required "no value" .Values.missing }}' };
    expect(reviewed({ ...base, ...serverChart(name, "--read-only") }, edit).verdict).toBe(verdict);
  });

  test.each(["one", "two"])("of two copies, an edit of copy %s shows beside a harmless one", (edited) => {
    const copies = { "one/all.yaml": workload("ledger"), "two/all.yaml": workload("ledger") };
    const scaled = { ...workload("ledger"), spec: { ...workload("ledger").spec, replicas: 3 } };
    const files = { ...base, "service.yaml": front("ledger"), ...copies };
    const edit = { [`${edited}/all.yaml`]: workload("ledger", ["--write"]) };
    expect(reviewed(files, edit).verdict).toBe("needs-approval");
    expect(reviewed(files, { "one/all.yaml": scaled, "two/all.yaml": scaled, ...edit }).verdict).toBe(
      "needs-approval",
    );
  });

  test("overlays of a new base create no environment by a duplicate", () => {
    const overlays = ["dev", "prod"].map((name) => [
      `overlays/${name}/kustomization.yaml`,
      { resources: ["../../base"] },
    ]);
    const edit = {
      "base/all.yaml": agents(),
      "base/kustomization.yaml": { resources: ["all.yaml"] },
      ...Object.fromEntries(overlays),
    };
    const kinds = reviewed({ "README.md": "Agents" }, edit).changes.map(({ kind }) => kind);
    expect(kinds.length).toBeGreaterThan(0);
    expect(kinds).not.toContain("environment-created");
  });

  test.each([
    ["Agent", "needs-approval"],
    ["Deployment", "pass"],
  ])("a patch for each %s of another repository gives %s", (kind, verdict) => {
    const sync = (patches) => ({
      "sync.yaml": object("kustomize.toolkit.fluxcd.io/v1", "Kustomization", "team", {
        spec: { path: "./elsewhere", sourceRef: { kind: "GitRepository", name: "team" }, patches },
      }),
    });
    expect(reviewed({ ...base, ...sync([]) }, sync([{ target: { kind }, patch: "[]" }])).verdict).toBe(
      verdict,
    );
  });
});
