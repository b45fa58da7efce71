import { describe, expect, test } from "vitest";
import {
  agent,
  byo,
  diff,
  hosted,
  model,
  object,
  PLATFORM,
  remote,
  rows,
  SETTINGS,
  tools,
  yaml,
} from "../support/manifests.js";

const ENVIRONMENTS = {
  [SETTINGS]: 'environments: { dev: { paths: ["dev/**"] }, prod: { paths: ["prod/**"] } }\n',
};
const both = (dev, prod) => ({
  "dev/all.yaml": [...dev, ...PLATFORM],
  "prod/all.yaml": [...prod, ...PLATFORM],
});

test("a BYO agent's facts come from every environment in which it changes", () => {
  const bot = (serviceAccountName) => byo("bot", { serviceAccountName });
  const { agents } = diff(both([], []), both([bot("sandbox")], [bot("cluster-admin")]), ENVIRONMENTS);
  expect(agents.map(({ subject }) => subject)).toEqual(["Agent/team/bot"]);
  const said = agents[0].facts.map(({ label, text }) => `${label}: ${text}`);
  expect(said.find((fact) => fact.includes("sandbox"))).toContain("dev");
  expect(said.find((fact) => fact.includes("cluster-admin"))).toContain("prod");
});

describe("objects of two API groups with one kind and name", () => {
  const desk = (names) => agent("desk", { tools: [tools("crm", names)] });
  const orders = [
    ["first", (ours, other) => [other, ours]],
    ["last", (ours, other) => [ours, other]],
  ];

  describe.each(["example.com/v1", "kagent.io/v1alpha1", "api.kagent.dev/v1alpha3"])("%s", (apiVersion) => {
    const other = object(apiVersion, "Agent", "desk", { spec: { size: 1 } });
    test.each(orders)("coming %s, it hides no widening", (_, ordered) => {
      const result = diff(ordered(desk(["get_a"]), other), ordered(desk(["get_a", "delete_b"]), other));
      expect(rows(result)).toEqual([expect.stringMatching(/^(high|critical) tool-added delete_b$/)]);
      expect(result.findings.map(({ rule }) => rule).join()).not.toContain("duplicate");
    });
  });

  test.each(orders)(
    "another group's Service that comes %s does not stand in for the core one",
    (_, ordered) => {
      const knative = object("serving.knative.dev/v1", "Service", "api", { spec: { template: {} } });
      const user = agent("desk", { tools: [tools("api", ["get_a"], { kind: "Service" })] });
      const side = (spec) => [
        user,
        ...ordered(object("v1", "Service", "api", { spec: { ports: [{ port: 80 }], ...spec } }), knative),
      ];
      const result = diff(
        side({ selector: { app: "api" } }),
        side({ type: "ExternalName", externalName: "api.example.net" }),
      );
      expect(result.verdict).toBe("needs-approval");
      expect(result.changes).toContainEqual(
        expect.objectContaining({ subject: "Service/team/api", direction: "wider" }),
      );
    },
  );
});

describe("an object that becomes unreadable is no narrowing", () => {
  const desk = agent("desk", {
    tools: [tools("crm", ["delete_b"]), tools("docs", ["set_c"], { kind: "MCPServer" })],
  });
  const all = { desk, docs: hosted("docs"), crm: PLATFORM[2], llm: PLATFORM[0], key: PLATFORM[1] };
  const files = (edited) =>
    Object.fromEntries(Object.entries({ ...all, ...edited }).map(([name, file]) => [`${name}.yaml`, file]));
  describe.each(["desk", "docs", "crm", "llm"])("%s", (name) => {
    test.each([
      ["a version that we do not know", (each) => ({ ...each, apiVersion: "kagent.dev/v9" })],
      ["broken YAML", (each) => `${yaml(each)}a: b: c\n`],
    ])("with %s", (_, spoil) => {
      const result = diff(files(), files({ [name]: spoil(all[name]) }));
      expect(result.verdict).not.toBe("pass");
      expect(rows({ changes: result.changes.filter(({ direction }) => direction === "narrower") })).toEqual(
        [],
      );
    });

    test("with a spec that is text, which the API server refuses, it fails the check", () => {
      expect(diff(files(), files({ [name]: { ...all[name], spec: "all" } })).verdict).toBe("fail");
    });
  });
});

describe("renaming a server", () => {
  const side = (server, used) => ({
    "desk.yaml": agent("desk", { tools: [tools(used, ["get_a", "delete_b"])] }),
    "server.yaml": remote(server, { url: "http://crm.team.svc/mcp" }),
    "platform.yaml": PLATFORM.slice(0, 2),
  });

  test("under an untouched agent breaks its reference, and changes none of its tools", () => {
    const result = diff(side("crm", "crm"), side("sales", "crm"));
    expect(result.changes.map(({ kind, subject }) => [kind, subject])).toEqual([
      ["renamed", "RemoteMCPServer/team/sales"],
    ]);
    expect(result.findings.filter(({ state }) => state !== "existing")).toMatchObject([
      { state: "new", severity: "error", subject: "Agent/team/desk" },
    ]);
  });

  test("with an agent that follows changes none either", () => {
    const result = diff(side("crm", "crm"), side("sales", "sales"));
    expect([result.changes.map(({ kind }) => kind), result.verdict]).toEqual([["renamed"], "pass"]);
  });
});

test.each([
  ['tool.name == "x" || change.kind == "object-added"', true],
  ['change.kind == "object-added" || tool.name == "x"', true],
  ['agent.name == "x" || change.kind == "object-added"', true],
  ['tool.name == "x" || change.kind == "renamed"', false],
  ['tool.name == "x" && change.kind == "object-added"', false],
])("on a change with no tool or agent, a rule with %s gives %s", (when, matches) => {
  const result = diff([], [remote("docs")], {
    ".github/kagent-review/rules/own.yaml": yaml({ title: "Own", each: "change", when, risk: "critical" }),
  });
  expect(result.changes.find(({ kind }) => kind === "object-added").rules.includes("own")).toBe(matches);
  expect(result.findings).toEqual([]);
});

test("a finding that is old in one environment and new in another is listed once, as new", () => {
  const side = (...prod) => ({
    "base/kustomization.yaml": { resources: ["desk.yaml"] },
    "base/desk.yaml": agent("desk", { tools: [tools("crm", ["delete_b"])] }),
    "overlays/dev/kustomization.yaml": { resources: ["all.yaml", "../../base"] },
    "overlays/dev/all.yaml": PLATFORM,
    "overlays/prod/kustomization.yaml": { resources: ["all.yaml", ...prod] },
    "overlays/prod/all.yaml": PLATFORM,
  });
  const listed = (head) =>
    diff(side(), head).findings.filter(({ rule }) => rule === "dangerous-tool-ungated");
  expect(listed(side())).toMatchObject([{ state: "existing", environments: ["dev"] }]);
  expect(listed(side("../../base"))).toMatchObject([{ state: "new", environments: ["prod"] }]);
});

test("a mistake that an object repeats is not both new and existing", () => {
  const desk = (count) =>
    agent("desk", { tools: Array.from({ length: count }, () => tools("gone", ["get_a"])) });
  const { findings } = diff([desk(1)], [desk(2)]);
  expect(findings).not.toEqual([]);
  for (const { fingerprint, state } of findings)
    expect(findings.filter((other) => other.fingerprint === fingerprint && other.state !== state)).toEqual(
      [],
    );
});

test.each([
  ["temperature", "0.2", "low"],
  ["maxTokens", 100, "low"],
  ["organization", "org-other", "medium"],
  ["somethingNew", "on", "medium"],
])("the model parameter %s: %s is %s", (key, value, risk) => {
  const side = (more) => [
    agent("desk"),
    model("llm", { openAI: { baseUrl: "http://llm.team.svc/v1", ...more } }),
  ];
  expect(diff(side({}), side({ [key]: value })).changes.map((change) => change.risk)).toEqual([risk]);
});
