import { expect, test } from "vitest";
import {
  agent,
  byo,
  findings,
  fromSecret,
  hosted,
  model,
  object,
  secret,
  SETTINGS,
  subAgent,
  tools,
} from "../../support/manifests.js";

const has = (rule, objects, extra?) => findings(objects, extra).some((finding) => finding.rule === rule);
const helper = (declarative, spec?) => [agent("helper", declarative, spec), secret("login")];
const forwarding = (runtime, fixedName) =>
  helper({
    runtime,
    tools: [
      tools(
        "crm",
        ["get_contact"],
        { allowedHeaders: ["Authorization"] },
        { headersFrom: [fromSecret(fixedName, "login")] },
      ),
    ],
  });
const tenant = agent("helper", { tools: [tools("crm", ["get_contact"], { allowedHeaders: ["X-Tenant"] })] });
const git = (...gitRefs) => helper({}, { skills: { gitRefs } });
const keyless = model("llm", { apiKeySecret: undefined, apiKeySecretKey: undefined });
const foundry = model("llm", {
  provider: "Foundry",
  openAI: undefined,
  foundry: { endpoint: "https://x.example", deployment: "d" },
});
const direct = agent("helper", { tools: [tools("docs", ["get_page"], { kind: "MCPServer" })] });
const behindGateway = {
  ...hosted("docs"),
  metadata: { ...hosted("docs").metadata, labels: { "kagent.dev/discovery": "disabled" } },
};

test.each([
  ["header-shadowed", forwarding("python", "Authorization"), forwarding("python", "authorization")],
  [
    "header-not-relayed",
    [tenant],
    [
      tenant,
      agent("desk", { tools: [subAgent("helper", {}, { headersFrom: [{ name: "x-tenant", value: "a" }] })] }),
    ],
  ],
  [
    "prompt-variable",
    helper({ systemMessage: "cd ${HOME}" }),
    helper({ systemMessage: '{"a": 1} {pod-name} {name?}' }),
  ],
  [
    "prompt-variable",
    helper({ systemMessage: "{{ user:name }}" }),
    helper({ runtime: "python", systemMessage: "{name}" }),
  ],
  [
    "template-not-expanded",
    helper({ systemMessage: "{{.AgentName}}", promptTemplate: {} }),
    helper({ systemMessage: "Helm writes {{ .Values.x }}" }),
  ],
  [
    "tool-name-clash",
    helper({ tools: [tools("crm", ["ask_user"])] }),
    helper({ tools: [tools("crm", ["get_a", "get_a"]), tools("crm", ["get_b"])] }),
  ],
  [
    "tool-name-clash",
    helper({ tools: [tools("crm"), tools("crm", ["get_a"])] }),
    helper({ tools: [tools("crm")] }),
  ],
  [
    "tool-not-served",
    helper({ tools: [tools("crm", ["get_*"])] }),
    helper({ tools: [tools("crm", ["get_a"])] }),
  ],
  [
    "ignored-by-runtime",
    helper({ executeCodeBlocks: true }),
    helper({ runtime: "python", executeCodeBlocks: true }),
  ],
  [
    "ignored-by-runtime",
    helper({ context: { compaction: {} } }),
    helper({ runtime: "python", context: { compaction: {} } }),
  ],
  [
    "model-without-key",
    [agent("helper"), keyless],
    [agent("helper", { deployment: { env: [{ name: "OPENAI_API_KEY", value: "none" }] } }), keyless],
  ],
  ["model-unusable", [agent("helper", { runtime: "python" }), foundry], [agent("helper"), foundry]],
  [
    "model-unusable",
    [agent("helper"), model("llm", { provider: "Ollama", openAI: undefined })],
    [model("llm", { provider: "Ollama", openAI: undefined })],
  ],
  ["gateway-bypassed", [direct, behindGateway], [direct, hosted("docs")]],
  ["name-collision", [agent("docs"), hosted("docs")], [agent("docs"), hosted("other/docs")]],
  [
    "sync-wave-misplaced",
    helper({ deployment: { annotations: { "argocd.argoproj.io/sync-wave": "1" } } }),
    helper({ deployment: { annotations: { a: "1" } } }),
  ],
  ["obsolete-api-version", [object("kagent.dev/v1alpha1", "Agent", "old", { spec: {} })], [hosted("docs")]],
  ["runtime-not-set", helper({ runtime: undefined }), [byo("bot")]],
  ["name-unusable", [agent("1st")], [agent("first-1")]],
  ["name-unusable", [hosted("my.docs")], [model("gpt-4.1")]],
  ["agent-incomplete", [byo("bot", { image: undefined })], helper({ systemMessage: " " })],
  [
    "container-name",
    helper({ deployment: { extraContainers: [{ name: "kagent" }] } }),
    helper({ deployment: { extraContainers: [{ name: "proxy" }] } }),
  ],
  [
    "skill-name",
    git({ url: "https://a.example/run.git" }, { url: "https://b.example/x", path: "docs/run" }),
    git({ url: "https://a.example/run.git" }, { url: "https://b.example/run", name: "b" }),
  ],
  [
    "skill-name",
    git({ url: "https://a.example/x", path: "a/../../b" }),
    git({ url: "https://a.example/x", path: "a/../b" }),
  ],
  [
    "server-incomplete",
    [hosted("docs", { image: undefined, cmd: "node" })],
    [hosted("docs", { image: undefined, cmd: "uvx" })],
  ],
  [
    "credential-in-manifest",
    [byo("bot", { env: [{ name: "DB", value: "postgres://app:hunter22@db/app" }] })],
    [
      byo("bot", {
        env: [
          { name: "MAX_TOKENS", value: "4096" },
          { name: "API_TOKEN", value: "${TOKEN}" },
        ],
      }),
    ],
  ],
])("%s is found where it applies, and not in the case beside it (%#)", (rule, faulty, fine) => {
  expect(has(rule, faulty)).toBe(true);
  expect(has(rule, fine)).toBe(false);
});

test("an omitted runtime follows the repository's kagent version", () => {
  const braces = helper({ runtime: undefined, systemMessage: "{name}" });
  expect(has("prompt-variable", braces)).toBe(true);
  expect(has("prompt-variable", braces, { [SETTINGS]: 'kagent: { version: "0.9" }' })).toBe(false);
});
