import { expect, test } from "vitest";
import { renderText } from "../../src/report/text.js";
import { linksTo } from "../support/linked.js";
import {
  agent,
  diff,
  fromSecret,
  hosted,
  model,
  object,
  remote,
  secret,
  service,
  SETTINGS,
  subAgent,
  tools,
} from "../support/manifests.js";
import { underPolicy } from "../support/policy.js";

const FINANCE = ["@acme/finance"];
const OWNERS = { owners: { "*/team/pay*": FINANCE } };
const sales = (...entries) => agent("sales", { tools: [tools("crm", ["get_contact"]), ...entries] });
const charges = (server = {}, entry = {}) => tools("pay", ["list_charges"], server, entry);
/** The items for which the owners are asked. */
const asked = (base, head) =>
  diff(base, head, { [SETTINGS]: OWNERS })
    .changes.filter(({ approvals }) => approvals.some(({ from }) => from.includes(FINANCE[0])))
    .map(({ item }) => item);
const pay = remote("pay");

test("a tool on their server needs its owners, whatever its risk, and the report says for what", () => {
  const result = diff([pay, sales()], [pay, sales(charges())], { [SETTINGS]: OWNERS });
  expect(result).toMatchObject({
    verdict: "needs-approval",
    risk: "low",
    approvals: [{ count: 1, from: FINANCE }],
  });
  expect(renderText(result, { colour: false })).toContain(
    "Still needed: 1 from `@acme/finance` as owner of `team/pay`.",
  );
});

test("a narrowing, another server and a prompt do not", () => {
  expect(asked([pay, sales(charges())], [pay, sales()])).toEqual([]);
  const head = agent("sales", {
    systemMessage: "Sell.",
    tools: [tools("crm", ["delete_contact"]), charges()],
  });
  expect(asked([pay, sales(charges())], [pay, head])).toEqual([]);
});

test("nor does another model, or a server that no agent uses", () => {
  const outside = model("llm", { openAI: { baseUrl: "https://llm.example.net/v1" } });
  expect(asked([pay, sales(charges())], [pay, outside, sales(charges())])).toEqual([]);
  expect(asked([pay, sales()], [remote("pay", { allowedNamespaces: { from: "All" } }), sales()])).toEqual([]);
});

test("a sub-agent that has such a tool does", () => {
  const clerk = agent("clerk", { tools: [charges()] });
  expect(asked([pay, clerk, sales()], [pay, clerk, sales(subAgent("clerk"))])).toContain("list_charges");
});

test.each([
  ["an approval removed", charges({ requireApproval: ["list_charges"] }), charges(), "list_charges"],
  ["a credential", charges(), charges({}, { headersFrom: [fromSecret("X-Key", "llm-key")] }), "X-Key"],
  ["the caller's token", charges(), charges({ allowedHeaders: ["Authorization"] }), "Authorization"],
])("so does %s", (_, before, after, item) => {
  expect(asked([pay, sales(before)], [pay, sales(after)])).toEqual([item]);
});

test("so does a credential on the server itself, or a looser workload behind it", () => {
  const keyed = remote("pay", { headersFrom: [fromSecret("X-Key", "admin")] });
  expect(asked([pay, sales(charges())], [keyed, secret("admin"), sales(charges())])).toEqual(["X-Key"]);
  const behind = (args) => [
    remote("pay", { url: "http://backend.team.svc/mcp" }),
    service("backend", { selector: { app: "backend" } }),
    object("apps/v1", "Deployment", "backend", {
      spec: {
        template: {
          metadata: { labels: { app: "backend" } },
          spec: { containers: [{ name: "mcp", image: "mcp:1", args }] },
        },
      },
    }),
    sales(charges()),
  ];
  expect(asked(behind(["--read-only"]), behind([]))).toHaveLength(1);
});

test("another name for the same address does not get around them", () => {
  const alias = remote("mine", { url: "http://pay.team.svc.cluster.local:80/mcp" });
  expect(asked([pay, sales()], [pay, alias, sales(tools("mine", ["list_charges"]))])).toContain(
    "list_charges",
  );
  const payroll = hosted("payroll");
  const front = remote("mine", { url: "http://payroll.team:3000/mcp" });
  expect(asked([payroll, sales()], [payroll, front, sales(tools("mine", ["list_charges"]))])).toContain(
    "list_charges",
  );
});

test.each([
  "http://pay.team.svc/sse",
  "http://pay.team.svc",
  "http://pay.team.svc/mcp?x=1",
  "http://me@pay.team.svc/mcp/",
  "http://pay.team.svc/a/..//%6dcp",
])("nor does the URL %s", (url) => {
  const head = [pay, remote("mine", { url }), sales(tools("mine", ["list_charges"]))];
  expect(asked([pay, sales()], head)).toContain("list_charges");
});

test.each(["https://pay.example.net/mcp", "http://backend.cards.svc/mcp"])(
  "nor does a server at %s, when nothing else leads to the owner's repository",
  (url) => {
    const head = [remote("mine", { url }), sales(tools("mine", ["list_charges"]))];
    const linked = linksTo({ cards: { "server.yaml": remote("cards/ledger", { url }) } });
    const owned = (pattern) =>
      underPolicy([sales()], head, { owners: { [pattern]: FINANCE } }, undefined, {
        linked,
      }).approvals.flatMap(({ servers = [] }) => servers);
    expect(owned("RemoteMCPServer/cards/*")).toEqual(["RemoteMCPServer/cards/ledger"]);
    expect(owned("RemoteMCPServer/wiki/*")).toEqual([]);
  },
);

test.each([
  ["team/pay", "fail"],
  ["team/*", "fail"],
  ["RemoteMcpServer/team/pay", "fail"],
  ["RemoteMCPServer/pay", "fail"],
  ["RemoteMCPServer/team/pay", "needs-approval"],
  ["RemoteMCPServer/*", "needs-approval"],
  ["{MCPServer,RemoteMCPServer}/team/pay", "needs-approval"],
  ["*/pay", "needs-approval"],
])("a pattern either can match a server or is refused: %s", (pattern, verdict) => {
  const policy = { owners: { [pattern]: FINANCE } };
  expect(underPolicy([pay, sales()], [pay, sales(charges())], policy).verdict).toBe(verdict);
});

test("nor does moving a server to their path on one gateway", () => {
  const at = (name, path) => remote(name, { url: `http://gateway.team.svc/${path}` });
  const base = [at("pay", "pay"), at("crm", "crm"), sales()];
  expect(asked(base, [at("pay", "pay"), at("crm", "pay"), sales()])).toHaveLength(1);
  expect(asked(base, [at("pay", "pay"), at("crm", "crm2"), sales()])).toEqual([]);
});

test("a repository cannot replace or waive the policy's owners, and may add its own", () => {
  const own = {
    owners: { "*/team/pay*": ["@acme/sales"] },
    waivers: [{ rule: "other-change", subject: "*", reason: "none", until: "2099-01-01" }],
  };
  const result = underPolicy([pay, sales()], [pay, sales(charges())], OWNERS, own);
  expect(result.approvals.map(({ from }) => from)).toEqual([FINANCE, ["@acme/sales"]]);
});

test("a rule sees the labels of a tool's server, and the agent's model", () => {
  const rule = {
    title: "Seen",
    each: "tool",
    when: '"data" in tool.serverLabels',
    severity: "note",
    message:
      "{{ tool.serverLabels.data }} {{ agent.model.provider }} {{ agent.model.name }} {{ agent.model.host }}",
  };
  const labelled = { ...pay, metadata: { ...pay.metadata, labels: { data: "cards" } } };
  const { findings } = diff([pay, sales(charges())], [labelled, sales(charges())], {
    ".github/kagent-review/rules/seen.yaml": rule,
  });
  expect(findings).toMatchObject([{ state: "new", message: "cards OpenAI large llm.team.svc" }]);
});
