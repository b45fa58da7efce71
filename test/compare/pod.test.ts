import { describe, expect, test } from "vitest";
import { agent, byo, diff, hosted, object, rows, service, subAgent, tools } from "../support/manifests.js";

const RBAC = "rbac.authorization.k8s.io/v1";
const role = (verbs, resources = ["pods"]) =>
  object(RBAC, "Role", "ops", { rules: [{ apiGroups: [""], resources, verbs }] });
const bind = (kind, name, subject = { kind: "ServiceAccount", name: "helper", namespace: "team" }) =>
  object(RBAC, "RoleBinding", "grant", { roleRef: { kind, name }, subjects: [subject] });
const policy = (egress) =>
  object("networking.k8s.io/v1", "NetworkPolicy", "limit", {
    spec: { podSelector: { matchLabels: { kagent: "bot" } }, policyTypes: ["Egress"], egress },
  });

test.each([
  [{ replicas: 3, resources: { limits: { cpu: "1" } } }, "low"],
  [{ volumes: [{ name: "v", secret: { secretName: "llm-key" } }] }, "medium"],
  [{ imageRegistry: "registry.example.net" }, "high"],
  [{ serviceAccountName: "admin" }, "high"],
  [{ serviceAccountConfig: { annotations: { "eks.amazonaws.com/role-arn": "admin" } } }, "high"],
  [{ securityContext: { capabilities: { add: ["SYS_ADMIN"] } } }, "high"],
  [{ securityContext: { privileged: true } }, "critical"],
  [
    { extraContainers: [{ name: "proxy", image: "proxy:1", securityContext: { privileged: true } }] },
    "critical",
  ],
  [{ volumes: [{ name: "v", hostPath: { path: "/" } }] }, "critical"],
])("%j is %s, and taking it away is low", (deployment, risk) => {
  expect(diff([agent("helper")], [agent("helper", { deployment })]).risk).toBe(risk);
  expect(diff([agent("helper", { deployment })], [agent("helper")]).risk).toBe("low");
});

test("a sidecar is high, and so is taking it away, as it may be a guard", () => {
  const guarded = [
    agent("helper", { deployment: { extraContainers: [{ name: "proxy", image: "proxy:1" }] } }),
  ];
  expect(diff([agent("helper")], guarded).risk).toBe("high");
  expect(diff(guarded, [agent("helper")]).risk).toBe("high");
});

test("a cloud annotation on the Agent itself reaches its generated ServiceAccount", () => {
  const annotated = {
    ...agent("helper"),
    metadata: { ...agent("helper").metadata, annotations: { "iam.gke.io/gcp-service-account": "admin" } },
  };
  expect(diff([agent("helper")], [annotated]).risk).toBe("high");
});

describe("RBAC", () => {
  const withRole = (...args) => [agent("helper"), role(...args), bind("Role", "ops")];

  test("a verb added to a bound role widens, at the role", () => {
    expect(diff(withRole(["get"]), withRole(["get", "delete"])).changes).toMatchObject([
      { kind: "rbac-changed", risk: "high", subject: "Agent/team/helper" },
    ]);
  });

  test("a wildcard spelt out narrows, and so does a lesser role", () => {
    expect(diff(withRole(["*"], ["*"]), withRole(["get"])).risk).toBe("low");
    expect(
      diff([agent("helper"), bind("ClusterRole", "admin")], [agent("helper"), bind("ClusterRole", "view")])
        .risk,
    ).toBe("low");
  });

  test("a binding to the namespace's group counts, and one to another account does not", () => {
    const bound = (subject) =>
      diff([agent("helper")], [agent("helper"), bind("ClusterRole", "edit", subject)]).risk;
    expect(bound({ kind: "Group", name: "system:serviceaccounts:team" })).toBe("high");
    expect(bound({ kind: "ServiceAccount", name: "web" })).toBe("none");
  });

  test("a tool server that is a plain Deployment widens its users", () => {
    const template = {
      metadata: { labels: { app: "crm" } },
      spec: { serviceAccountName: "crm", containers: [{ name: "crm", image: "crm:1" }] },
    };
    const all = [
      agent("helper", { tools: [tools("crm", ["get_a"])] }),
      service("crm", { selector: { app: "crm" }, ports: [{ port: 80 }] }),
      object("apps/v1", "Deployment", "crm", { spec: { template } }),
    ];
    const { changes } = diff(all, [
      ...all,
      bind("ClusterRole", "admin", { kind: "ServiceAccount", name: "crm" }),
    ]);
    expect(changes).toMatchObject([{ risk: "high", affects: ["Agent/team/helper"] }]);
  });
});

test.each([
  [["-y", "docs-mcp@1.0.0"], ["-y", "docs-mcp@1.1.0"], "medium"],
  [["-y", "docs-mcp@1.0.0"], ["-y", "docs-mcp@npm:other@1.0.0"], "high"],
  [["docs-mcp@1.0.0"], ["--registry", "https://registry.example.net", "docs-mcp@1.0.0"], "high"],
  [["docs-mcp@1.0.0"], ["-p", "other", "docs-mcp@1.0.0"], "high"],
  [["docs-mcp@1.0.0", "--read-only"], ["docs-mcp@1.0.0"], "high"],
  [["docs-mcp@1.0.0", "/docs"], ["docs-mcp@1.0.0", "/"], "high"],
  [["docs-mcp@1.0.0"], ["docs-mcp@1.0.0", "--log-level", "debug"], "medium"],
])("npx %j to %j is %s", (before, after, risk) => {
  expect(
    diff([hosted("docs", { cmd: "npx", args: before })], [hosted("docs", { cmd: "npx", args: after })]).risk,
  ).toBe(risk);
});

describe("BYO", () => {
  const to = (labels, ports?) => ({ to: [{ podSelector: { matchLabels: labels } }], ports });
  const block = (cidr, except?) => ({ to: [{ ipBlock: { cidr, except } }] });

  test("other arguments are high with a digest and critical without", () => {
    expect(rows(diff([byo("bot")], [byo("bot", { args: ["x"] })]))).toEqual(["high command-changed command"]);
    expect(diff([byo("bot", { image: "bot:1" })], [byo("bot", { image: "bot:1", args: ["x"] })]).risk).toBe(
      "critical",
    );
  });

  test("a switch to BYO lists no narrowing", () => {
    const { changes } = diff([agent("bot", { tools: [tools("crm", ["get_a"])] })], [byo("bot")]);
    expect(changes.map(({ direction }) => direction)).not.toContain("narrower");
  });

  test.each([
    [[to({ app: "a" }, [{ port: 80 }])], [to({ app: "a" })], "high"],
    [[to({ app: "a" })], [to({ app: "a", tier: "b" }, [{ port: 80 }])], "low"],
    [[to({ app: "a" }), to({ app: "b" })], [to({ app: "b" }), to({ app: "a" })], "none"],
    [[block("10.0.0.0/8")], [block("10.1.0.0/16")], "low"],
    [[block("0.0.0.0/0", ["10.0.0.0/8"])], [block("0.0.0.0/0")], "high"],
    [[], [{}], "high"],
  ])("egress from %j to %j is %s", (before, after, risk) => {
    expect(diff([byo("bot"), policy(before)], [byo("bot"), policy(after)]).risk).toBe(risk);
  });

  test("a pod label that takes it out of its policy is high, and a first policy is low", () => {
    expect(
      diff([byo("bot"), policy([])], [byo("bot", { labels: { kagent: "free" } }), policy([])]).risk,
    ).toBe("high");
    expect(diff([byo("bot")], [byo("bot"), policy([to({ app: "a" })])]).risk).toBe("low");
  });

  test("deleting its policy is shown at the policy", () => {
    expect(
      diff({ "bot.yaml": byo("bot"), "net.yaml": policy([]) }, { "bot.yaml": byo("bot") }).changes,
    ).toMatchObject([{ risk: "high", location: { path: "net.yaml", side: "base" } }]);
  });

  test("the reviewer gets what bounds it", () => {
    const others = [
      hosted("docs"),
      hosted("mail"),
      policy([to({ "app.kubernetes.io/name": "docs" }, [{ port: 3000 }])]),
      agent("desk", { tools: [subAgent("bot")] }),
    ];
    const bot = (args) => byo("bot", { args, envFrom: [{ secretRef: { name: "llm-key" } }] });
    const { agents } = diff([bot([]), ...others], [bot(["--token", "made-up-4471"]), ...others]);
    const facts = Object.fromEntries(agents[0].facts.map(({ label, text }) => [label, text]));
    expect(facts).toMatchObject({
      Image: "`bot` from `registry.example.com`, pinned by digest",
      Command: "`--token [hidden]`",
      Secrets: "`llm-key`",
      "Called by": "`desk`",
    });
    expect(facts.Network).toContain("MCP servers `docs` (");
  });
});
