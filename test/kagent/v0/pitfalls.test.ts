import { describe, expect, test } from "vitest";
import { review } from "../../../src/review/review.js";
import {
  agent,
  byo,
  configMap,
  diff,
  findings,
  fromSecret,
  hosted,
  model,
  namespace,
  newRules,
  NOW,
  object,
  remote,
  service,
  subAgent,
  tools,
  tree,
  yaml,
} from "../../support/manifests.js";
import { needs } from "../../support/programs.js";

const chart = (version, valuesObject = {}, name = "kagent") =>
  object("argoproj.io/v1alpha1", "Application", `argocd/${name}`, {
    spec: {
      source: { chart: "kagent", targetRevision: version, helm: { valuesObject } },
      destination: { namespace: "kagent" },
    },
  });
const helmRelease = (version, values, valuesFrom?) =>
  object("helm.toolkit.fluxcd.io/v2", "HelmRelease", "kagent/kagent", {
    spec: {
      chart: { spec: { chart: "kagent", version, sourceRef: { kind: "HelmRepository", name: "kagent" } } },
      values,
      valuesFrom,
    },
  });
const UNSEEN = [{ kind: "Secret", name: "values" }];
const of = (rule, content) => findings(content).filter((each) => each.rule === rule);
const severities = (rule, content) => of(rule, content).map(({ severity }) => severity);
const said = (rule, content) =>
  of(rule, content)
    .map(({ message }) => message)
    .join("\n");

const PROPAGATE = { deployment: { env: [{ name: "KAGENT_PROPAGATE_TOKEN", value: "true" }] } };
const FORWARDS = { tools: [tools("crm", ["get"], { allowedHeaders: ["authorization"] })] };
const SKILLS = { skills: { refs: ["registry.example.com/skills/runbooks:1"] } };
const OPT_OUT = { deployment: { securityContext: { allowPrivilegeEscalation: false } } };
const python = (declarative, spec?) => agent("ops", { runtime: "python", ...declarative }, spec);
const ollama = model("llm", { provider: "Ollama", openAI: undefined, ollama: { host: "http://llm" } });

describe("a pitfall is told in its releases alone", () => {
  test.each([
    ["tool-names-required", [python({ tools: [tools("crm")] })], ["0.7.0", "0.9.5"], ["0.9.6"]],
    ["tool-names-required", [python({ tools: [tools("crm", [])] })], [], ["0.9.5"]],
    ["tool-names-required", [agent("ops", { tools: [tools("crm")] })], ["0.7.23"], ["0.8.0-beta3", "0.8.0"]],
    ["prompt-variable", [python({ systemMessage: "Use {branch}." })], ["0.7.19"], ["0.7.20"]],
    ["ignored-by-runtime", [agent("ops", FORWARDS)], ["0.9.0"], ["0.9.1"]],
    ["ignored-by-runtime", [agent("ops", PROPAGATE)], ["0.9.3"], ["0.9.4"]],
    ["ignored-by-runtime", [python(PROPAGATE)], [], ["0.9.3"]],
    [
      "ignored-by-runtime",
      [python({ ...PROPAGATE, tools: [subAgent("b")] }), agent("b")],
      ["0.9.3"],
      ["0.9.4"],
    ],
    [
      "prompt-dropped",
      [agent("ops"), ollama],
      ["0.9.0", "0.9.10", "0.10.0-beta1"],
      ["0.8.6", "0.9.11", "0.10.0-beta10"],
    ],
    ["prompt-dropped", [python({}), ollama], [], ["0.9.10"]],
    [
      "prompt-dropped",
      [
        agent("ops"),
        model("llm", { provider: "Bedrock", openAI: undefined, bedrock: { region: "eu-west-1" } }),
      ],
      ["0.9.10"],
      ["0.9.11"],
    ],
    [
      "prompt-variable",
      [
        python({
          systemMessage: undefined,
          systemMessageFrom: { type: "ConfigMap", name: "prompt", key: "text" },
        }),
        configMap("prompt", { text: "Use {branch}." }),
      ],
      ["0.7.19"],
      ["0.7.20"],
    ],
    ["memory-without-vectors", [python({ memory: { modelConfig: "llm" } })], ["0.8.0", "0.10.0"], ["0.7.23"]],
    ["pod-refused", [python({ ...OPT_OUT, executeCodeBlocks: true })], ["0.8.3"], ["0.8.4"]],
    ["pod-refused", [python(OPT_OUT, SKILLS)], ["0.7.7", "0.8.3"], ["0.7.6", "0.8.4"]],
  ])("%s %#", (rule, objects, inside, outside) => {
    const told = [...inside, ...outside].filter(
      (version) => of(rule, [chart(version), ...objects]).length > 0,
    );
    expect(told).toEqual(inside);
    expect(of(rule, objects)).toEqual([]);
  });

  test("it is an error only with a pinned version", () => {
    const at = (version) =>
      severities("tool-names-required", [chart(version), python({ tools: [tools("crm")] })]);
    expect([at("0.8.6"), at("0.8.x")]).toEqual([["error"], ["warning"]]);
  });

  test.each([true, false])("a chart bump names the agents that it breaks (existing: %s)", (existing) => {
    const side = (version) =>
      tree([chart(version), agent("ops"), agent("safe", { runtime: "python" }), ollama]);
    const result = review({ base: side("0.8.6"), head: side("0.9.10"), now: NOW, existing });
    expect(result.findings.filter(({ rule }) => rule === "prompt-dropped")).toMatchObject([
      { state: "new", subject: "Agent/team/ops" },
    ]);
  });
});

test("a keyless OpenAI model is told on Python too, unless the pod has the key", () => {
  const keyless = model("llm", { apiKeySecret: undefined, apiKeySecretKey: undefined });
  expect(said("model-without-key", [python({}), keyless])).toContain("Python");
  const env = [{ name: "OPENAI_API_KEY", value: "unused" }];
  expect(of("model-without-key", [python({ deployment: { env } }), keyless])).toEqual([]);
});

test("the token stops at the agent that does not pass it on", () => {
  const stops = (middle, entry = {}) =>
    of("token-not-passed-on", [
      agent("front", { tools: [subAgent("middle", {}, entry)] }),
      agent("middle", { tools: [subAgent("last")], ...middle }),
      agent("last", FORWARDS),
    ]).map(({ subject }) => subject);
  expect(stops({})).toEqual(["Agent/team/middle"]);
  expect(stops(PROPAGATE)).toEqual(["Agent/team/front"]);
  expect(stops(PROPAGATE, { headersFrom: [fromSecret("Authorization", "llm-key")] })).toEqual([]);
});

describe("the pod", () => {
  const mount = (name) => ({ volumeMounts: [{ name, mountPath: "/data" }] });
  test.each([
    [{ labels: { kagent: "other" } }, ["error"]],
    [{ labels: { kagent: "ops", app: "kagent" } }, []],
    [mount("data"), ["error"]],
    [mount("kagent-skills"), ["error"]],
    [mount("tls-ca-llm"), []],
    [{ ...mount("data"), volumes: [{ name: "data", emptyDir: {} }] }, []],
  ])("%j", (deployment, expected) => {
    expect(severities("pod-refused", [byo("ops", deployment)])).toEqual(expected);
  });

  test("Pod Security names the level and what is missing", () => {
    const at = (level, ops) =>
      said("pod-security", [namespace("team", { "pod-security.kubernetes.io/enforce": level }), ops]);
    expect(at("baseline", python({}, SKILLS))).toContain("`baseline`");
    expect(at("baseline", python(OPT_OUT, SKILLS))).toBe("");
    expect(at("restricted", python(OPT_OUT))).toContain("lacks `capabilities.drop: [ALL]`, `runAsNonRoot");
    const deployment = {
      securityContext: { allowPrivilegeEscalation: false, capabilities: { drop: ["ALL"] } },
      podSecurityContext: { runAsNonRoot: true, seccompProfile: { type: "RuntimeDefault" } },
    };
    expect(at("restricted", python({ deployment }))).toBe("");
  });
});

describe("servers", () => {
  test("durations are Go's", () => {
    const invalid = ["90", "1d", "2min", ""];
    const isTold = (timeout) => of("duration-invalid", [hosted("db", {}, { timeout })]).length > 0;
    expect([...invalid, "1m30s", "1.5h", "0", "5µs", "${WAIT}"].filter(isTold)).toEqual(invalid);
  });

  test.each([
    ["http://crm.team/mcp", {}, "listens on `8080`"],
    ["http://crm.team:8080/mcp", {}, /^$/],
    ["http://crm.team:9000/mcp", { clusterIP: "None" }, /^$/],
    ["http://crm.sales.svc:8080/mcp", {}, "has it in `team`"],
    ["https://crm.com/mcp", {}, /^$/],
  ])("the URL %s", (url, spec, expected) => {
    const objects = [remote("crm", { url }), service("crm", { ports: [{ port: 8080 }], ...spec })];
    expect(said("service-mismatch", objects)).toMatch(expected);
  });
});

test.each([
  ["ECRAuthorizationToken", ["Agent/team/ops"]],
  ["Password", []],
])("an agent's header from a generator of %s", (kind, expected) => {
  const spec = { refreshInterval: "5m", dataFrom: [{ sourceRef: { generatorRef: { kind, name: "crm" } } }] };
  const found = of("token-expires", [
    object("external-secrets.io/v1", "ExternalSecret", "token", { spec }),
    agent("ops", {
      tools: [tools("crm", ["get"], {}, { headersFrom: [fromSecret("Authorization", "token")] })],
    }),
  ]);
  expect(found.map(({ subject }) => subject)).toEqual(expected);
});

describe("how objects are applied", () => {
  const flux = (spec = {}) =>
    object("kustomize.toolkit.fluxcd.io/v1", "Kustomization", "flux-system/agents", {
      spec: { path: "./agents", sourceRef: { kind: "GitRepository", name: "flux-system" }, ...spec },
    });
  const argo = (...syncOptions) =>
    object("argoproj.io/v1alpha1", "Application", "argocd/agents", {
      spec: { source: { path: "agents" }, syncPolicy: { syncOptions } },
    });
  const under = (deployer, ...objects) => ({
    "clusters/main/agents.yaml": deployer,
    "agents/all.yaml": objects,
  });
  const empty = agent("ops", { deployment: null });
  const annotated = (value) => ({
    ...empty,
    metadata: { ...empty.metadata, annotations: { "argocd.argoproj.io/sync-options": value } },
  });

  test.each([
    ["Flux", flux(), empty, ["error"]],
    ["Argo CD", argo(), empty, []],
    ["Argo CD on the server side", argo("ServerSideApply=true"), empty, ["error"]],
    ["an annotation that opts in", argo(), annotated("Prune=false,ServerSideApply=true"), ["error"]],
    ["an annotation that opts out", argo("ServerSideApply=true"), annotated("ServerSideApply=false"), []],
    ["a field with a default", flux(), agent("ops", { runtime: null }), []],
    ["metadata", flux(), { ...agent("ops"), metadata: { name: "ops", labels: null } }, []],
    ["a list's item", flux(), agent("ops", { tools: [tools("crm", null)] }), ["error"]],
    ["a Kubernetes type", flux(), agent("ops", { deployment: { resources: { limits: null } } }), ["error"]],
    ["a server", flux(), remote("crm", { headersFrom: null, timeout: null }), ["error"]],
  ])("a null and %s", (_name, deployer, target, expected) => {
    expect(severities("null-field", under(deployer, target))).toEqual(expected);
  });

  test.skipIf(needs("kustomize"))(
    "a strategic-merge patch drops an empty key, but not a written null",
    () => {
      const at = (value, patches) =>
        severities("null-field", {
          ...under(flux({ patches })),
          "agents/all.yaml": yaml([empty]).replace("deployment: null", `deployment: ${value}`),
          "agents/kustomization.yaml": "resources: [all.yaml]",
        });
      const patches = [{ patch: JSON.stringify({ ...empty, spec: { description: "Patched" } }) }];
      expect([at("", []), at("", patches), at("null", patches)]).toEqual([["error"], [], ["error"]]);
    },
  );

  const sealed = (data) => `ENC[AES256_GCM,data:${data},iv:aXY=,tag:dGFn,type:str]`;
  const decrypting = flux({ decryption: { provider: "sops" } });
  const server = (url, mac = "a") => ({
    ...remote("crm", {
      url: sealed(url),
      protocol: sealed("b"),
      timeout: sealed("c"),
      terminateOnClose: sealed("d"),
    }),
    sops: { mac: sealed(mac) },
  });

  test("what Flux decrypts is unknown, and no fault", () => {
    const rules = (deployer) =>
      findings(under(deployer, server("a")))
        .filter(({ severity }) => severity !== "note")
        .map(({ rule }) => rule);
    expect(rules(decrypting)).toEqual([]);
    expect(rules(flux())).toContain("schema");
  });

  test("an encrypted value's change is a change, and that of the sops block is none", () => {
    const side = (crm) =>
      under(decrypting, crm, model("llm"), agent("ops", { tools: [tools("crm", ["get"])] }));
    expect(diff(side(server("a/1")), side(server("a/2"))).verdict).toBe("needs-approval");
    expect(diff(side(server("a")), side(server("a", "b"))).changes).toEqual([]);
  });
});

describe("chart values", () => {
  const off = { enabled: false };
  test.each([
    ["0.7.9", { agents: { "k8s-agent": off } }, "`agents.k8s-agent.enabled`"],
    ["0.7.10", { "k8s-agent": off }, "`k8s-agent.enabled`"],
    ["0.9.1", { tools: { querydoc: off } }, "`tools.querydoc.enabled`"],
    ["0.9.1", { agents: { "k8s-agent": off }, "k8s-agent": off }, /^$/],
    ["0.9.12", { "kagent-tools": { "rbac.readOnly": true } }, "`rbac.readOnly` is one key"],
    ["0.9.12", { controller: { podLabels: { "a.b": "c" }, nodeSelector: { "a.b": "c" } }, "a.b": 1 }, /^$/],
    ["0.9.12", { providers: { default: "ollama", ollama: { host: "llm" } } }, "`host`"],
    ["0.9.12", { providers: { default: "gpt-4.1", "gpt-4.1": { provider: "OpenAI" } } }, /^$/],
    ["0.9.12", { providers: { ollama: { host: "llm" } } }, /^$/],
    ["0.9.7", { providers: { openAI: { tls: { disableVerify: true } } } }, "0.9.8"],
    ["0.9.8", { providers: { openAI: { tls: { disableVerify: true } } } }, /^$/],
  ])("%s and %j", (version, values, expected) => {
    expect(said("chart-value-ignored", [chart(version, values)])).toMatch(expected);
  });

  test("a removed value is refused even as null", () => {
    expect(severities("chart-value-refused", [chart("0.9.0", { rbac: { clusterScoped: null } })])).toEqual([
      "error",
    ]);
  });

  const REFUSED = [
    [{ rbac: { clusterScoped: false } }, "0.9.0", "0.8.6", "`rbac.namespaces`"],
    [{ rbac: { namespaces: ["team"] } }, "0.9.0", "0.8.6", "own namespace, `kagent`"],
    [{ "k8s-agent": { memory: { enabled: true } } }, "0.9.10", "0.9.9", "`modelConfigRef`"],
    [{ database: { postgres: { bundled: off } } }, "0.8.0", "0.7.23", "No database"],
  ];
  test.each(REFUSED)("%j is refused from %s", (values, inside, outside, words) => {
    const at = (version) => severities("chart-value-refused", [chart(version, values)]);
    expect([at(inside), at("0.9.x"), at(outside)]).toEqual([["error"], ["warning"], []]);
    expect(JSON.stringify(of("chart-value-refused", [chart(inside, values)]))).toContain(words);
  });

  test.each([
    { rbac: { namespaces: ["ai"] }, namespaceOverride: "ai" },
    { rbac: { namespaces: [] } },
    { providers: { default: "mine", mine: { provider: "OpenAI", model: "large" } } },
    { providers: { default: "${PROVIDER}" } },
    { "k8s-agent": { enabled: false, memory: { enabled: true } } },
    { "k8s-agent": { memory: { enabled: true, modelConfigRef: "default-model-config" } } },
    { database: { postgres: { bundled: off, urlFile: "/run/url" } } },
  ])("%j renders", (values) => {
    expect(of("chart-value-refused", [chart("0.9.12", values)])).toEqual([]);
  });

  test("values out of sight leave no error that rests on what is absent", () => {
    const at = (values, from?) => severities("chart-value-refused", [helmRelease("0.9.12", values, from)]);
    const [provider, database] = [
      { providers: { default: "openai" } },
      { database: { postgres: { bundled: off } } },
    ];
    const only = (targetPath) => [{ ...UNSEEN[0], targetPath }];
    expect([at(provider), at(provider, UNSEEN)]).toEqual([["error"], ["warning"]]);
    expect([at(database, UNSEEN), at(database, only("database.postgres.url"))]).toEqual([[], []]);
    expect(at(database, only("providers.openAI.apiKey"))).toEqual(["error"]);
  });

  const umbrella = (values) => ({
    "platform/Chart.yaml": JSON.stringify({
      apiVersion: "v2",
      name: "platform",
      version: "1.0.0",
      dependencies: [{ name: "kagent", version: "0.9.12", repository: "oci://registry.example.com/helm" }],
    }),
    "platform/values.yaml": JSON.stringify(values),
  });
  const inflated = (entry) => ({
    "kustomization.yaml": JSON.stringify({
      helmCharts: [{ name: "kagent", version: "0.9.12", repo: "oci://registry.example.com/helm", ...entry }],
    }),
  });
  const application = (source, destination) =>
    object("argoproj.io/v1alpha1", "Application", "argocd/kagent", { spec: { source, destination } });
  const SCOPED = { rbac: { namespaces: ["ai"] } };
  const EXTERNAL = { database: { postgres: { bundled: off } } };

  test.each([
    [
      "a chart that nothing installs",
      umbrella({ kagent: { ...SCOPED, ...EXTERNAL } }),
      ["warning", "warning"],
    ],
    ["its own namespaceOverride", umbrella({ kagent: { ...SCOPED, namespaceOverride: "ops" } }), ["error"]],
    [
      "the same chart under Argo CD",
      {
        ...umbrella({ kagent: { ...SCOPED, ...EXTERNAL } }),
        "app.yaml": application({ path: "platform" }, { namespace: "kagent" }),
      },
      ["error", "error"],
    ],
    [
      "an Application with no namespace",
      { ...umbrella({ kagent: SCOPED }), "app.yaml": application({ path: "platform" }, {}) },
      ["warning"],
    ],
    ["helmCharts with no namespace", inflated({ valuesInline: SCOPED }), ["warning"]],
    ["helmCharts with one", inflated({ valuesInline: SCOPED, namespace: "kagent" }), ["error"]],
    ["helmCharts with all values", inflated({ valuesInline: EXTERNAL }), ["error"]],
    [
      "a remote values file",
      inflated({ valuesInline: EXTERNAL, valuesFile: "https://example.com/v.yaml" }),
      [],
    ],
  ])("no error rests on what we assume: %s", (_name, files, expected) => {
    expect(severities("chart-value-refused", files)).toEqual(expected);
  });

  test("a dotted key of an umbrella chart never reaches kagent's", () => {
    const values = { "kagent.k8s-agent.enabled": false, "other.enabled": false };
    expect(of("chart-value-ignored", umbrella(values))).toMatchObject([
      {
        message: expect.stringContaining("`kagent.k8s-agent.enabled`"),
        location: { path: "platform/values.yaml" },
      },
    ]);
  });

  test("memory is told only where vectors are seen to be off", () => {
    const count = (release) =>
      of("memory-without-vectors", [release, python({ memory: { modelConfig: "llm" } })]).length;
    const on = { database: { postgres: { vectorEnabled: true } } };
    expect(
      [helmRelease("0.9.12"), helmRelease("0.9.12", on), helmRelease("0.9.12", {}, UNSEEN)].map(count),
    ).toEqual([1, 0, 0]);
  });

  test("the Argo Rollouts agent renders with memory, but cannot have it", () => {
    const at = (version) => [chart(version, { "argo-rollouts-agent": { memory: { enabled: true } } })];
    expect(of("chart-value-refused", at("0.9.10"))).toEqual([]);
    expect(said("chart-value-ignored", at("0.9.10"))).toContain("cannot be Accepted");
    expect(of("chart-value-ignored", at("0.9.9"))).toEqual([]);
  });

  test("two releases render a null `deployment`", () => {
    const at = (release) => severities("null-field", [release]);
    expect(["0.7.8", "0.7.9", "0.7.10", "0.7.11"].map((version) => at(helmRelease(version)))).toEqual([
      [],
      ["warning"],
      ["warning"],
      [],
    ]);
    expect(at(chart("0.7.9"))).toEqual([]);
  });

  test("the old tool server is out of reach under another release name", () => {
    const at = (version, name) => of("service-mismatch", [chart(version, {}, name)]).length;
    expect([at("0.7.21", "ai"), at("0.7.22", "ai"), at("0.7.21", "kagent")]).toEqual([1, 0, 0]);
  });

  test("0.10.0 takes querydoc away", () => {
    const users = [
      agent("kagent/ops", {
        modelConfig: "default-model-config",
        tools: [tools("kagent-querydoc", ["query"], { kind: "Service" })],
      }),
      remote("docs", { url: "http://kagent-querydoc.kagent:8080/mcp" }),
    ];
    const result = diff([chart("0.10.0-rc3"), ...users], [chart("0.10.0"), ...users]);
    expect(newRules(result)).toEqual(expect.arrayContaining(["reference-deleted", "service-mismatch"]));
  });

  test("the chart's agents take `env` from 0.10.0", () => {
    const changed = (version) =>
      diff([chart(version)], [chart(version, { "k8s-agent": PROPAGATE.deployment })]).changes.map(
        ({ subject }) => subject,
      );
    expect(new Set(changed("0.10.0"))).toEqual(new Set(["Agent/kagent/k8s-agent"]));
    expect(changed("0.10.0-rc3")).not.toContain("Agent/kagent/k8s-agent");
  });
});
