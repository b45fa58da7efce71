import { expect, test } from "vitest";
import {
  agent,
  configMap,
  diff,
  fromSecret,
  model,
  namespace,
  object,
  remote,
  rows,
  secret,
  service,
  subAgent,
  tools,
} from "../support/manifests.js";

const reader = (server = {}, entry = {}, declarative = {}) =>
  agent("helper", { tools: [tools("crm", ["get_a"], server, entry)], ...declarative });
const TOKEN = { allowedHeaders: ["Authorization"] };
const OUTSIDE = remote("crm", { url: "https://crm.example.net/mcp" });

test.each([
  ["http://crm/mcp", "high"],
  ["http://crm.team:80/mcp", "high"],
  ["http://crm.other.svc.cluster.local./mcp", "high"],
  ["http://10.1.2.3/mcp", "high"],
  ["http://[fd00::1]/mcp", "high"],
  ["http://example.com/mcp", "critical"],
  ["http://crm.team.svc@example.net/mcp", "critical"],
  ["http://crm.svc.example.net/mcp", "critical"],
  ["http://134744072/mcp", "critical"],
  ["http://169.254.169.254/mcp", "critical"],
  ["https://${HOST}/mcp", "critical"],
])("the caller's token to %s is %s", (url, risk) => {
  expect(diff([reader(), remote("crm", { url })], [reader(TOKEN), remote("crm", { url })]).risk).toBe(risk);
});

test("a namespace that the pull request adds does not make a host inside", () => {
  const server = remote("crm", { url: "http://example.com/mcp" });
  expect(diff([reader(), server], [reader(TOKEN), server, namespace("com")]).risk).toBe("critical");
});

test("an ExternalName Service stands for its target", () => {
  const result = diff(
    [reader(TOKEN)],
    [reader(TOKEN), service("crm", { type: "ExternalName", externalName: "crm.example.net" })],
  );
  expect(rows(result)).toEqual(["critical caller-token-changed Authorization", "high endpoint-changed url"]);
});

test("a used Service that selects other pods is high, and an unused one is nothing", () => {
  const at = (name, app) => [reader(), service(name, { selector: { app }, ports: [{ port: 80 }] })];
  expect(diff(at("crm", "a"), at("crm", "b")).changes).toMatchObject([
    { risk: "high", affects: ["Agent/team/helper"] },
  ]);
  expect(diff(at("web", "a"), at("web", "b")).changes).toEqual([]);
});

test("removing the fixed header that hid the caller's token widens", () => {
  const hidden = reader(TOKEN, { headersFrom: [fromSecret("Authorization", "llm-key")] });
  expect(rows(diff([hidden], [reader(TOKEN)]))).toEqual([
    "high caller-token-changed Authorization",
    "low header-removed Authorization",
  ]);
});

test("a server's new header is one row that names its users", () => {
  const users = [reader(), agent("second", { tools: [tools("crm", ["get_a"])] })];
  const { changes } = diff(users, [
    ...users,
    remote("crm", { headersFrom: [fromSecret("X-Key", "llm-key")] }),
  ]);
  expect(changes).toMatchObject([
    {
      subject: "RemoteMCPServer/team/crm",
      risk: "medium",
      affects: ["Agent/team/helper", "Agent/team/second"],
    },
  ]);
});

test("a credential is high the first time that it goes to an outside host, and medium after", () => {
  const sending = (name) =>
    agent(name, { tools: [tools("crm", ["get_a"], {}, { headersFrom: [fromSecret("X-Key", "llm-key")] })] });
  expect(diff([reader(), OUTSIDE], [sending("helper"), OUTSIDE]).risk).toBe("high");
  expect(
    diff([reader(), sending("first"), OUTSIDE], [sending("helper"), sending("first"), OUTSIDE]).risk,
  ).toBe("medium");
});

test("defining a server that was only referred to shows where it leads", () => {
  const user = agent("helper", { tools: [tools("web", ["get_a"])] });
  expect(rows(diff([user], [user, remote("web", { url: "https://web.example.net" })]))).toContain(
    "high server-added web",
  );
});

test.each([
  [{ env: [{ name: "KAGENT_PROPAGATE_TOKEN", value: "TRUE" }] }, "high"],
  [{ env: [{ name: "KAGENT_PROPAGATE_TOKEN", value: "1" }] }, "medium"],
  [
    { env: [{ name: "KAGENT_PROPAGATE_TOKEN", valueFrom: { secretKeyRef: { name: "unseen", key: "k" } } }] },
    "high",
  ],
  [{ envFrom: [{ configMapRef: { name: "flags" }, prefix: "KAGENT_" }] }, "high"],
  [{ envFrom: [{ configMapRef: { name: "flags" } }] }, "medium"],
  [{ envFrom: [{ secretRef: { name: "unseen" } }] }, "high"],
  [{ env: [{ name: "STS_WELL_KNOWN_URI", value: "https://sts.example.net" }] }, "critical"],
  [{ env: [{ name: "https_proxy", value: "http://proxy" }] }, "high"],
  [{ env: [{ name: "KAGENT_CONFIG_JSON", value: "{}" }] }, "high"],
])("the deployment %j is %s", (deployment, risk) => {
  const flags = configMap("flags", { PROPAGATE_TOKEN: "true" });
  expect(diff([reader(), flags], [reader({}, {}, { deployment }), flags]).risk).toBe(risk);
});

test("propagation sends the token to sub-agents, and on to where they forward it", () => {
  const desk = (env) => agent("desk", { tools: [subAgent("helper")], deployment: { env } });
  const on = [{ name: "KAGENT_PROPAGATE_TOKEN", value: "true" }];
  expect(diff([desk([]), reader(TOKEN)], [desk(on), reader(TOKEN)]).risk).toBe("high");
  expect(diff([desk([]), reader(TOKEN), OUTSIDE], [desk(on), reader(TOKEN), OUTSIDE]).risk).toBe("critical");
});

test.each([
  [{ openAI: { baseUrl: "http://llm.team.svc/v1", temperature: "0.2" } }, "low"],
  [{ openAI: { baseUrl: "http://other.team.svc/v1" } }, "medium"],
  [{ apiKeySecret: undefined, apiKeySecretKey: undefined, apiKeyPassthrough: true }, "high"],
  [{ tls: { disableVerify: true } }, "high"],
  [{ provider: "Bedrock", openAI: undefined, bedrock: { region: "eu-west-1" } }, "high"],
  [
    { openAI: undefined, apiKeySecret: undefined, apiKeySecretKey: undefined, apiKeyPassthrough: true },
    "critical",
  ],
])("a model edited to %j is %s", (spec, risk) => {
  expect(diff([agent("helper")], [agent("helper"), model("llm", spec)]).risk).toBe(risk);
});

test("another ModelConfig at the same endpoint is low, and an unused outside one is medium", () => {
  const other = model("other", { model: "small" });
  expect(rows(diff([agent("helper"), other], [agent("helper", { modelConfig: "other" }), other]))).toEqual([
    "low model-changed modelConfig",
  ]);
  expect(diff([], [model("far", { openAI: { baseUrl: "https://llm.example.net" } })]).risk).toBe("medium");
});

test("a summarizer of the main model's provider gets the main model's key", () => {
  const far = model("far", { apiKeySecret: "far-key", openAI: { baseUrl: "https://llm.example.net" } });
  const known = [far, secret("far-key"), agent("first", { modelConfig: "far" })];
  const summarising = agent("helper", { context: { compaction: { summarizer: { modelConfig: "far" } } } });
  const { changes } = diff([agent("helper"), ...known], [summarising, ...known]);
  expect(changes).toContainEqual(
    expect.objectContaining({
      kind: "api-key-added",
      risk: "high",
      summary: expect.stringContaining("llm-key"),
    }),
  );
});

test("another credential behind the same Secret is a change that shows no value", () => {
  const from = (key) => [
    agent("helper"),
    object("external-secrets.io/v1", "ExternalSecret", "maker", {
      spec: { target: { name: "own-key" }, data: [{ secretKey: "key", remoteRef: { key } }] },
    }),
    model("llm", { apiKeySecret: "own-key" }),
  ];
  expect(diff(from("team"), from("admin")).changes).toMatchObject([
    { kind: "secret-changed", risk: "medium", affects: ["Agent/team/helper"] },
  ]);
});

test.each([
  [{ tier: "gold" }, { tier: "gold", zone: "a" }, "narrower"],
  [{ tier: "gold", zone: "a" }, { tier: "gold" }, "wider"],
  [{ tier: "gold" }, { tier: "silver" }, "wider"],
])("a selector from %j to %j is %s", (before, after, direction) => {
  const shared = (matchLabels) => [
    remote("crm", { allowedNamespaces: { from: "Selector", selector: { matchLabels } } }),
  ];
  expect(diff(shared(before), shared(after)).changes).toMatchObject([{ direction }]);
});

test("a Namespace's label is high when a selector cares, and else low or nothing", () => {
  const shared = remote("tools/docs", {
    allowedNamespaces: { from: "Selector", selector: { matchLabels: { tier: "gold" } } },
  });
  const relabel = (name, labels) =>
    diff([shared, reader(), namespace(name)], [shared, reader(), namespace(name, labels)]).risk;
  expect([relabel("web", { tier: "gold" }), relabel("team", { a: "b" }), relabel("web", { a: "b" })]).toEqual(
    ["high", "low", "none"],
  );
});
