import { describe, expect, test } from "vitest";
import { review } from "../../src/review/review.js";
import { memoryTree } from "../../src/tree/memory-tree.js";
import { NOW } from "../support/manifests.js";
import { needs } from "../support/programs.js";

const APPS = {
  "apps/Chart.yaml": "{ apiVersion: v2, name: apps, version: 1.0.0 }",
  "apps/values.yaml": "url: https://git.example.com/ops",
};
const umbrella = (replicas) => ({
  ...APPS,
  "apps/templates/platform.yaml": `apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: { name: kagent, namespace: argocd }
spec:
  destination: { namespace: kagent }
  source:
    path: charts/platform
    repoURL: {{ .Values.url }}
`,
  "charts/platform/Chart.yaml": `apiVersion: v2
name: platform
version: 1.0.0
dependencies: [{ name: kagent, version: 0.9.12, repository: "oci://ghcr.io/kagent-dev/kagent/helm" }]
`,
  "charts/platform/values.yaml": `kagent: { ui: { replicas: ${replicas} } }`,
});
const reviewOf = (base, head) => review({ base: memoryTree(base), head: memoryTree(head), now: NOW });

describe.skipIf(needs("helm"))("an umbrella chart that a rendered Application deploys", () => {
  test("is installed once, so a harmless value passes", () => {
    const { verdict, findings } = reviewOf(umbrella(1), umbrella(2));
    expect(findings.filter(({ rule }) => rule === "source-not-analysed")).toEqual([]);
    expect(verdict).toBe("pass");
  });

  test("takes the Application's name, and the template is not read as YAML", () => {
    const { changes, findings } = reviewOf(APPS, umbrella(1));
    expect(findings.filter(({ severity }) => severity === "error")).toEqual([]);
    expect(changes.map(({ subject }) => subject)).toContain("RemoteMCPServer/kagent/kagent-tool-server");
  });
});

test("kagent's values count when an umbrella chart vendors its archive beside that of its CRDs", () => {
  const files = (type) => ({
    "platform/Chart.yaml": JSON.stringify({
      apiVersion: "v2",
      name: "platform",
      version: "1.0.0",
      dependencies: ["kagent-crds", "kagent"].map((name) => ({
        name,
        version: "0.9.12",
        repository: "oci://ghcr.io/kagent-dev/kagent/helm",
      })),
    }),
    "platform/values.yaml": `kagent: { ui: { service: { type: ${type} } } }`,
    "platform/charts/kagent-0.9.12.tgz": "archive",
    "platform/charts/kagent-crds-0.9.12.tgz": "archive",
  });
  expect(reviewOf(files("ClusterIP"), files("LoadBalancer")).changes).toMatchObject([
    { item: "ui.service.type", risk: "high" },
  ]);
});
