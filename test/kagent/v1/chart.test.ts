import { describe, expect, test } from "vitest";
import { chartVersion, generationOf } from "../../../src/kagent/chart/version.js";
import * as support from "../../support/manifests.js";

const { agent, object, rows, tools } = support;
// A bare list would get 0.x objects added to it.
const files = (content) => (Array.isArray(content) ? { "kagent.yaml": content } : content);
const diff = (base, head) => support.diff(files(base), files(head));
const findings = (content) => support.findings(files(content));

const HARNESSES = { defaultHarnesses: { enabled: true }, substrateWorkerPool: { create: true } };
const release = (version, values = {}, id = "kagent/kagent", chart = "kagent") =>
  object("helm.toolkit.fluxcd.io/v2", "HelmRelease", id, {
    spec: {
      chart: { spec: { chart, version, sourceRef: { kind: "HelmRepository", name: "kagent" } } },
      values,
    },
  });
const at = (path, value) => path.split(".").reduceRight((inner, key) => ({ [key]: inner }), value);
const current = (names = ["k8s_get_events"], server = "kagent-tool-server", id = "kagent/ops") =>
  object("api.kagent.dev/v1alpha3", "Agent", id, {
    spec: {
      harnessRef: { name: "kagent-default" },
      template: {
        inline: {
          modelConfig: { name: "default-model-config" },
          systemPrompt: "Be brief.",
          tools: [{ mcp: { server: { kind: "RemoteMCPServer", name: server }, tools: names } }],
        },
      },
    },
  });
const earlier = agent("kagent/ops", {
  modelConfig: "default-model-config",
  systemMessage: "Be brief.",
  tools: [tools("kagent-tool-server", ["k8s_get_events"])],
});
const installed = (values = {}) => [release("1.0.1", { ...HARNESSES, ...values }), current()];
const edit = (path, before, after) => diff(installed(at(path, before)), installed(at(path, after)));
const errors = (found) => found.filter(({ severity }) => severity === "error").map(({ rule }) => rule);

test.for([
  ["1.0.1", 1, "1.0.1", true],
  ["v1.0.0-alpha2", 1, "1.0.0-alpha2", false],
  ["1.x", 1, "1.0.1", false],
  ["^1.0.0", 1, "1.0.1", false],
  [">=1.0.0-0", 1, "1.0.1", false],
  ["1.3.0", 1, "1.3.0", false],
  ["0.10.0", 0, "0.10.0", true],
  [">=0.9.0 <1.0.0", 0, "0.10.0-rc3", false],
  [">=0.9.0", undefined, "0.10.0-rc3", false],
  ["", undefined, "0.10.0-rc3", false],
])("version %s", ([written, generation, version, exact]) => {
  expect(generationOf(written)).toBe(generation);
  expect(chartVersion(written, generation ?? 0)).toMatchObject({ version, exact });
});

describe("a value of the 1.0 chart", () => {
  test.for([
    ["config.runtimeDefaults.builtinTools.disableBash", true, undefined],
    ["config.runtimeDefaults.tokenPropagation.enabled", undefined, true],
    ["config.runtimeDefaults.telemetry.captureContent", undefined, true],
    ["config.harnessImages.kagent", undefined, "example.net/other@sha256:abc"],
    ["config.server.auth.mode", "trusted-proxy", undefined],
    ["global.imageRegistry", undefined, "example.net"],
    ["global.watchNamespaces", ["a"], undefined],
    ["kagent-tools.rbac.readOnly", true, false],
    ["kagent-tools.remoteMCPServer.allowedNamespaces", undefined, { from: "All" }],
    ["defaultHarnesses", { enabled: true }, { enabled: true, snapshotLocation: "s3://other/" }],
  ])("is one high change that reaches the agent: %s", ([path, before, after]) => {
    const { changes } = edit(path, before, after);
    expect(rows({ changes })).toEqual([expect.stringMatching(/^high /)]);
    expect([changes[0].subject, ...changes[0].affects].join()).toContain("Agent/kagent/ops");
  });

  test.for([
    ["config.logging.level", "debug"],
    ["config.server.auth.mode", "insecure"],
    ["config.database.vectorEnabled", true],
    ["controller.watchNamespaces", ["a"]],
    ["k8s-agent.enabled", false],
    ["kmcp.enabled", true],
  ])("is no change: %s", ([path, value]) => {
    expect(rows(edit(path, undefined, value))).toEqual([]);
  });
});

test.for([
  ["kagent-api", "start_sandbox_process", "critical"],
  ["kagent-api", "create_sandbox", "high"],
  ["kagent-api", "read_sandbox_file", "low"],
  ["kagent-tool-server", "k8s_wait", "low"],
])("the assumed chart's %s has %s", ([server, tool, risk]) => {
  const result = diff([current(["list_a"], server)], [current(["list_a", tool], server)]);
  expect(rows(result)).toEqual([expect.stringMatching(new RegExp(`^${risk} .* ${tool}$`))]);
});

describe("across 1.0", () => {
  test.for([
    ["1.0.1", earlier, ["generation-not-served"]],
    ["0.10.0", current(), ["generation-not-served"]],
    [">=0.9.0", current(), []],
    [">=0.9.0", earlier, []],
  ])("a release of %s serves only its own objects", ([version, manifest, expected]) => {
    expect(errors(findings([release(version), manifest]))).toEqual(expected);
  });

  test("two releases each serve their own", () => {
    const found = findings({
      "apps/old/release.yaml": [release("0.10.0")],
      "apps/new/release.yaml": [release("1.0.1", HARNESSES, "next/kagent")],
      "agents.yaml": [earlier, current(undefined, undefined, "next/ops")],
    });
    expect(errors(found)).toEqual([]);
    expect(found.filter(({ rule }) => /^(reference|source)-/.test(rule))).toEqual([]);
  });

  test("a faithful migration widens nothing but the shell", () => {
    const result = diff(
      [release("0.10.0", at("controller.auth.mode", "trusted-proxy")), earlier],
      installed(at("config.server.auth.mode", "trusted-proxy")),
    );
    expect(rows(result).filter((row) => /^(high|critical)/.test(row))).toEqual([
      expect.stringContaining("shell"),
    ]);
  });

  test.for([
    ["controller.auth.mode", "trusted-proxy", "config.server.auth.mode"],
    ["controller.watchNamespaces", ["kagent"], "config.kubernetes.watchNamespaces"],
  ])("a limit left under its old key is lost: %s", ([path, value, item]) => {
    const values = at(path, value);
    expect(rows(diff([release("0.10.0", values)], [release("1.0.1", values)]))).toContain(
      `high chart-setting-changed ${item}`,
    );
  });
});

test.for(["0.10.0", "1.0.1"])("an Ingress to the UI in the extraObjects of %s is seen", (version) => {
  const ingress = object("networking.k8s.io/v1", "Ingress", "kagent/ui", {
    spec: { defaultBackend: { service: { name: "kagent-ui", port: { number: 8080 } } } },
  });
  expect(diff([release(version)], [release(version, { extraObjects: [ingress] })]).risk).toBe("high");
});

test("Substrate's release is found in a folder of its own", () => {
  const substrate = release("0.1.0", {}, "ate-system/substrate", "substrate");
  const found = findings({ "agents/ops.yaml": [current()], "infra/substrate.yaml": [substrate] });
  expect(found.map(({ rule }) => rule)).toContain("secret-not-granted");
});
