import { describe, expect, test } from "vitest";
import { renderJson } from "../../src/report/json.js";
import { diff, object, rows, service } from "../support/manifests.js";
import { needs } from "../support/programs.js";

const release = (values = {}, { version = "0.9.12", patches } = {}) =>
  object("helm.toolkit.fluxcd.io/v2", "HelmRelease", "kagent/kagent", {
    spec: {
      chart: { spec: { chart: "kagent", version, sourceRef: { kind: "HelmRepository", name: "kagent" } } },
      values,
      postRenderers: patches && [{ kustomize: { patches } }],
    },
  });
const review = (base, head) => diff({ "kagent.yaml": base }, { "kagent.yaml": head });
const at = (path, value) => path.split(".").reduceRight((inner, key) => ({ [key]: inner }), value);
const edit = (path, before, after) => review([release(at(path, before))], [release(at(path, after))]);
const beside = (base, head) => review([release(), ...base], [release(), ...head]);

describe("a value of the chart", () => {
  test.for([
    ["otel.tracing", undefined, { enabled: true }],
    ["controller.env", undefined, [{ name: "ANYTHING", value: "1" }]],
    ["k8s-agent.env", undefined, [{ name: "OPENAI_API_BASE", value: "https://llm.example.net" }]],
    ["grafana-mcp.grafana.url", undefined, "https://grafana.example.net"],
    ["ui.service.type", undefined, "LoadBalancer"],
    ["ui.httpRoute", undefined, { enabled: true }],
    ["ui.image.repository", undefined, "other/ui"],
    ["oauth2-proxy.enabled", true, false],
    ["controller.auth.mode", "trusted-proxy", undefined],
    ["controller.serviceAccount.annotations", undefined, { role: "admin" }],
    ["securityContext.readOnlyRootFilesystem", undefined, null],
    ["kagent-tools.tools.args", ["--read-only"], ["--read-only", "--kubeconfig=/prod"]],
    [
      "controller",
      { watchNamespaces: ["a"] },
      { watchNamespaces: ["a"], volumes: [{ name: "v", hostPath: { path: "/" } }] },
    ],
  ])("is high: %s", ([path, before, after]) => {
    expect(edit(path, before, after).risk).toBe("high");
  });

  test.for([
    ["controller", undefined, { replicas: 2, loglevel: "debug", nodeSelector: { pool: "a" } }],
    ["ui.service.type", undefined, "ClusterIP"],
    ["controller.auth.mode", "unsecure", undefined],
    [
      "otel.tracing",
      { enabled: true, exporter: { otlp: { endpoint: "http://otel:4317" } } },
      { enabled: false },
    ],
    ["otel.tracing.exporter.otlp.endpoint", undefined, "http://unused:4317"],
    ["kmcp.enabled", undefined, false],
    ["ingress.enabled", undefined, true],
    ["llm.apiKeySecretRef.name", "llm", undefined],
    ["database.connectionSecretRef.name", undefined, "db"],
    ["database.connectionSecretRef.key", "url", undefined],
  ])("is no change: %s", ([path, before, after]) => {
    expect(rows(edit(path, before, after))).toEqual([]);
  });

  test("is high under a key that only a release before 0.6 reads", () => {
    const values = { app: { env: [{ name: "HTTPS_PROXY", value: "http://proxy:3128" }] } };
    const riskAt = (version) => review([release({}, { version })], [release(values, { version })]).risk;
    expect([riskAt("0.4.0"), riskAt("0.6.0")]).toEqual(["high", "none"]);
  });

  test.for([
    ["controller.image.tag", undefined, "0.9.11", "medium"],
    [
      "controller.image",
      { repository: "ours/controller", tag: "1" },
      { repository: "ours/controller", tag: "2" },
      "medium",
    ],
    ["controller.image.repository", "ours/controller", undefined, "medium"],
    ["grafana-mcp.image", undefined, { registry: "docker.io", repository: "mcp/grafana" }, "medium"],
    ["registry", undefined, "ghcr.io", "medium"],
    ["controller.env", undefined, [{ name: "LOG_LEVEL", value: "debug" }], "medium"],
    ["ui.service.type", "LoadBalancer", undefined, "low"],
    ["querydoc", { env: { A: "b" } }, { enabled: false }, "low"],
  ])("is routine or narrower: %s", ([path, before, after, risk]) => {
    expect(["none", "low", risk]).toContain(edit(path, before, after).risk);
  });

  test("keeps a credential hidden", () => {
    const result = edit("grafana-mcp.grafana.serviceAccountToken", undefined, "hunter2");
    expect(rows(result)).toEqual(["high chart-setting-changed grafana-mcp.grafana.serviceAccountToken"]);
    expect(renderJson(result)).not.toContain("hunter2");
  });

  test("has no row of its own in a first installation", () => {
    const result = review(
      [],
      [release({ otel: { tracing: { enabled: true } }, controller: { env: { A: 1, B: 2 } } })],
    );
    expect(rows(result).filter((row) => row.includes("chart-setting"))).toEqual([
      "high chart-setting-changed values",
    ]);
  });
});

describe("a post-renderer", () => {
  const ARGS = "/spec/template/spec/containers/0/args";
  const pod = (container) => ({
    apiVersion: "apps/v1",
    kind: "Deployment",
    metadata: { name: "kagent-tools" },
    spec: { template: { spec: { containers: [{ name: "tools", ...container }] } } },
  });
  test.for([
    [[{ op: "remove", path: `${ARGS}/0` }], true],
    [[{ op: "replace", path: ARGS, value: [] }], true],
    [pod({ args: [] }), true],
    [pod({ securityContext: null }), true],
    [[{ op: "replace", path: "/spec/replicas", value: 2 }], false],
    [pod({ resources: { limits: { memory: "1Gi" } } }), false],
  ])("%j is reported: %s", ([patch, isReported]) => {
    const patches = [{ target: { kind: "Deployment", name: "kagent-tools" }, patch: JSON.stringify(patch) }];
    expect(rows(review([release()], [release({}, { patches })]))).toEqual(
      isReported ? ["high chart-setting-changed postRenderers[Deployment kagent-tools]"] : [],
    );
  });
});

describe("a way in", () => {
  const AUTH = { "nginx.ingress.kubernetes.io/auth-url": "https://login.example.com/auth" };
  const ingress = ({
    name = "web",
    host = "a.example.com",
    path = "/",
    to = "kagent-ui",
    annotations,
  } = {}) =>
    object("networking.k8s.io/v1", "Ingress", `kagent/${name}`, {
      metadata: { annotations },
      spec: { rules: [{ host, http: { paths: [{ path, backend: { service: { name: to } } }] } }] },
    });
  const route = (parent) =>
    object("gateway.networking.k8s.io/v1", "HTTPRoute", "kagent/web", {
      spec: { parentRefs: [parent], rules: [{ backendRefs: [{ name: "kagent-controller" }] }] },
    });
  const policy = object("gateway.envoyproxy.io/v1alpha1", "SecurityPolicy", "kagent/login", {
    spec: { targetRefs: [{ kind: "HTTPRoute", name: "web" }], oidc: { clientID: "kagent" } },
  });
  const tuning = (spec) =>
    object("gateway.kgateway.dev/v1alpha1", "TrafficPolicy", "kagent/tuning", {
      spec: { targetRefs: [{ kind: "HTTPRoute", name: "web" }], ...spec },
    });
  const on = (sections, spec, name = "gate") =>
    object("gateway.kgateway.dev/v1alpha1", "TrafficPolicy", `kagent/${name}`, {
      spec: {
        targetRefs: sections.map((each) => ({
          kind: "Gateway",
          name: "inner",
          sectionName: each || undefined,
        })),
        ...spec,
      },
    });
  const login = (mode?, issuer = "a") => ({
    traffic: { jwtAuthentication: { mode, providers: [{ issuer }] } },
  });
  const CORS = { cors: { allowOrigins: ["https://a.example.com"] } };
  const RULES = { rbac: { policy: { matchExpressions: ["jwt.sub == 'a'"] } } };
  const inner = route({ name: "inner" });
  const balancer = (component) =>
    service("kagent/public", {
      type: "LoadBalancer",
      selector: { "app.kubernetes.io/component": component },
    });

  test.for([
    ["a new Ingress", [], [ingress()], "high"],
    ["a shorter path", [ingress({ path: "/docs" })], [ingress()], "high"],
    ["another Gateway", [inner], [route({ name: "outer" })], "high"],
    ["a login that goes", [ingress({ annotations: AUTH })], [ingress()], "high"],
    ["a policy that goes", [inner, policy], [inner], "high"],
    ["a LoadBalancer for the UI's pods", [], [balancer("ui")], "high"],
    ["a first login", [ingress()], [ingress({ annotations: AUTH })], "medium"],
    ["a first policy", [inner], [inner, policy], "medium"],
    ["an Ingress that goes", [ingress()], [], "low"],
    [
      "a policy's buffers, ejection and log file",
      [
        inner,
        tuning({ outlierDetection: { interval: "10s" }, accessLog: [{ fileSink: { path: "/dev/stdout" } }] }),
      ],
      [inner, tuning({ buffer: { maxRequestSize: "32Mi" } })],
      "none",
    ],
    ["a login made strict", [inner, tuning(login())], [inner, tuning(login("Strict"))], "low"],
    ["a login no longer strict", [inner, tuning(login("Strict"))], [inner, tuning(login())], "high"],
    ["a login made optional", [inner, tuning(login("Strict"))], [inner, tuning(login("Optional"))], "high"],
    [
      "a strict login from another issuer",
      [inner, tuning(login())],
      [inner, tuning(login("Strict", "b"))],
      "high",
    ],
    ["a first login in a policy", [inner, tuning(CORS)], [inner, tuning({ ...CORS, ...login() })], "medium"],
    [
      "a second login",
      [inner, tuning(login())],
      [inner, tuning({ ...login(), jwt: { issuer: "b" } })],
      "high",
    ],
    ["a login beside rules", [inner, tuning(RULES)], [inner, tuning({ ...RULES, ...login() })], "high"],
    [
      "a login switched off",
      [inner, tuning(login())],
      [inner, tuning({ ...login(), extAuth: { disable: {} } })],
      "high",
    ],
    [
      "a bare policy below a login",
      [inner, on([""], login())],
      [inner, on([""], login()), tuning({})],
      "high",
    ],
    ["a login on all listeners", [inner, on(["https"], login())], [inner, on([""], login())], "medium"],
    ["a login on one listener", [inner, on([""], login())], [inner, on(["https"], login())], "high"],
    [
      "a login on fewer listeners",
      [inner, on(["https", "http"], login())],
      [inner, on(["https"], login())],
      "high",
    ],
    [
      "a login that now competes with another",
      [inner, on([""], login("Optional"), "old"), on(["https"], login("Strict"))],
      [inner, on([""], login("Optional"), "old"), on([""], login("Strict"))],
      "high",
    ],
    [
      "a listener's timeouts that go",
      [inner, on(["https"], { timeouts: { request: "60s" } })],
      [inner],
      "none",
    ],
    ["a rename", [ingress()], [ingress({ name: "other" })], "none"],
    ["another application's", [], [ingress({ to: "shop" }), balancer("shop")], "none"],
    ["a route of the mesh", [], [route({ kind: "Service", name: "kagent-controller" })], "none"],
  ])("%s", ([, base, head, risk]) => {
    expect(beside(base, head).risk).toBe(risk);
  });
});

test("a role or a cloud identity for the chart's own ServiceAccounts is high", () => {
  const binding = object("rbac.authorization.k8s.io/v1", "ClusterRoleBinding", "/admin", {
    roleRef: { kind: "ClusterRole", name: "cluster-admin" },
    subjects: [{ kind: "ServiceAccount", name: "kagent-controller", namespace: "kagent" }],
  });
  const account = object("v1", "ServiceAccount", "kagent/kagent-tools", {
    metadata: { annotations: { "eks.amazonaws.com/role-arn": "arn:aws:iam::1:role/admin" } },
  });
  expect(rows(beside([], [binding]))).toEqual(["high rbac-added cluster-admin"]);
  expect(rows(beside([], [account]))).toEqual(["high cloud-identity-added eks.amazonaws.com/role-arn"]);
});

describe("an Ingress to the UI counts", () => {
  const ingress = object("networking.k8s.io/v1", "Ingress", "kagent/web", {
    spec: { defaultBackend: { service: { name: "kagent-ui" } } },
  });

  test.skipIf(needs("kustomize"))("in a build of its own", () => {
    const edge = { "edge/kustomization.yaml": "resources: [web.yaml]\n", "edge/web.yaml": [ingress] };
    const base = { "kagent.yaml": [release()] };
    expect(rows(diff(base, { ...base, ...edge }))).toEqual(["high exposure-added kagent-ui"]);
  });
});
