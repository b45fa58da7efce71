import fc from "fast-check";
import { stringify } from "yaml";
import {
  agent1,
  bind,
  byoHarness,
  child,
  egressPolicy,
  harness,
  model1,
  sandboxTemplate,
  server,
  template,
  withKey,
} from "./generation-1.js";
import {
  agent,
  byo,
  configMap,
  fromSecret,
  hosted,
  model,
  namespace,
  object,
  remote,
  secret,
  service,
  subAgent,
  tools,
  yaml,
} from "./manifests.js";

// Small repositories in which every way that one object can act on another is likely to turn up.

const kagent = (kind, manifest) => ({ ...manifest, kind });
const rbac = (kind, id, rest) => object("rbac.authorization.k8s.io/v1", kind, id, rest);
const policy = (egress) =>
  object("networking.k8s.io/v1", "NetworkPolicy", "limit", {
    spec: { podSelector: {}, policyTypes: ["Egress"], egress },
  });
const binding = (role, account) =>
  rbac("RoleBinding", "bind", {
    roleRef: { kind: "Role", name: role },
    subjects: [{ kind: "ServiceAccount", name: account }],
  });
const role = (verbs) => rbac("Role", "ops", { rules: [{ apiGroups: [""], resources: ["pods"], verbs }] });
const workload = (serviceAccountName, image, container = {}) =>
  object("apps/v1", "Deployment", "api", {
    spec: {
      template: {
        metadata: { labels: { app: "api" } },
        spec: { serviceAccountName, containers: [{ image, ...container }] },
      },
    },
  });
const route = (backend, value) =>
  object("gateway.networking.k8s.io/v1", "HTTPRoute", "door", {
    spec: {
      parentRefs: [{ name: "gate" }],
      hostnames: ["crm.example.net"],
      rules: [{ matches: [{ path: { value } }], backendRefs: [{ name: backend }] }],
    },
  });
const guard = (kind, name, action) =>
  object("agentgateway.dev/v1alpha1", "AgentgatewayPolicy", "guard", {
    spec: { targetRefs: [{ kind, name }], traffic: { authorization: { action } } },
  });
const external = (key) =>
  object("external-secrets.io/v1", "ExternalSecret", "pull", {
    spec: { target: { name: "api-key" }, data: [{ secretKey: key }] },
  });
const env = (name, value) => ({ deployment: { env: [{ name, value }] } });
const SHARED = { allowedNamespaces: { from: "Selector", selector: { matchLabels: { tier: "gold" } } } };
const TENANT = { headersFrom: [{ name: "X-Tenant", value: "a" }] };

/** The versions that each file may have. It may also be absent. */
export const VERSIONS = {
  "team/front": [
    agent("front", { tools: [subAgent("middle")] }),
    agent("front", {
      tools: [subAgent("middle", {}, TENANT), tools("crm", ["set_b"], { requireApproval: ["set_b"] })],
    }),
    agent("front", {
      tools: [subAgent("middle"), subAgent("bot")],
      ...env("KAGENT_PROPAGATE_TOKEN", "true"),
    }),
    agent("desk", { tools: [subAgent("middle")] }),
  ],
  "team/middle": [
    agent("middle", { tools: [subAgent("back"), tools("crm", ["get_a"], { allowedHeaders: ["X-Tenant"] })] }),
    agent("middle", { tools: [subAgent("back"), tools("api", ["get_a"], { kind: "Service" })] }),
    agent("middle", { tools: [tools("web", ["get_a"], { allowedHeaders: ["Authorization"] })] }),
  ],
  "team/back": [
    agent("back", { tools: [tools("crm", ["get_a", "set_b"])] }, SHARED),
    agent("back", { tools: [tools("crm", ["get_secret"]), subAgent("front")] }),
    agent("back", {
      tools: [tools("docs", [], { kind: "MCPServer" }, { headersFrom: [fromSecret("X-Key", "api-key")] })],
    }),
    byo("back"),
  ],
  "team/writer": [
    agent("writer", {
      systemMessage: '{{include "rules/a"}}',
      promptTemplate: { dataSources: [{ kind: "ConfigMap", name: "rules" }] },
    }),
    agent("writer", {
      modelConfig: undefined,
      runtime: undefined,
      deployment: { envFrom: [{ configMapRef: { name: "rules" } }] },
    }),
    agent("writer", { modelConfig: "lmm", ...env("STS_WELL_KNOWN_URI", "http://docs.team/sts") }),
  ],
  "team/sandbox": [kagent("SandboxAgent", agent("back")), kagent("SandboxAgent", agent("back", {}, SHARED))],
  "team/bot": [byo("bot"), byo("bot", { serviceAccountName: "api" })],
  "team/crm": [
    remote("crm"),
    remote("crm", SHARED),
    remote("crm", { url: "https://crm.example.net", headersFrom: [fromSecret("X-Key", "api-key")] }),
    remote("crm", { url: "http://api.team" }),
    remote("sales"),
  ],
  "team/web": [
    remote("web", { url: "https://crm.example.net" }),
    remote("web", { url: "http://docs.team:3000" }),
  ],
  "team/docs": [hosted("docs"), hosted("docs", { secretRefs: [{ name: "api-key" }] }), hosted("writer")],
  "team/llm": [
    model("llm"),
    model("llm", { openAI: { baseUrl: "https://llm.example.net" } }),
    model("default-model-config"),
  ],
  "team/llm-key": [secret("llm-key"), secret("llm-key", { other: "s3cret-value-2" }), secret("writer")],
  "team/api-key": [secret("api-key"), external("key"), external("other")],
  "team/rules": [
    configMap("rules", { a: "Never guess." }),
    configMap("rules", { b: "Guess.", HTTP_PROXY: "http://p" }),
  ],
  "team/api": [
    service("api", { selector: { app: "api" }, ports: [{ port: 80 }] }),
    service("api", { type: "ExternalName", externalName: "api.example.net", ports: [{ port: 80 }] }),
  ],
  "team/workload": [
    workload("api", "api:1"),
    workload("api", "api:2"),
    workload("bot", "api:1"),
    workload("api", "api:1", { args: ["--read-only"], envFrom: [{ configMapRef: { name: "rules" } }] }),
    workload("api", "api:1", { envFrom: [{ secretRef: { name: "api-key" } }] }),
  ],
  "team/account": [true, false].map((automountServiceAccountToken) =>
    object("v1", "ServiceAccount", "api", { automountServiceAccountToken }),
  ),
  "team/route": [route("api", "/"), route("api", "/admin"), route("docs", "/")],
  "team/guard": [
    guard("HTTPRoute", "door", "Allow"),
    guard("HTTPRoute", "door", "Deny"),
    guard("Service", "api", "Allow"),
  ],
  "team/hive": ["hive:1", "other:1"].map((image) =>
    object("toolhive.stacklok.dev/v1alpha1", "MCPServer", "crm", { spec: { image } }),
  ),
  "team/role": [role(["get"]), role(["get", "delete"])],
  "team/binding": [binding("ops", "api"), binding("ops", "writer")],
  "team/policy": [policy([]), policy([{ to: [{ podSelector: {} }] }])],
  "team/next": [
    agent1("next", "shared"),
    agent1("next", { tools: [child("shared"), bind("crm", ["set_b"], true)] }, { policies: ["out"] }),
    agent1("middle", { tools: [bind("crm", ["get_a"])] }),
  ],
  "team/shared": [
    template("shared", { tools: [bind("crm", ["get_a", "set_b"])] }),
    template("shared", {
      tools: [bind("crm")],
      systemPrompt: undefined,
      systemPromptFrom: { name: "rules", key: "a" },
    }),
  ],
  "team/harness": [
    harness("main"),
    harness("main", { runtime: "claude", location: "s3://other/" }),
    byoHarness("main"),
  ],
  "team/out": [
    egressPolicy("out", "http://api.team.svc"),
    egressPolicy("out", withKey("https://crm.example.net", "api-key")),
  ],
  "team/box": [sandboxTemplate("box"), sandboxTemplate("box", "out")],
  "team/crm-1": [server("crm"), server("crm", { url: "http://api.team", tokenPassthrough: true })],
  "team/llm-1": [model1("llm"), model1("llm", { openAI: { baseUrl: "https://llm.example.net" } })],
  "other/guest": [
    agent("other/guest", { tools: [tools("crm", ["get_a"], { namespace: "team" })] }),
    agent("other/guest", { tools: [subAgent("back", { namespace: "team", kind: "SandboxAgent" })] }),
  ],
  "other/namespace": [namespace("other"), namespace("other", { tier: "gold" })],
  "copy/crm": [remote("crm", { url: "http://copy.team.svc" })],
  "notes/job": [object("batch/v1", "Job", "job", { spec: {} }), "a: b: c\n"],
};

const escaped = (text) =>
  text.replace(/(?<=")[a-zA-Z]/g, (letter) => `\\u00${letter.charCodeAt(0).toString(16)}`);
const SPELLINGS = [
  yaml,
  yaml,
  (manifest) => JSON.stringify(manifest, null, "\t"),
  (manifest) => escaped(JSON.stringify(manifest, null, 1).replaceAll('\\"', "\\u0022")),
  (manifest) => Buffer.from(`\ufeff${yaml(manifest).replaceAll("\n", "\r\n")}`, "utf16le"),
  (manifest) => `# A note\n--- &all\n${stringify(manifest, { defaultStringType: "QUOTE_SINGLE" })}`,
];

const NAMES = Object.keys(VERSIONS);
const choice = (name) =>
  fc.option(
    fc.record(
      { version: fc.nat(VERSIONS[name].length - 1), spelling: fc.nat(SPELLINGS.length - 1) },
      { noNullPrototype: true },
    ),
    { freq: name.startsWith("copy") ? 2 : 6 },
  );

/** A choice for each file. */
export const world = fc.record(Object.fromEntries(NAMES.map((name) => [name, choice(name)])));

/** Other choices for one to three files. */
export const edit = fc
  .array(
    fc.constantFrom(...NAMES).chain((name) => fc.tuple(fc.constant(name), choice(name))),
    { minLength: 1, maxLength: 3, size: "xsmall" },
  )
  .map(Object.fromEntries);

export function filesOf(choices) {
  const present = Object.entries(choices).filter(([, chosen]) => chosen);
  return Object.fromEntries(
    present.map(([name, { version, spelling }]) => {
      const content = VERSIONS[name][version];
      return [`${name}.yaml`, typeof content === "string" ? content : SPELLINGS[spelling](content)];
    }),
  );
}
