import { expect, test } from "vitest";
import { describeProblem } from "../../../../src/describe/problem.js";
import { admit } from "../../../../src/kagent/v0/admission/admit.js";
import { manifestOf } from "../../../../src/manifests/manifest.js";

const v1 = (kind, spec, apiVersion = "api.kagent.dev/v1alpha3") => ({
  apiVersion,
  kind,
  metadata: { name: "it", namespace: "shop" },
  spec,
});
const problems = (body, version = "") =>
  admit(manifestOf(body, { path: "a.yaml", document: 0, keys: [] }), {
    version,
    versionKnown: version !== "",
    newerThanKnown: false,
  }).map((problem) => ({ ...problem, ...describeProblem(problem) }));

const server = { kind: "RemoteMCPServer", name: "orders" };
const image = `registry.example/bot@sha256:${"ab".repeat(32)}`;
const substrate = { workerPoolRef: { name: "pool" }, snapshotPolicy: { location: "s3://saved/" } };
const actorJwt = { audiences: ["orders"] };
const agent = (spec) => v1("Agent", { harnessRef: { name: "plain" }, ...spec });
const template = (spec) => v1("AgentTemplate", spec);
const binding = (mcp, entry = {}) => template({ tools: [{ mcp: { server, ...mcp }, ...entry }] });
const skill = (source) => template({ skills: [{ name: "refunds", source }] });
const harness = (spec) => v1("Harness", { kagent: {}, substrate, ...spec });
const policy = (...destinations) => v1("EgressPolicy", { destinations });
const remote = (spec) => v1("RemoteMCPServer", { description: "", url: "https://orders.example", ...spec });
const model = (spec) => v1("ModelConfig", { model: "small", ...spec });

test.each([
  agent({ template: { inline: {} }, egressPolicyRefs: [{ name: "web" }] }),
  binding({ tools: ["find"], requireApproval: true }),
  skill({ oci: image, path: "a..b/c" }),
  harness({ kagent: null, byo: {}, workload: { image, command: ["run"] }, env: [{ name: "A", value: "" }] }),
  policy(
    { origin: "https://*.shop.example:8443" },
    { origin: "http://orders", authentication: { header: "X-Id", actorJwt } },
  ),
  remote({ tokenPassthrough: false, timeout: "0.5s", headersFrom: [{ name: "Authorization", value: "" }] }),
  model({ provider: "Mistral", mistral: { timeout: 5 }, actorJwt }),
  v1("SandboxTemplate", { workload: { image }, substrate }),
  v1("ModelProviderConfig", { type: "OpenAI", discoveryAuth: { secretRef: { name: "a", key: "b" } } }),
  v1("Workflow", { any: 1 }),
  v1("Agent", { any: 1 }, "api.kagent.dev/v2"),
])("admits a $kind at $apiVersion", (body) => {
  expect(problems(body)).toEqual([]);
});

test.each([
  ["none of `inline` and `ref`", agent({ template: {} })],
  ["are both set", agent({ template: { inline: {}, ref: { name: "a" } } })],
  ["`spec.template.ref.name` is missing", agent({ template: { ref: {} } })],
  ["are the same", binding({ tools: ["find", "find"] })],
  ["only kind that kagent 1.0 binds", binding({ server: { ...server, kind: "Service" } })],
  ["pinned by digest", skill({ oci: "registry.example/skill:1" })],
  ["no `..`", skill({ oci: image, path: "a/../b" })],
  ["a name alone", template({ modelConfig: { name: "other/small" } })],
  ["without `outputSchema`", template({ outputSchemaStrict: true })],
  ["counts as absent", harness({ kagent: null })],
  ["`workload.command`", harness({ kagent: null, byo: {}, workload: { image } })],
  ["without `eventRetentionSize`", harness({ kagent: { compaction: { tokenThreshold: 9 } } })],
  ["no path", policy({ origin: "https://shop.example/" })],
  ["wildcard", policy({ origin: "https://*.shop.example", authentication: { header: "X-Id", actorJwt } })],
  [
    "carry a credential",
    policy({ origin: "https://shop.example", authentication: { header: "COOKIE", actorJwt } }),
  ],
  ["both set `Authorization`", remote({ actorJwt, headersFrom: [{ name: "authorization", value: "a" }] })],
  ["are both set", model({ apiKeySecret: "a", apiKeySecretKey: "b", tokenPassthrough: false })],
  ["`provider: Ollama`", model({ provider: "Ollama", actorJwt })],
  ["must be `OpenAI`", v1("ModelProviderConfig", { type: "Gemini" })],
  ["did you mean `Harness`", v1("Harnes", {})],
  // Habits of the other generation.
  ["`tools`, under `mcp`", binding({ toolNames: ["find"] })],
  ["bind the server twice", binding({ requireApproval: ["refund"] })],
  ["Remove `apiGroup`", binding({ server: { ...server, apiGroup: "api.kagent.dev" } })],
  ["on the RemoteMCPServer", binding({}, { headersFrom: [] })],
  ["only `mcp` or `subAgent`", binding({}, { type: "McpServer" })],
  ["`mcp`, with `server`", template({ tools: [{ mcpServer: server }] })],
  ["a map with `name`", template({ modelConfig: "small" })],
  ["`systemPrompt`", template({ systemMessage: "Help." })],
  ["`template.inline`", agent({ declarative: {} })],
  ["only a literal `value`", harness({ env: [{ name: "A", valueFrom: {} }] })],
  ["1.0 does not have", remote({ tls: { caCertSecretRef: "ca" } })],
  ["is a field of kagent 1.0", v1("Agent", { template: { inline: {} } }, "kagent.dev/v1alpha2")],
  ["apiVersion: api.kagent.dev/v1alpha3", v1("Harness", {}, "kagent.dev/v1alpha2")],
  ["apiVersion: api.kagent.dev/v1alpha3", v1("Agent", {}, "api.kagent.dev/v1alpha2")],
])("one error says %s", (words, body) => {
  const found = problems(body);
  expect(found.map(({ rule, atMost }) => [rule, atMost])).toEqual([["schema", undefined]]);
  expect(`${found[0].message} ${found[0].fix}`).toContain(words);
});

test.each([
  [binding({ toolNames: ["find"] }), { type: "rename-key", to: "tools" }],
  [binding({}, { requireApproval: true }), { type: "move-into", sibling: ["mcp"] }],
  [template({ systemMessage: "Help." }), { type: "rename-key", to: "systemPrompt" }],
  [model({ provider: "OpenAi" }), { type: "set-value", value: "OpenAI" }],
  [binding({ toolNames: ["refund"], tools: ["find"] }), undefined],
  [template({ tols: [{ mcp: { server } }] }), undefined],
  [remote({ tokenPasthrough: true }), undefined],
  [remote({ allowedNamespaces: { from: "all" } }), undefined],
  [model({ apiKeyPassthrough: true }), undefined],
  [agent({ template: { inline: {} }, egressPolicyRef: [{ name: "web" }] }), undefined],
])("suggests a fix only if it cannot widen an agent (%#)", (body, autofix) => {
  expect(problems(body, "1.0.1").map((each) => each.autofix)).toEqual([autofix]);
});

test("says what a cluster that drops the field would grant", () => {
  expect(problems(binding({ toolNames: ["find"] }))[0].message).toContain("every tool of the server");
  expect(problems(binding({ requireAproval: true }))[0].message).toContain("no tool of this entry asks");
});

test.each([
  agent({ templateRef: { name: "a" } }),
  agent({ template: { systemPrompt: "Help." } }),
  v1("Agent", { template: { inline: {} }, harness: { kagent: {}, substrate } }),
  model({ apiKeyPassthrough: true }),
  remote({ sessionIdHeader: "X-Session" }),
  binding({ server: { name: "orders" } }),
  harness({ substrate: { ...substrate, workerPoolRef: { name: "pool", namespace: "pools" } } }),
])("a shape from before or after 1.0 is an error only under a final 1.0 (%#)", (body) => {
  const severities = ["1.0.1", "", "1.0.0-rc1", "1.1.0"].map((version) =>
    problems(body, version).map(({ atMost }) => atMost ?? "error"),
  );
  expect(severities).toEqual([["error"], ["warning"], ["warning"], ["warning"]]);
});

test("looks into a template in a pre-release's shape", () => {
  const found = problems(agent({ template: binding({ toolNames: ["find"] }).spec }));
  expect(found.filter(({ atMost }) => !atMost).map(({ at }) => at.keys.at(-1))).toEqual(["toolNames"]);
});

test.each([
  policy({ origin: "https://orders.${ZONE}/" }),
  remote({ timeout: "0s" }),
  remote({ headersFrom: Array.from({ length: 65 }, (_, n) => ({ name: `X-${n}`, value: "" })) }),
  remote({ headersFrom: [{ name: "Cookie", valueFrom: { type: "Secret", name: "a", key: "b" } }] }),
  model({ openAI: { n: 0 } }),
  v1("ModelProviderConfig", { type: "OpenAI", modelConfigTemplate: { other: 1 } }),
])("only warns of what is uncertain (%#)", (body) => {
  expect(problems(body, "1.0.0").map(({ atMost }) => atMost)).toEqual(["warning"]);
});

test("under a later release, an unknown field hides what it grants", () => {
  expect(problems(harness({ powers: [] }), "1.2.0")).toMatchObject([
    { rule: "field-unknown", hidesCapabilities: true },
  ]);
});
