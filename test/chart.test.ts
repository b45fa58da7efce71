import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { parseAllDocuments } from "yaml";
import { PRODUCT } from "../src/model/product.js";
import { needs, useHelm } from "./support/programs.js";

const SCALED = ["--set", "workers=3,ingress.host=review.example.com,ingress.tlsSecret=tls"];

describe.each(["helm", "helm3"])("the chart, by %s", (program) => {
  const check = test.skipIf(needs(program));
  function helm(command, args, input?) {
    useHelm(program);
    return execFileSync("helm", [command, "deploy/chart", ...args], {
      encoding: "utf8",
      input,
      stdio: "pipe",
    });
  }
  function render(args = [], input?) {
    const objects = parseAllDocuments(helm("template", args, input)).map((document) => document.toJS());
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
      securityContext: { readOnlyRootFilesystem: true },
      volumeMounts: [{ mountPath: "/var/cache/kagent-review" }, { mountPath: "/tmp" }],
    });
    expect(specs("Service")[0].selector).toEqual(deployment.template.metadata.labels);
    expect(specs("Ingress")).toEqual([]);
  });

  check("keeps a numeric tag as it was written, or refuses it", () => {
    const image = (args, input?) => containerOf(render(args, input)("Deployment")[0]).image;
    for (const tag of ["20261226", "1.10"]) {
      expect(image(["--set", `image.tag=${tag}`])).toBe(`kagent-review:${tag}`);
      expect(image(["-f", "-"], `image: { tag: "${tag}" }`)).toBe(`kagent-review:${tag}`);
      expect(() => image(["-f", "-"], `image: { tag: ${tag} }`)).toThrow("Put it in quotes");
    }
  });

  check("has room for every thread to reach the documented memory limits", () => {
    const { env, resources } = containerOf(render()("Deployment")[0]);
    const limits = readFileSync("docs/limits.md", "utf8");
    const gib = (name) => Number(new RegExp(`${name} memory.*?(\\d+) GiB`).exec(limits)[1]);
    const threads = Number(env.find(({ name }) => name === "THREADS").value);
    expect(resources.limits.memory).toBe(`${threads * (gib("review") + gib("build")) + 1}Gi`);
  });

  check("mounts extra volumes", () => {
    const [volume, mount] = [
      { name: "ca", configMap: { name: "ca" } },
      { name: "ca", mountPath: "/ca" },
    ];
    const values = JSON.stringify({ extraVolumes: [volume], extraVolumeMounts: [mount] });
    const [deployment] = render(["-f", "-"], values)("Deployment");
    expect(deployment.template.spec.volumes).toContainEqual(volume);
    expect(containerOf(deployment).volumeMounts).toContainEqual(mount);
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
