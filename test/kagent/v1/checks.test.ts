import { describe, expect, test } from "vitest";
import { lint } from "../../../src/review/lint.js";
import { review } from "../../../src/review/review.js";
import {
  configMap,
  fromSecret,
  hosted,
  namespace,
  NOW,
  object,
  remote,
  secret,
  tree,
} from "../../support/manifests.js";

const v1 = (kind, id, spec) => object("api.kagent.dev/v1alpha3", kind, id, { spec });
const MODEL = { modelConfig: { name: "llm" } };
const agent = (inline = {}, spec = {}, id = "ops") =>
  v1("Agent", id, { template: { inline: { ...MODEL, ...inline } }, harnessRef: { name: "main" }, ...spec });
const agentFrom = (id, name) => agent({}, { template: { ref: { name } } }, id);
const template = (id, spec = {}) => v1("AgentTemplate", id, { ...MODEL, ...spec });
const harness = (runtime, spec = {}) =>
  v1("Harness", "main", {
    [runtime]: {},
    substrate: { workerPoolRef: { name: "pool" }, snapshotPolicy: { location: "s3://snapshots/" } },
    ...(runtime === "byo" && {
      workload: { image: `registry.example.com/bot@sha256:${"a".repeat(64)}`, command: ["bot"] },
    }),
    ...spec,
  });
const model = (spec = {}, id = "llm") =>
  v1("ModelConfig", id, { model: "large", apiKeySecret: "llm-key", apiKeySecretKey: "key", ...spec });
const server = (id, spec = {}) =>
  v1("RemoteMCPServer", id, { description: "A server", url: "http://crm.team.svc/mcp", ...spec });
const policy = (id, destination = {}) =>
  v1("EgressPolicy", id, { destinations: [{ origin: "http://crm.team.svc", ...destination }] });
const bind = (name, tools = ["get_a"], rest = {}, where = {}) => ({
  mcp: { server: { kind: "RemoteMCPServer", name, ...where }, tools, ...rest },
});
const sub = (name, as = name) => ({ subAgent: { name: as, description: "Helps", templateRef: { name } } });
const token = (name) => ({ headersFrom: [fromSecret("Authorization", name)] });
const CLAUDE = [harness("claude"), model({ provider: "Anthropic" })];
const CODEX = [harness("codex"), model({ openAI: { apiFormat: "responses" } })];
const SELECTED = { allowedNamespaces: { from: "Selector", selector: { matchLabels: { tier: "gold" } } } };

/** A file for each object. The later of two namesakes wins. */
const files = (objects) =>
  tree(
    Object.fromEntries(
      [harness("kagent"), model(), secret("llm-key"), server("crm"), ...objects].map((each) => [
        `${each.kind}-${each.metadata.name}.yaml`,
        each,
      ]),
    ),
  );
const all = (objects) => lint({ tree: files(objects), now: NOW }).findings;
const loud = (objects) => all(objects).filter(({ severity }) => severity !== "note");

describe("one finding", () => {
  // prettier-ignore
  test.each([
    ["a 0.x server", [agent({ tools: [bind("wiki")] }), remote("wiki")], "error reference-near-miss", "api.kagent.dev/v1alpha3"],
    ["an MCPServer", [agent({ tools: [bind("wiki")] }), hosted("wiki")], "error reference-near-miss", "RemoteMCPServer with its URL"],
    ["an Agent as a sub-agent", [agent({ tools: [sub("sre")] }), agent({}, {}, "sre")], "error reference-near-miss", "of kind Agent"],
    ["a misspelt Harness", [agent({}, { harnessRef: { name: "mian" } })], "error reference-near-miss", "`main`"],
    ["a misspelt policy", [agent({}, { egressPolicyRefs: [{ name: "webb" }] }), policy("web")], "error reference-near-miss", "stays Ready"],
    ["a model of another namespace", [agent({ modelConfig: { name: "big", namespace: "ai" } }), model({}, "ai/big")], "error reference-denied", "allowedNamespaces"],
    ["a selector next door", [agent(), model(SELECTED), namespace("team")], "error reference-denied", "own namespace"],
    ["a key that the model's Secret lacks", [agent(), model({ apiKeySecretKey: "token" })], "error key-missing", "Agent `ops` uses ModelConfig `llm`"],
    ["a key that a ConfigMap lacks", [agent({ systemPromptFrom: { name: "texts", key: "b" } }), configMap("texts", { a: "Hi" })], "error key-missing", "no key `b`"],
    ["a fault in an unused template", [template("spare", { tools: [bind("crn")] })], "warning reference-near-miss", "`crm`"],
    ["no model", [agent({ modelConfig: undefined })], "error agent-incomplete", "modelConfig"],
    ["Vertex AI", [agent(), model({ provider: "GeminiVertexAI", geminiVertexAI: { projectID: "p", location: "l" } })], "error model-unusable", "GeminiVertexAI"],
    ["Bedrock with other keys", [agent(), model({ provider: "Bedrock", bedrock: { region: "eu-west-1" } })], "error model-unusable", "AWS_BEARER_TOKEN_BEDROCK"],
    ["OpenAI under claude", [agent(), harness("claude")], "error harness-incompatible", "`OpenAI`"],
    ["chat completions under codex", [agent(), harness("codex")], "error harness-incompatible", "apiFormat: responses"],
    ["a model's setting under claude", [agent(), ...CLAUDE, model({ provider: "Anthropic", anthropic: { maxTokens: 9 } })], "error harness-incompatible", "anthropic.maxTokens"],
    ["two bindings under codex", [agent({ tools: [bind("crm"), bind("crm", ["get_b"])] }), ...CODEX], "error harness-incompatible", "bound twice"],
    ["SSE under codex", [agent({ tools: [bind("crm")] }), ...CODEX, server("crm", { protocol: "SSE" })], "error harness-incompatible", "SSE"],
    ["a timeout under codex", [agent({ tools: [bind("crm")] }), ...CODEX, server("crm", { timeout: "5s" })], "warning ignored-by-runtime", "timeout"],
    ["an output schema under byo", [agent({ outputSchema: { type: "object" } }), harness("byo")], "error harness-incompatible", "outputSchema"],
    ["a sub-agent's tools under codex", [agent({ tools: [sub("a")] }), template("a", { tools: [bind("crm")] }), ...CODEX], "error harness-incompatible", "tools, skills or plugins"],
    ["a reserved variable", [agent(), harness("kagent", { env: [{ name: "SSL_CERT_DIR", value: "/x" }] })], "error harness-incompatible", "SSL_CERT_DIR"],
    ["33 variables", [agent(), harness("kagent", { env: Array.from({ length: 33 }, (_, n) => ({ name: `V${n}`, value: "" })) })], "error harness-incompatible", "at most 32"],
    ["a list under claude", [agent({ tools: [bind("crm")] }), ...CLAUDE], "warning ignored-by-runtime", "`claude` runtime ignores `tools`"],
    ["no list under claude", [agent({ tools: [bind("crm", [])] }), ...CLAUDE], "warning no-tool-names", "enforces no list"],
    ["a gate under byo", [agent({ tools: [bind("crm", [], { requireApproval: true })] }), harness("byo")], "warning ignored-by-runtime", "unasked"],
    ["nested sub-agents", [agent({ tools: [sub("a")] }), template("a", { tools: [sub("b")] }), template("b")], "error delegation-too-deep", "`a` has a sub-agent of its own, `b`"],
    ["a loop", [agentFrom("ops", "a"), template("a", { tools: [sub("b")] }), template("b", { tools: [sub("a")] })], "error delegation-cycle", "`b` → `a` → `b`"],
    ["one name for two sub-agents", [agent({ tools: [sub("a", "x"), sub("b", "x")] }), template("a"), template("b")], "error sub-agent-repeated", "named `x`"],
    ["an old variable", [agent({ systemPrompt: "{{ .AgentNamespace }}", promptTemplate: {} })], "error prompt-template", ".AgentTemplateNamespace"],
    ["directives with no promptTemplate", [agent({ systemPrompt: "{{ .AgentTemplateName }}" })], "warning template-not-expanded", "even as `{}`"],
    ["a tool of two bindings", [agent({ tools: [bind("crm"), bind("crm")] })], "warning tool-name-clash", "`get_a`"],
    ["a pattern", [agent({ tools: [bind("crm", ["get_*"])] })], "warning tool-not-served", "in `tools`"],
    ["two Secrets on one origin", [agent({ tools: [bind("crm"), bind("wiki", ["get_b"])] }), server("crm", token("a")), server("wiki", token("b"))], "error credential-clash", "`authorization`"],
    ["two Secrets on one host", [agent({ tools: [bind("crm"), bind("wiki", ["get_b"])] }), server("crm", token("a")), server("wiki", { ...token("b"), url: "http://crm.team.svc:81/" })], "warning credential-clash", "may refuse"],
    ["passthrough on a shared origin", [agent({ tools: [bind("crm"), bind("wiki", ["get_b"])] }), server("wiki", { tokenPassthrough: true })], "error credential-clash", "caller's token"],
    ["a policy's credential that loses", [agent({ tools: [bind("crm")] }, { egressPolicyRefs: [{ name: "web" }] }), server("crm", token("a")), policy("web", { authentication: { header: "Authorization", secretKeyRef: { name: "b", key: "key" } } })], "warning credential-clash", "stays Ready"],
  ])("%s", (_name, objects, expected, says) => {
    const found = loud(objects);
    expect(found.map(({ severity, rule }) => `${severity} ${rule}`)).toEqual([expected]);
    expect(`${found[0].message} ${found[0].fix}`).toContain(says);
  });
});

describe("no error or warning", () => {
  // prettier-ignore
  test.each([
    ["one server split over two bindings", [agent({ tools: [bind("crm"), bind("crm", ["delete_b"], { requireApproval: true })] })]],
    ["byo with no model", [agent({ modelConfig: undefined }), harness("byo")]],
    ["schema defaults under claude", [agent(), ...CLAUDE, model({ provider: "Anthropic", anthropic: { promptCaching: false, cacheTTL: "5m" } })]],
    ["a sub-agent with the root's model under codex", [agent({ tools: [sub("a")] }), template("a"), ...CODEX]],
    ["one Secret twice on one origin", [agent({ tools: [bind("crm"), bind("wiki", ["get_b"])] }), server("crm", token("a")), server("wiki", token("a"))]],
    ["a selector that matches", [agent({ modelConfig: { name: "big", namespace: "ai" } }), model(SELECTED, "ai/big"), namespace("team", { tier: "gold" })]],
  ])("%s", (_name, objects) => {
    expect(loud(objects)).toEqual([]);
  });
});

test("a template's fault is a finding on each Agent, located in the template", () => {
  const found = loud([
    agentFrom("a", "shared"),
    agentFrom("b", "shared"),
    template("shared", { tools: [bind("crn")] }),
  ]);
  expect(found.map(({ subject, location }) => `${subject} ${location.path}`).sort()).toEqual([
    "Agent/team/a AgentTemplate-shared.yaml",
    "Agent/team/b AgentTemplate-shared.yaml",
  ]);
});

test("a fault is not new when its template moves out of the Agent", () => {
  const spec = { tools: [bind("crm", ["get_*"])] };
  const head = files([agentFrom("ops", "moved"), template("moved", spec)]);
  const { findings } = review({ base: files([agent(spec)]), head, now: NOW });
  expect(findings.filter(({ state }) => state === "new")).toEqual([]);
});

test("a key in a Harness is named and never printed", () => {
  const found = loud([
    agent(),
    harness("kagent", { env: [{ name: "SEARCH_API_KEY", value: "Zr72hTw0pLm4Xc7Vb2Ne" }] }),
  ]);
  expect(found).toMatchObject([
    { rule: "credential-in-manifest", message: expect.stringContaining("SEARCH_API_KEY") },
  ]);
  expect(JSON.stringify(found)).not.toContain("Zr72");
});

test("the shell gets a note only where a list or gate stands in its way", () => {
  const notes = (objects) => all(objects).filter(({ rule }) => rule === "shell-reaches-server");
  expect(notes([agent({ tools: [bind("crm")] })])).toMatchObject([{ severity: "note" }]);
  expect(notes([agent({ tools: [bind("crm", [])] })])).toEqual([]);
});

test("a WorkerPool is missed only when the change removes it", () => {
  const pool = object("ate.dev/v1", "WorkerPool", "pool", { spec: { replicas: 1 } });
  const { findings } = review({ base: files([agent(), pool]), head: files([agent()]), now: NOW });
  expect(findings).toMatchObject([
    { rule: "reference-deleted", severity: "error", subject: "Agent/team/ops" },
  ]);
  expect(all([agent()])).toEqual([]);
});
