import { describe, expect, test } from "vitest";
import { renderJson } from "../../src/report/json.js";
import { renderMarkdown } from "../../src/report/markdown.js";
import { lint } from "../../src/review/lint.js";
import { review } from "../../src/review/review.js";
import { agent, newRules, NOW, remote, rows, SETTINGS, tools, tree, yaml } from "../support/manifests.js";
import { POLICY, policyRepository, underPolicy } from "../support/policy.js";

const SECURITY = { count: 2, from: ["@acme/security"] };
const STRICT = { approvals: { critical: SECURITY } };
const sales = (...names) => [agent("sales", { tools: [tools("crm", ["get_contact", ...names])] })];
const gains = (name, policy, own?, options?) => underPolicy(sales(), sales(name), policy, own, options);
const overruled = ({ findings }) =>
  findings
    .filter(({ rule }) => rule === "setting-overruled")
    .map(({ state, message }) => [state, message.split("`")[1]]);
const MUST_ASK = {
  title: "Must ask",
  each: "tool",
  when: 'tool.class == "destructive" && !tool.gated',
  severity: "error",
};
const WAIVER = {
  rule: "ungated-write-tool",
  subject: "Agent/team/sales",
  reason: "bulk import",
  until: "2027-03-01",
};

describe("a repository can only be stricter", () => {
  test.each([
    ["approvals.critical", { approvals: { critical: { count: 0 } } }],
    ["tools.*", { tools: { "*": { "*": "read" } } }],
    ["ignore", { ignore: ["agents.yaml"] }],
    ["rules.ungated-exec-tool", { rules: { "ungated-exec-tool": "low" } }],
    ["waivers", { waivers: [{ ...WAIVER, rule: "ungated-exec-tool" }] }],
    ["enforce", { enforce: false }],
    ["approvals.selfApproval", { approvals: { selfApproval: true } }],
    [
      "environments.free.approvals.critical",
      { environments: { free: { paths: ["."], approvals: { critical: { count: 0 } } } } },
    ],
  ])("%s loosens nothing, and is named", (key, own) => {
    const result = gains("run_shell", STRICT, own);
    expect(rows(result)).toEqual(["critical tool-added run_shell"]);
    expect(result.changes[0]).toMatchObject({ approvals: [SECURITY], waived: undefined });
    expect(result.policy).toMatchObject({ enforce: true, selfApproval: false });
    expect(overruled(result)).toEqual([["new", key]]);
  });

  test("a looser setting that makes no difference is no news", () => {
    expect(overruled(gains("list_deals", STRICT, { trustedHosts: ["*"] }))).toEqual([
      ["existing", "trustedHosts"],
    ]);
    expect(overruled(gains("list_deals", STRICT, { trustedHosts: ["*"] }, { existing: false }))).toEqual([]);
  });

  test("both sets of approvers are needed", () => {
    const leads = { count: 1, from: ["@acme/leads"] };
    const result = gains("run_shell", STRICT, { approvals: { critical: leads } });
    expect(result.changes[0].approvals).toEqual([SECURITY, leads]);
    expect(renderMarkdown(result, { maxBytes: Infinity })).toContain(
      "Still needed: 2 from `@acme/security` for `run_shell` (critical); 1 from `@acme/leads` for `run_shell` (critical).",
    );
  });

  test("its stricter class, rule and tier all count", () => {
    const own = { tools: { "*": { list_deals: "exec" } }, rules: { "dangerous-tool-ungated": "error" } };
    const result = gains("list_deals", STRICT, own);
    expect([result.verdict, rows(result), overruled(result)]).toEqual([
      "fail",
      ["critical tool-added list_deals"],
      [],
    ]);
  });

  test("a namesake rule does not replace the policy's", () => {
    const files = { ".github/kagent-review/rules/must-ask.yaml": { ...MUST_ASK, when: "false" } };
    const result = gains(
      "delete_contact",
      {},
      { rules: { "must-ask": "off" } },
      { rules: { "must-ask": MUST_ASK }, files },
    );
    expect(result.verdict).toBe("fail");
    expect(newRules(result)).toContain("must-ask");
  });

  test("saved cluster state counts only where `external` is allowed", () => {
    const files = { ".github/kagent-review/cluster/saved.yaml": remote("wiki") };
    const head = [agent("sales", { tools: [tools("crm", ["get_contact"]), tools("wiki", ["get_page"])] })];
    const held = underPolicy(sales(), head, {}, undefined, { files });
    expect([held.verdict, overruled(held)]).toEqual([
      "needs-approval",
      [["new", ".github/kagent-review/cluster/"]],
    ]);
    expect(underPolicy(sales(), head, { allow: ["external"] }, undefined, { files }).verdict).toBe("pass");
  });

  test("`allow` may name one key of a group", () => {
    const own = { approvals: { high: { count: 0 }, critical: { count: 0 } } };
    const policy = { ...STRICT, allow: ["approvals.high"] };
    expect([gains("update_contact", policy, own).verdict, gains("run_shell", policy, own).verdict]).toEqual([
      "pass",
      "needs-approval",
    ]);
  });

  test("it names its environments, but cannot take a path away from the policy's", () => {
    const environments = {
      prod: { approvals: { low: SECURITY } },
      dev: { approvals: { high: { count: 0 } } },
    };
    const named = gains(
      "list_deals",
      { environments },
      { environments: { prod: { paths: ["agents.yaml"] } } },
    );
    expect(named.changes[0].approvals).toEqual([SECURITY]);
    const fixed = {
      environments: { ...environments, prod: { ...environments.prod, paths: ["agents.yaml"] } },
    };
    const own = { environments: { dev: { paths: ["agents.yaml"] }, prod: { paths: [] } } };
    expect(gains("update_contact", fixed, own).changes[0]).toMatchObject({
      environments: ["prod"],
      approvals: [SECURITY],
    });
  });

  test("nor take it by claiming the folder above", () => {
    const policy = {
      environments: {
        prod: { paths: ["*/prod-*.yaml"], approvals: { low: SECURITY } },
        dev: { approvals: { high: { count: 0 } } },
      },
    };
    const files = (...names) => ({ "agents/prod-sales.yaml": sales(...names) });
    const result = underPolicy(files(), files("update_contact"), policy, {
      environments: { dev: { paths: ["agents"] } },
    });
    expect(result.changes[0]).toMatchObject({ environments: ["prod"], approvals: [SECURITY] });
  });

  test("broken settings fall back to the policy", () => {
    const result = gains("run_shell", STRICT, "approvals: [");
    expect(result.changes.map(({ kind, approvals }) => [kind, approvals])).toEqual([
      ["tool-added", [SECURITY]],
      ["not-analysed", [SECURITY]],
    ]);
  });

  test("`lint` is held to it too", () => {
    const policy = policyRepository({}, { "must-ask": MUST_ASK });
    const files = tree(sales("delete_contact"), { [SETTINGS]: { rules: { "must-ask": "off" } } });
    const result = lint({ tree: files, now: NOW, policy });
    expect([result.verdict, overruled(result)]).toEqual(["fail", [["new", "rules.must-ask"]]]);
  });
});

describe("entries and waivers for some repositories", () => {
  const free = { approvals: { high: { count: 0 } } };
  const verdictIn = (repository, policy) =>
    gains("update_contact", policy, undefined, { repository }).verdict;

  test("every entry that matches applies, in order and in any case", () => {
    const repositories = [
      { match: "acme/sandbox-*", ...free },
      { match: "acme/sandbox-pay", approvals: { high: { count: 1 } } },
    ];
    expect(
      ["ACME/Sandbox-1", "acme/sandbox-pay", "acme/team-a"].map((name) => verdictIn(name, { repositories })),
    ).toEqual(["pass", "needs-approval", "needs-approval"]);
  });

  test("a repository with no name cannot skip them", () => {
    expect(() => verdictIn(undefined, { repositories: [{ match: "acme/*", ...STRICT }] })).toThrow("--name");
  });

  test("a waiver holds in its own repository alone", () => {
    const policy = { waivers: [{ ...WAIVER, repository: "acme/team-a" }] };
    expect(["acme/team-a", "acme/team-b"].map((name) => verdictIn(name, policy))).toEqual([
      "pass",
      "needs-approval",
    ]);
  });

  test("an entry whose waivers are for others leaves the policy's in force", () => {
    const repositories = [{ match: "acme/*", waivers: [{ ...WAIVER, repository: "acme/team-b" }] }];
    expect(verdictIn("acme/team-a", { waivers: [WAIVER], repositories })).toBe("pass");
  });

  test("a private policy's reason is not shown", () => {
    const result = gains("update_contact", { waivers: [WAIVER] }, undefined, { private: true });
    expect(result.changes[0].waived).toMatchObject({ rule: WAIVER.rule, until: WAIVER.until });
    expect(JSON.stringify(result)).not.toContain(WAIVER.reason);
  });
});

describe("waivers", () => {
  const waive = (waiver, ...names) =>
    review({
      base: tree(sales(), { [SETTINGS]: { waivers: [{ ...WAIVER, ...waiver }] } }),
      head: tree(sales(...names), { [SETTINGS]: { waivers: [{ ...WAIVER, ...waiver }] } }),
      now: NOW,
    });
  const waivedItems = ({ changes }) => changes.filter(({ waived }) => waived).map(({ item }) => item);

  test.each([
    [{ item: "update_contact" }, ["update_contact"]],
    [{ item: "*_deal" }, ["update_deal"]],
    [{ environment: "default" }, ["update_contact", "update_deal"]],
    [{ environment: "dev" }, []],
    [{ until: "2026-11-30" }, []],
  ])("%o lifts the rule from %o", (waiver, items) => {
    expect(waivedItems(waive(waiver, "update_contact", "update_deal"))).toEqual(items);
  });

  test("one for an item lifts a finding about that tool alone", () => {
    const result = waive({ rule: "dangerous-tool-ungated", item: "delete_a" }, "delete_a", "delete_b");
    expect(result.findings.map(({ message }) => /delete_\w/.exec(message)?.[0])).toEqual(["delete_b"]);
  });

  test("the reason and the last day are shown", () => {
    const result = waive({}, "update_contact");
    expect(renderMarkdown(result, { maxBytes: Infinity })).toContain(
      "is waived until 2027-03-01: `bulk import`",
    );
    expect(JSON.parse(renderJson(result)).changes[0]).toMatchObject({ waived: WAIVER, approvals: [] });
  });
});

describe("forbidden changes", () => {
  const forbid = { rules: { "ungated-exec-tool": "error" } };

  test("fail, keep their risk, and say why", () => {
    const result = gains("run_shell", forbid, { rules: { "ungated-exec-tool": "off" } });
    expect([result.verdict, result.risk]).toEqual(["fail", "critical"]);
    expect(result.findings[0]).toMatchObject({
      rule: "ungated-exec-tool",
      severity: "error",
      message: expect.stringMatching(/`run_shell`.*forbidden/),
      location: result.changes[0].location,
    });
  });

  test("what the base already has does not fail, and the policy's waiver lifts the rule", () => {
    expect(underPolicy(sales("run_shell"), sales("run_shell", "list_deals"), forbid).verdict).toBe("pass");
    expect(
      gains("run_shell", { ...forbid, waivers: [{ ...WAIVER, rule: "ungated-exec-tool" }] }).verdict,
    ).toBe("pass");
  });

  test("a repository's own settings can forbid too", () => {
    const side = (objects) => tree(objects, { [SETTINGS]: forbid });
    expect(review({ base: side(sales()), head: side(sales("run_shell")), now: NOW }).verdict).toBe("fail");
  });
});

describe("a policy that cannot be used fails every review", () => {
  const unrelated = (policy) =>
    review({
      base: tree({ [SETTINGS]: { enforce: false } }),
      head: tree({ [SETTINGS]: { enforce: false }, "README.md": "Agents" }),
      now: NOW,
      existing: false,
      repository: "acme/team-a",
      policy,
    });

  test.each([
    ["did you mean `approvals`", policyRepository({ aprovals: {} })],
    ["did you mean `trustedHosts`", policyRepository({ allow: ["trustedHost"] })],
    [
      "there is no rule `nonesuch`",
      policyRepository({ repositories: [{ match: "a/b", rules: { nonesuch: "off" } }] }),
    ],
    ["write OWNER/NAME", policyRepository({ together: [["platform"]] })],
    ["rules/bad.yaml", policyRepository({}, { bad: { ...MUST_ASK, when: "tool.clas == 1" } })],
    ["rename `policy.yaml`", { name: POLICY, tree: tree({ "policy.yaml": {} }) }],
    ["cannot be read, so no pull request can pass: not installed", { name: POLICY, error: "not installed" }],
  ])("%s", (cause, policy) => {
    const result = unrelated(policy);
    expect(result).toMatchObject({ verdict: "fail", policy: { enforce: true, override: false } });
    expect(result.findings[0]).toMatchObject({
      message: expect.stringContaining(cause),
      location: { repository: POLICY },
    });
  });

  test("a private one is neither named nor quoted", () => {
    const result = unrelated({ ...policyRepository({ "project-falcon": 1 }), private: true });
    expect(result.verdict).toBe("fail");
    expect(JSON.stringify(result)).not.toMatch(/falcon|agent-policy/);
  });
});

describe("a pull request to the policy itself", () => {
  const edit = (before, after) =>
    review({ base: tree(before), head: tree(after), now: NOW, repository: POLICY, policy: { name: POLICY } });
  const keys = ({ changes }) => changes.map(({ direction, item }) => `${direction} ${item}`);

  test("loosens when it drops an entry that made an exception to a wider one", () => {
    const entry = (match, count) => ({ match, approvals: { high: { count } } });
    const policy = (...repositories) => ({ "policy.yml": { repositories } });
    const result = edit(policy(entry("acme/*", 0), entry("acme/pay", 1)), policy(entry("acme/*", 0)));
    expect(keys(result)).toEqual(["wider repositories[acme/pay].approvals.high"]);
  });

  test("says what a broken policy does to the others", () => {
    const { findings } = edit({ "policy.yml": {} }, { "policy.yml": { alow: [] } });
    expect(findings).toMatchObject([{ fix: expect.stringContaining("every check under this policy fails") }]);
  });

  test("needs the strictest approvers, whatever the policy or the repository says of such edits", () => {
    const policy = {
      ...STRICT,
      allow: ["approvals", "enforce"],
      rules: { "settings-changed": "low" },
      repositories: [{ match: "acme/*", approvals: { high: { count: 0 }, critical: { count: 0 } } }],
    };
    const own = { [SETTINGS]: { enforce: false, approvals: { critical: { count: 0 } } } };
    const result = edit(
      { ...own, "policy.yml": policy },
      { ...own, "policy.yml": { ...policy, ignore: ["**"] } },
    );
    expect(result).toMatchObject({ approvals: [SECURITY], policy: { enforce: true } });
    expect(keys(result)).toEqual(["wider ignore"]);
  });

  test("is one change for each key, also inside an entry", () => {
    const entry = (count) => ({ match: "acme/sandbox-*", approvals: { high: { count } } });
    const result = edit(
      { "policy.yml": { allow: ["tools"], repositories: [entry(1)] } },
      {
        "policy.yml": {
          together: [["a/b", "a/c"]],
          repositories: [{ match: "acme/pay", ...STRICT }, entry(0)],
        },
      },
    );
    expect(keys(result)).toEqual([
      "wider together",
      "wider repositories[acme/sandbox-*].approvals.high",
      "narrower allow",
      "narrower repositories[acme/pay].approvals.critical",
    ]);
  });

  test("entries in another order may loosen anything", () => {
    const entries = [
      { match: "acme/*", enforce: false },
      { match: "acme/pay", enforce: true },
    ];
    const result = edit(
      { "policy.yml": { repositories: entries } },
      { "policy.yml": { repositories: entries.toReversed() } },
    );
    expect(keys(result)).toEqual(["wider repositories"]);
  });

  test("fails when it breaks the policy, and can merge when it fixes it", () => {
    const [sound, broken] = [{ "policy.yml": STRICT }, { "policy.yml": { ...STRICT, alow: [] } }];
    expect(edit(sound, broken).verdict).toBe("fail");
    expect(edit(sound, {}).verdict).toBe("fail");
    expect(edit(broken, sound)).toMatchObject({ verdict: "needs-approval", approvals: [SECURITY] });
  });

  test("runs the examples of its rules", () => {
    const withRule = (matches) => ({
      "policy.yml": STRICT,
      "rules/must-ask.yaml": {
        ...MUST_ASK,
        examples: [{ matches, manifests: yaml(sales("delete_contact")) }],
      },
    });
    const added = edit({ "policy.yml": STRICT }, withRule(true));
    expect([added.verdict, rows(added), added.findings]).toEqual([
      "needs-approval",
      ["high settings-changed rules/must-ask.yaml"],
      [],
    ]);
    expect(edit({ "policy.yml": STRICT }, withRule(false)).findings).toMatchObject([
      { severity: "error", message: expect.stringContaining("matches, and should not") },
    ]);
  });
});
