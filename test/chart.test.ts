import { execFileSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import { parseAllDocuments } from "yaml";
import { PRODUCT } from "../src/model/product.js";
import { needs, useHelm } from "./support/programs.js";

const SCALED = ["--set", "workers=3,ingress.host=review.example.com,ingress.tlsSecret=tls"];

describe.each(["helm", "helm3"])("the chart, by %s", (program) => {
  const check = test.skipIf(needs(program));
  function helm(command, args) {
    useHelm(program);
    return execFileSync("helm", [command, "deploy/chart", ...args], { encoding: "utf8" });
  }
  function render(args = []) {
    const objects = parseAllDocuments(helm("template", args)).map((document) => document.toJS());
    return (kind) => objects.filter((object) => object?.kind === kind).map(({ spec }) => spec);
  }
  const containerOf = (deployment) => deployment.template.spec.containers[0];

  check("passes lint", () => {
    for (const args of [[], SCALED])
      expect(helm("lint", ["--strict", ...args])).toContain("0 chart(s) failed");
  });

  check("runs one hardened process of this version by default", () => {
    const specs = render(["--set-json", 'env={"DEBOUNCE_SECONDS":1000000}']);
    expect(specs("Deployment")).toMatchObject([{ replicas: 1, strategy: { type: "Recreate" } }]);
    const [deployment] = specs("Deployment");
    expect(deployment.template.spec).toMatchObject({
      securityContext: { runAsNonRoot: true },
      terminationGracePeriodSeconds: 300,
    });
    expect(containerOf(deployment)).toMatchObject({
      image: `kagent-review:${PRODUCT.version}`,
      args: ["serve", "--role", "all"],
      envFrom: [{ secretRef: { name: "kagent-review" } }],
      env: expect.arrayContaining([{ name: "DEBOUNCE_SECONDS", value: "1000000" }]),
      livenessProbe: { httpGet: { path: "/healthz" } },
      readinessProbe: { httpGet: { path: "/readyz" } },
      resources: { limits: { memory: "6Gi" } },
      securityContext: { readOnlyRootFilesystem: true },
      volumeMounts: [{ mountPath: "/var/cache/kagent-review" }, { mountPath: "/tmp" }],
    });
    expect(specs("Service")[0].selector).toEqual(deployment.template.metadata.labels);
    expect(specs("Ingress")).toEqual([]);
  });

  check("with workers, gives all pods Redis and sends webhooks to the web pods alone", () => {
    const specs = render(SCALED);
    const deployments = specs("Deployment");
    expect(deployments.map((each) => [containerOf(each).args[2], each.replicas])).toEqual([
      ["web", 2],
      ["worker", 3],
    ]);
    for (const each of deployments)
      expect(containerOf(each).env.map(({ name }) => name)).toContain("REDIS_URL");
    expect(specs("Service")[0].selector).toEqual(deployments[0].template.metadata.labels);
    expect(specs("Ingress")[0].rules[0].http.paths).toMatchObject([{ path: "/api/github/webhooks" }]);
  });
});
