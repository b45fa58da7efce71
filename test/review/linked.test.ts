import { describe, expect, test } from "vitest";
import { listAgents } from "../../src/queries/agents.js";
import { renderSarif } from "../../src/report/sarif.js";
import { lint } from "../../src/review/lint.js";
import { review } from "../../src/review/review.js";
import { application, basics, linksTo, server, shared, tenant, together, user } from "../support/linked.js";
import {
  diff,
  agent,
  configMap,
  newRules,
  subAgent,
  NOW,
  object,
  remote,
  rows,
  service,
  SETTINGS,
  tools,
  tree,
} from "../support/manifests.js";
import { needs } from "../support/programs.js";

const PLATFORM = { "crm.yaml": server("crm"), "basics.yaml": basics("team") };
const TEAM = { "agents/sales.yaml": user("sales", shared("crm")) };
const WIDER = { "agents/sales.yaml": user("sales", shared("crm", ["get_contact", "delete_contact"])) };
const URL = "https://github.com/acme/a";
const fingerprints = ({ changes }) => changes.flatMap((change) => change.fingerprints);

describe("sources", () => {
  const moved = (url) => ({
    ...PLATFORM,
    "basics.yaml": basics("sales"),
    "clusters/prod/a.yaml": tenant("a", url, { targetNamespace: "sales" }),
  });

  test.for([URL, "ssh://git@github.com:22/ACME/A.git", "git@github.com:acme/a.git"])(
    "%s deploys the team's folder",
    (url) => {
      const { changes } = together("a", TEAM, WIDER, { platform: moved(url) });
      expect(changes).toMatchObject([
        { subject: "Agent/sales/sales", environments: ["prod"], item: "delete_contact" },
      ]);
    },
  );

  test("a URL beats a folder of the same name, and a first deployment is a widening", () => {
    const base = { ...PLATFORM, "agents/own.yaml": user("own") };
    const { changes } = together("platform", base, { "a.yaml": tenant("a", URL) }, { a: TEAM });
    expect(changes).toContainEqual(
      expect.objectContaining({ kind: "agent-added", subject: "Agent/team/sales" }),
    );
    expect(changes.filter(({ subject }) => subject === "Agent/team/own")).toEqual([]);
  });

  test("a path does not leave its repository", () => {
    const a = { "agents/kustomization.yaml": { resources: ["../../secret.yaml"] } };
    const base = { ...PLATFORM, "secret.yaml": user("own") };
    const result = together(
      "platform",
      base,
      { "a.yaml": tenant("a", URL, { targetNamespace: "other" }) },
      { a },
    );
    expect(JSON.stringify(result)).not.toMatch(/Agent\/other|@@/);
    expect(
      together(
        "platform",
        PLATFORM,
        { "x/kustomization.yaml": { namespace: "other", resources: ["../@@acme+a/agents/sales.yaml"] } },
        { a: TEAM },
      ).changes.map(({ kind }) => kind),
    ).not.toContain("agent-added");
  });

  test("an ApplicationSet lists the folders of the repository that its generator names", () => {
    const set = object("argoproj.io/v1alpha1", "ApplicationSet", "argocd/teams", {
      spec: {
        generators: [{ git: { repoURL: URL, directories: [{ path: "*" }] } }],
        template: {
          metadata: { name: "{{path}}" },
          spec: { source: { repoURL: URL, path: "{{path}}" }, destination: { name: "prod" } },
        },
      },
    });
    const { changes } = together("a", TEAM, WIDER, { platform: { ...PLATFORM, "set.yaml": set } });
    expect(changes).toMatchObject([{ environments: ["prod"] }]);
  });

  test("the team's values reach the platform's release through `$values`", () => {
    const sources = [
      {
        repoURL: "ghcr.io/kagent-dev/kagent/helm",
        chart: "kagent",
        targetRevision: "0.10.0",
        helm: { valueFiles: ["$values/values.yaml"] },
      },
      { repoURL: URL, ref: "values" },
    ];
    const platform = {
      "kagent.yaml": application("kagent", { sources, destination: { namespace: "kagent" } }),
    };
    const values = (type) => ({ "values.yaml": { ui: { service: { type } } } });
    const result = together("a", values("ClusterIP"), values("LoadBalancer"), { platform });
    expect(result.verdict).toBe("needs-approval");
    expect(result.changes.map(({ kind }) => kind)).not.toContain("not-analysed");

    const caller = {
      "ops.yaml": agent("kagent/ops", {
        modelConfig: "default-model-config",
        tools: [subAgent("k8s-agent")],
      }),
    };
    const without = { "values.yaml": { "k8s-agent": { enabled: false } } };
    expect(together("a", { "values.yaml": {} }, without, { platform, b: caller }).verdict).toBe("fail");
    expect(newRules(together("b", {}, caller, { platform, a: without }))).toContain("reference-unknown");
  });

  test("the platform's variables fill the team's manifests", () => {
    const a = { "agents/sales.yaml": user("sales", shared("crm", ["${TOOL}"])) };
    const postBuild = { substituteFrom: [{ kind: "ConfigMap", name: "vars" }] };
    const given = (TOOL) => ({
      "a.yaml": [configMap("flux-system/vars", { TOOL }), ...tenant("a", URL, { postBuild })],
    });
    const { changes } = together(
      "platform",
      { ...PLATFORM, ...given("get_contact") },
      given("delete_contact"),
      { a },
    );
    expect(changes[0]).toMatchObject({ subject: "Agent/team/sales", item: "delete_contact", risk: "high" });
  });

  test("the platform's values render the team's chart", ({ skip }) => {
    skip(needs("helm"));
    const a = {
      "chart/Chart.yaml": { apiVersion: "v2", name: "bots", version: "1.0.0" },
      "chart/templates/sales.yaml": user("sales", shared("crm", ["{{ .Values.tool }}"])),
    };
    const release = (tool) => ({
      "a.yaml": [
        tenant("a", URL)[0],
        object("helm.toolkit.fluxcd.io/v2", "HelmRelease", "flux-system/bots", {
          spec: {
            chart: { spec: { chart: "./chart", sourceRef: { kind: "GitRepository", name: "a" } } },
            values: { tool },
          },
        }),
      ],
    });
    const { changes } = together(
      "platform",
      { ...PLATFORM, ...release("get_contact") },
      release("delete_contact"),
      { a },
    );
    expect(changes[0]).toMatchObject({ subject: "Agent/team/sales", item: "delete_contact", risk: "high" });
  });

  test("a build that only another repository's agents need is reviewed", ({ skip }) => {
    skip(needs("kustomize"));
    const backend = (app) => ({
      "api/service.yaml": service("mcp/api", { selector: { app }, ports: [{ port: 80 }] }),
    });
    const base = {
      "api/kustomization.yaml": { namePrefix: "crm-", resources: ["service.yaml"] },
      ...backend("old"),
    };
    const a = {
      "all.yaml": [
        ...basics("team"),
        remote("own", { url: "http://crm-api.mcp.svc/mcp" }),
        user("sales", tools("own", ["get_a"])),
      ],
    };
    expect(together("platform", base, backend("new"), { a }).changes).toMatchObject([
      { affects: ["Agent/team/sales"] },
    ]);
  });

  test("the team sees the platform's patches", ({ skip }) => {
    skip(needs("kustomize"));
    const patch = JSON.stringify([
      { op: "remove", path: "/spec/declarative/tools/0/mcpServer/requireApproval" },
    ]);
    const platform = {
      ...PLATFORM,
      "a.yaml": tenant("a", URL, { patches: [{ target: { kind: "Agent" }, patch }] }),
    };
    const gated = (names) => ({
      "agents/sales.yaml": user("sales", shared("crm", names, { requireApproval: names })),
    });
    const sides = [gated(["get_contact"]), gated(["get_contact", "delete_contact"])];
    expect(rows(together("a", ...sides, { platform }))).toEqual(
      rows(together("a", TEAM, WIDER, { platform: PLATFORM })),
    );
  });

  test("a platform that Flux deploys leaves a team's plain manifests deployed", () => {
    const platform = {
      "apps/all.yaml": Object.values(PLATFORM).flat(),
      "clusters/prod/apps.yaml": tenant("apps", "https://github.com/acme/platform", { path: "./apps" }),
    };
    const result = together("a", TEAM, WIDER, { platform });
    expect([newRules(result).includes("not-deployed"), result.changes[0].environments]).toEqual([
      false,
      ["default"],
    ]);
  });
});

describe("environments", () => {
  const platform = {
    "dev/all.yaml": [server("crm"), server("beta"), ...basics("team")],
    "prod/all.yaml": [server("crm"), ...basics("team")],
  };

  test("one joins them all", () => {
    const { findings } = together(
      "a",
      TEAM,
      { "agents/sales.yaml": user("sales", shared("beta")) },
      { platform },
    );
    expect(findings.filter(({ severity }) => severity === "error")).toMatchObject([
      { environments: ["prod"] },
    ]);
  });

  test("those of one name join", () => {
    const base = { "dev/sales.yaml": user("sales"), "prod/sales.yaml": user("sales") };
    expect(
      together("a", base, { "dev/sales.yaml": user("sales", shared("beta")) }, { platform }).verdict,
    ).toBe("pass");
    expect(
      together("a", base, { "prod/sales.yaml": user("sales", shared("beta")) }, { platform }).verdict,
    ).toBe("fail");
  });

  test("the approvers of a team's environment stay when the platform calls it otherwise", () => {
    const settings = {
      environments: { live: { paths: ["agents/**"], approvals: { high: { from: ["@acme/sre"] } } } },
    };
    const others = {
      platform: {
        ...PLATFORM,
        "clusters/eu/a.yaml": tenant("a", URL),
        "clusters/us/a.yaml": tenant("a", URL),
      },
    };
    expect(
      together("a", { ...TEAM, [SETTINGS]: settings }, WIDER, others).approvals.map(({ from }) => from),
    ).toContainEqual(["@acme/sre"]);
  });
});

describe("other repositories' faults and settings", () => {
  test("a platform's pull request is shown whom it breaks, with no suggestion there", () => {
    const result = together("platform", PLATFORM, { "crm.yaml": server("crm2") }, { a: TEAM });
    const errors = result.findings.filter(({ severity }) => severity === "error");
    expect(errors).toMatchObject([
      { location: { repository: "acme/a", path: "agents/sales.yaml" }, suggestion: undefined },
    ]);
    expect(renderSarif(result)).toContain('"acme/a/agents/sales.yaml"');
  });

  test("so is one that shuts a team's namespace out, though another team has a namesake of its server", () => {
    const closed = { "crm.yaml": server("crm", { allowedNamespaces: undefined }) };
    const a = { ...TEAM, "agents/crm.yaml": server("crm") };
    for (const others of [{ a: TEAM }, { a }])
      expect(newRules(together("platform", PLATFORM, closed, others))).toContain("reference-denied");
  });

  test("nobody's `ignore` hides a team's agent", () => {
    const ignoring = { [SETTINGS]: { ignore: ["**/agents/**", "agents/**"], external: ["*"] } };
    const base = { ...PLATFORM, [SETTINGS]: { ignore: ["**/agents/**"] } };
    expect(together("platform", base, { "crm.yaml": "" }, { a: { ...TEAM, ...ignoring } }).verdict).toBe(
      "fail",
    );
  });

  const broken = {
    ...TEAM,
    "agents/odd.yaml": user("odd", shared("crm", ["a"], { requireApproval: ["b"] })),
    "bad.yaml": "apiVersion: kagent.dev/v1alpha2\nkind: [",
  };

  test("what is already wrong there is not listed", () => {
    const result = together(
      "platform",
      PLATFORM,
      { "crm.yaml": server("crm", { description: "New" }) },
      { a: broken },
    );
    expect([result.verdict, result.findings.filter(({ location }) => location.repository)]).toEqual([
      "pass",
      [],
    ]);
    const linted = lint({ tree: tree(PLATFORM), linked: linksTo({ a: broken }), now: NOW });
    expect(linted.findings.filter(({ location }) => location.repository)).toEqual([]);
  });

  test("nor does it block deploying or moving that repository", () => {
    const base = { ...PLATFORM, "more.yaml": basics("sales") };
    const [here, there] = [{}, { targetNamespace: "sales" }].map((spec) => ({
      "a.yaml": tenant("a", URL, spec),
    }));
    expect(together("platform", base, here, { a: broken }).verdict).not.toBe("fail");
    expect(together("platform", { ...base, ...here }, there, { a: broken }).verdict).not.toBe("fail");
  });

  test("a linked repository's settings describe kagent's installation", () => {
    const platform = (enabled) => ({
      [SETTINGS]: { kagent: { version: "0.10.0", valuesFiles: ["values.yaml"] } },
      "values.yaml": { "k8s-agent": { enabled } },
    });
    const caller = {
      "ops.yaml": agent("kagent/ops", {
        modelConfig: "default-model-config",
        tools: [subAgent("k8s-agent")],
      }),
    };
    const rules = (enabled) =>
      newRules(together("a", {}, caller, { platform: platform(enabled) })).filter((rule) =>
        rule.startsWith("reference"),
      );
    expect([rules(true), rules(false)]).toEqual([[], [expect.any(String)]]);
  });

  test("a namesake of the platform's server is held, even if it is a copy", () => {
    const result = together("a", TEAM, { "crm.yaml": server("crm") }, { platform: PLATFORM });
    expect(result.verdict).toBe("needs-approval");
    expect(result.findings.map(({ message }) => message).join()).toContain("`acme/platform:crm.yaml`");
  });
});

describe("a list of agents", () => {
  const list = (hidden?) =>
    listAgents({ tree: tree(PLATFORM), linked: linksTo({ a: TEAM }, hidden), now: NOW }).agents;

  test("places those of a linked repository there, and leaves out a private one's", () => {
    expect(list()).toMatchObject([{ location: { repository: "acme/a", path: "agents/sales.yaml" } }]);
    expect(list(["a"])).toEqual([]);
  });
});

describe("a repository that cannot be read", () => {
  test("holds the review, and is named", () => {
    const result = together(
      "platform",
      PLATFORM,
      { "crm.yaml": server("crm", { description: "New" }) },
      { a: null },
    );
    expect(result.verdict).toBe("needs-approval");
    expect(result.changes).toContainEqual(expect.objectContaining({ kind: "not-analysed", item: "acme/a" }));
  });

  test("holds an edit of what stands behind a server, and no unrelated one", () => {
    const backend = (name, port) => ({
      [`${name}-service.yaml`]: service(`mcp/${name}`, { ports: [{ port }] }),
    });
    const verdict = (name) =>
      together(
        "platform",
        { ...PLATFORM, ...backend(name, 80) },
        { ...backend(name, 81), "README.md": "Hello" },
        { a: null },
      ).verdict;
    expect([verdict("crm"), verdict("shop")]).toEqual(["needs-approval", "pass"]);
  });

  test("includes one that is past a limit", () => {
    const entries = Array.from({ length: 20 }, (_, index) => [
      `${index}.yaml`,
      { path: `${index}.yaml`, id: `${index}`, size: 15 * 2 ** 20, type: "file" },
    ]);
    const linked = [{ name: "acme/big", tree: { entries: new Map(entries), read: () => [] } }];
    const { findings } = review({ base: tree(TEAM), head: tree(WIDER), linked, now: NOW });
    expect(findings.map(({ message }) => message).join()).toMatch(/acme\/big.*manifest total/);
  });
});

test("an edit of a server is rated as if its users were in the same repository", () => {
  const edit = { "crm.yaml": server("crm", { url: "https://crm.example.net/mcp" }) };
  const ratings = ({ changes }) =>
    changes.map(({ kind, risk, rules, affects }) => [kind, risk, rules, affects]);
  const whole = diff({ ...PLATFORM, ...TEAM }, { ...PLATFORM, ...TEAM, ...edit });
  expect(ratings(together("platform", PLATFORM, edit, { a: TEAM }))).toEqual(ratings(whole));
});

describe("fingerprints", () => {
  const own = {
    "basics.yaml": [...basics("team"), remote("wiki")],
    "sales.yaml": user("sales", shared("crm")),
  };
  const edit = { "sales.yaml": user("sales", shared("crm"), tools("wiki", ["delete_page"])) };

  test("stay when links are turned on", () => {
    const platform = { "dev/crm.yaml": server("crm"), "prod/crm.yaml": server("crm") };
    const linked = together("a", own, edit, { platform });
    expect(linked.changes[0].environments).toEqual(["dev", "prod"]);
    expect(linked.digest).toBe(diff(own, { ...own, ...edit }).digest);
  });

  test("stay when one more team uses the server, or already calls its new host", () => {
    const url = "https://crm.example.net/mcp";
    const b = { "b.yaml": [remote("b/own", { url }), user("b/bot", shared("crm"), tools("own", ["get_a"]))] };
    const [one, two] = [{ a: TEAM }, { a: TEAM, b }].map((others) =>
      together("platform", PLATFORM, { "crm.yaml": server("crm", { url }) }, others),
    );
    expect(two.changes[0].affects).toHaveLength(2);
    expect(fingerprints(two)).toEqual(fingerprints(one));
  });
});
