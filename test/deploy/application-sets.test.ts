import { describe, expect, test } from "vitest";
import { deployment, serviceFor } from "../support/dependencies.js";
import { agent, diff, object, PLATFORM, tools } from "../support/manifests.js";

const set = (generator, source, templatePatch?) =>
  object("argoproj.io/v1alpha1", "ApplicationSet", "argocd/all", {
    spec: {
      goTemplate: true,
      generators: [generator],
      template: { metadata: { name: "{{.name}}" }, spec: { destination: { namespace: "team" }, source } },
      templatePatch,
    },
  });
const helper = (tool) => agent("helper", { tools: [tools("crm", [tool])] });
const server = (name) => [deployment(name, { containers: [{ name, image: "acme/a:1" }] }), serviceFor(name)];
const FOLDERS = {
  "agents/all.yaml": [helper("get_a"), ...PLATFORM],
  "crm/all.yaml": server("crm"),
  "shop/all.yaml": server("shop"),
};
const AGENTS = object("argoproj.io/v1alpha1", "Application", "argocd/own", {
  spec: { destination: { namespace: "team" }, source: { path: "agents" } },
});
const verdict = (layout, before, after) => diff(layout(before), layout(after)).verdict;
const chart = (name, helm?) => ({
  repoURL: "ghcr.io/kagent-dev/kagent/helm",
  chart: name,
  targetRevision: "0.9.12",
  helm,
});

describe("a file of a git generator", () => {
  const FILES = { git: { files: [{ path: "config/*.json" }] } };
  const layoutFor = (source) => (parameters) => ({
    ...FOLDERS,
    "own.yaml": AGENTS,
    "set.yaml": set(FILES, source),
    "config/deep/a.json": JSON.stringify(parameters),
  });

  test("chooses the folder", () => {
    const layout = (folder) => ({
      "set.yaml": set(FILES, { path: "{{.folder}}" }),
      "config/a.json": JSON.stringify([{ name: "a", folder }]),
      "safe/all.yaml": [helper("get_a"), ...PLATFORM],
      "bold/all.yaml": [helper("delete_a"), ...PLATFORM],
    });
    expect(diff(layout("safe"), layout("bold")).changes).toContainEqual(
      expect.objectContaining({ kind: "tool-added", item: "delete_a", needsApproval: true }),
    );
  });

  test.for([
    ["kagent", "ui: { service: { type: {{.type}} } }", "needs-approval"],
    ["kagent", "{{ toYaml .values }}", "needs-approval"],
    ["crm", "{{ toYaml .values }}", "needs-approval"],
    ["crm", "{{ toYaml . }}", "needs-approval"],
    ["crm", "{{ toYaml .other }}", "pass"],
    ["billing", "{{ toYaml .values }}", "pass"],
  ])("gives chart %s the values %s", ([name, values, expected]) => {
    const layout = (type) => ({
      ...layoutFor(chart(name, { values }))({ name, type, values: { list: [type] } }),
      "crm/all.yaml": [],
    });
    expect(verdict(layout, "ClusterIP", "LoadBalancer")).toBe(expected);
  });
});

describe("a templatePatch", () => {
  const patch = (text) => `spec:\n  source:\n    ${text}: {{ .extra }}\n`;
  const SOURCES = [
    ["agents", { path: "agents" }, "needs-approval"],
    ["kagent", chart("kagent"), "needs-approval"],
    ["crm", { path: "crm" }, "needs-approval"],
    ["shop", { path: "shop" }, "pass"],
  ];

  describe.for([
    ["that comes", {}, { text: patch("helm") }],
    ["that goes", { text: patch("helm") }, {}],
    ["that is edited", { text: patch("helm") }, { text: patch("kustomize") }],
    ["whose parameter is edited", { text: patch("helm"), extra: "a" }, { text: patch("helm"), extra: "b" }],
  ])("%s", ([, before, after]) => {
    test.for(SOURCES)("for %s", ([name, source, expected]) => {
      const layout = ({ text, extra }) => ({
        ...FOLDERS,
        ...(name !== "agents" && { "own.yaml": AGENTS }),
        "set.yaml": set({ list: { elements: [{ name, extra }] } }, source, text),
      });
      expect(verdict(layout, before, after)).toBe(expected);
    });
  });

  test("that may choose another source is not analysed", () => {
    const layout = (text) => ({
      ...FOLDERS,
      "own.yaml": AGENTS,
      "set.yaml": set({ list: { elements: [{ name: "shop" }] } }, { path: "shop" }, text),
    });
    expect(verdict(layout, undefined, patch("repoURL"))).toBe("needs-approval");
  });
});
