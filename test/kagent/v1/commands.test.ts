import { expect, test } from "vitest";
import { listAgents } from "../../../src/queries/agents.js";
import { propose } from "../../../src/queries/propose.js";
import { diagram } from "../../../src/report/diagram.js";
import {
  agent1,
  bind,
  byoHarness,
  child,
  egressPolicy,
  onPlatform,
  server,
  template,
  withKey,
} from "../../support/generation-1.js";
import { agent, diff, findings, NOW, tools, tree } from "../../support/manifests.js";

const desk = (...entries) => agent1("desk", { tools: entries });
const review = (base, head) => diff(onPlatform(base), onPlatform(head));
const REACHING = [
  agent1("desk", { tools: [bind("crm", ["get_a"]), child("back")] }, { policies: ["out"] }),
  template("back", { tools: [bind("crm", ["set_b"], true)] }),
  egressPolicy("out", withKey("https://api.example.net", "llm-key")),
];

test.each([undefined, false])(
  "a tool alone in its binding gets a suggestion (requireApproval: %s)",
  (gate) => {
    const [change] = review([desk()], [desk(bind("crm", ["set_b"], gate))]).changes;
    expect(change.suggestion.text).toMatch(/^ {12}requireApproval: true$/m);
  },
);

test("no suggestion gates a binding's other tools", () => {
  const { changes } = review([desk()], [desk(bind("crm", ["get_a", "set_b"]))]);
  expect(changes.map(({ suggestion }) => suggestion)).toEqual([undefined, undefined]);
});

test("a BYO agent is shown with what bounds it", () => {
  const [{ facts }] = review([], [...REACHING, byoHarness("main")]).agents;
  expect(Object.fromEntries(facts.map(({ label, text }) => [label, text]))).toMatchObject({
    Image: expect.stringContaining("registry.example.com/bot@sha256:"),
    Command: "`/bot`",
    Credentials: "Secret `llm-key`, key `key`",
    Network: expect.stringMatching(/https:\/\/api\.example\.net.*crm\.team\.svc.*llm\.team\.svc/),
  });
});

test("`agents` lists a sub-agent's tools, and no empty command", () => {
  const { agents } = listAgents({ tree: tree(onPlatform(REACHING)), name: "desk", now: NOW });
  expect(agents[0].tools.map(({ name, gated, via }) => [name, gated, via])).toEqual([
    ["set_b", true, ["AgentTemplate/team/back"]],
    ["get_a", false, []],
  ]);
  expect(agents[0].capabilities.map(({ kind }) => kind)).not.toContain("command");
  expect(JSON.stringify(agents)).not.toContain("api.kagent.dev");
});

test("`init` proposes the hosts of policies and servers", () => {
  const files = onPlatform([...REACHING, server("crm", { url: "https://mcp.example.net" })]);
  expect(propose(tree(files), NOW).outsideHosts).toEqual(["api.example.net", "mcp.example.net"]);
});

test("the diagram shows a sub-agent and a policy's credential", () => {
  const [{ value }] = diagram(review([desk()], REACHING).changes);
  expect(value).toMatch(/AgentTemplate back/);
  expect(value).toMatch(/outside, api\.example\.net/);
});

test("one custom rule holds for both generations", () => {
  const rule = `title: Writes must ask
each: tool
when: tool.class == "write" && !tool.gated && tool.server == "RemoteMCPServer/team/crm" && agent.type == "Declarative"
severity: error
message: It writes unasked.
why: It writes.
fix: Gate it.
`;
  const found = (content) =>
    findings(content, { ".github/kagent-review/rules/writes-ask.yaml": rule })
      .filter(({ rule: id }) => id.endsWith("writes-ask"))
      .map(({ subject }) => subject);
  expect(found([agent("desk", { tools: [tools("crm", ["set_b"])] })])).toEqual(["Agent/team/desk"]);
  expect(found(onPlatform([desk(bind("crm", ["set_b"]))]))).toEqual(["Agent/team/desk"]);
});
