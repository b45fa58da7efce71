import { expect, test } from "vitest";
import { review } from "../../src/review/review.js";
import { agent, model, NOW, object, remote, tools, tree } from "../support/manifests.js";

const reviewOf = (base, head) => review({ base: tree(base), head: tree(head), now: NOW });
const using = (url, names = ["get_item"]) => [
  model("llm"),
  remote("stock", { url }),
  agent("shop", { tools: [tools("stock", names)] }),
];
const old = (kind, spec, metadata = {}) => object("kagent.dev/v1alpha1", kind, "old", { spec, metadata });

test.each([
  ["another path", "http://stock.team.svc:80/v2", ["get_item"], "medium"],
  ["another path, for an agent with all tools", "http://stock.team.svc/v2", [], "high"],
  ["another port", "http://stock.team.svc:81/mcp", ["get_item"], "high"],
  ["another host", "http://admin.team.svc/mcp", ["get_item"], "high"],
])("a server at %s", (_name, url, names, risk) => {
  expect(reviewOf(using("http://stock.team.svc/mcp", names), using(url, names)).risk).toBe(risk);
});

test("another path behind a gateway is another server", () => {
  const rules = ["/read", "/admin"].map((value) => ({
    matches: [{ path: { value } }],
    backendRefs: [{ name: value.slice(1) }],
  }));
  const gateway = [
    object("gateway.networking.k8s.io/v1", "Gateway", "edge", { spec: { gatewayClassName: "envoy" } }),
    object("gateway.networking.k8s.io/v1", "HTTPRoute", "mcp", {
      spec: { parentRefs: [{ name: "edge" }], rules },
    }),
  ];
  const [base, head] = ["read", "admin"].map((path) => [
    ...gateway,
    ...using(`http://edge.team.svc/${path}`),
  ]);
  expect(reviewOf(base, head).risk).toBe("high");
});

test("another key is medium at the same vendor, and high at a new one", () => {
  const keyed = (apiKeySecret, baseUrl) => [
    model("llm", { apiKeySecret, openAI: { baseUrl } }),
    agent("shop"),
  ];
  const base = keyed("first", "https://llm.example.com");
  expect(reviewOf(base, keyed("second", "https://llm.example.com")).risk).toBe("medium");
  expect(reviewOf(base, keyed("second", "https://llm.example.net")).risk).toBe("high");
});

test("a v1alpha1 model is rated like a v1alpha2 one", () => {
  const sized = (name, host) => [
    old("ModelConfig", { provider: "Ollama", model: name, ollama: { host } }),
    agent("shop", { modelConfig: "old" }),
  ];
  expect(reviewOf(sized("small", "ollama"), sized("large", "ollama")).risk).toBe("low");
  expect(reviewOf(sized("small", "ollama"), sized("small", "llm.example.com")).risk).toBe("high");
});

test("on a kind that cannot be analysed, only labels and descriptions are low", () => {
  const base = [old("ToolServer", { description: "One" })];
  expect(reviewOf(base, [old("ToolServer", { description: "Two" }, { labels: { team: "a" } })]).risk).toBe(
    "low",
  );
  expect(reviewOf(base, [old("ToolServer", { description: "Two", config: { type: "stdio" } })]).risk).toBe(
    "high",
  );
});

test("a Builtin tool is no error while the version may be 0.3", () => {
  const verdictOf = (type) =>
    reviewOf(
      [],
      [old("Agent", { systemMessage: "Be brief.", tools: [{ type, builtin: { name: "GetEvents" } }] })],
    ).verdict;
  expect(verdictOf("Builtin")).toBe("needs-approval");
  expect(verdictOf("Bultin")).toBe("fail");
});

test("an error stays the base's when its entry names another server", () => {
  const naming = (name) => [
    model("llm"),
    remote(name),
    agent("shop", { tools: [tools(name, ["get_item"], { requireApproval: ["delete_item"] })] }),
  ];
  const errors = reviewOf(naming("stock"), naming("depot")).findings.filter(
    ({ severity }) => severity === "error",
  );
  expect(errors.map(({ state }) => state)).toEqual(["existing"]);
});
