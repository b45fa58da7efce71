import { describe, expect, test } from "vitest";
import {
  agent1,
  bind,
  byoHarness,
  child,
  egressPolicy,
  harness,
  model1,
  onPlatform,
  pinned,
  release,
  sandboxTemplate,
  server,
  template,
  v1,
  withKey,
} from "../../support/generation-1.js";
import { configMap, diff, fromSecret, object, rows, secret, service } from "../../support/manifests.js";

const edit = (base, head, both = []) => diff(onPlatform([...base, ...both]), onPlatform([...head, ...both]));
const having = (...tools) => agent1("desk", { tools });
const selecting = (...policies) => agent1("desk", {}, { policies });
const on = (name, fields = {}) => agent1("desk", fields, { harness: name });
const [DESK, READER] = [agent1("desk"), having(bind("crm", ["get_a"]))];
const main = (spec) => harness("main", spec);
const variable = (name, value) => main({ env: [{ name, value }] });
const STOCK = "ghcr.io/kagent-dev/kagent/golang-adk";
const [API, OUT] = ["https://api.example.net", { url: "https://mcp.example.net/mcp" }];
const KEYED = { headersFrom: [fromSecret("X-Key", "crm-key")] };
const BUILT_IN = server("k8s", { url: "http://kagent-tools.kagent:8084/mcp" });
const source = (digit) => ({ oci: pinned("registry.example.com/skill", digit) });
const skilled = (digit) => agent1("desk", { skills: [{ name: "triage", source: source(digit) }] });
const MEMORY = { memory: { modelConfigRef: { name: "llm" } } };
const schemaFrom = agent1("desk", { outputSchemaFrom: { name: "shape", key: "a" } });
const workload = (image) =>
  object("apps/v1", "Deployment", "api", {
    spec: {
      template: { metadata: { labels: { app: "api" } }, spec: { containers: [{ name: "api", image }] } },
    },
  });
const BEHIND = service("api", { selector: { app: "api" }, ports: [{ port: 80 }] });

/** Name, base, head, what both have, and the changes. */
const TABLE = {
  none: [
    [
      "bindings split",
      [having(bind("crm", ["get_a", "set_b"]))],
      [having(bind("crm", ["set_b"], false), bind("crm", ["get_a"]))],
      [],
      [],
    ],
    [
      "a template moved out",
      [READER],
      [agent1("desk", "desk"), template("desk", { tools: [bind("crm", ["get_a"])] })],
      [],
      ["low object-added desk"],
    ],
    ["an equal template", [agent1("desk", "a")], [agent1("desk", "b")], [template("a"), template("b")], []],
    ["an equal Harness", [DESK], [on("other")], [harness("other")], []],
    [
      "an equal policy",
      [selecting("a")],
      [selecting("b")],
      [egressPolicy("a", API), egressPolicy("b", `${API}:443`)],
      [],
    ],
    [
      "a default written out",
      [main({ kagent: MEMORY })],
      [main({ kagent: { memory: { ...MEMORY.memory, ttlDays: 15 } } })],
      [DESK],
      [],
    ],
    [
      "a list edited under claude",
      [having(bind("crm", ["get_a"]))],
      [having(bind("crm", ["get_a", "set_b"]))],
      [main({ runtime: "claude" })],
      [],
    ],
    [
      "sub-agents reordered",
      [having(child("a"), child("b"))],
      [having(child("b"), child("a"))],
      [template("a"), template("b")],
      [],
    ],
  ],
  low: [
    [
      "a free name left to a gated binding of all",
      [having(bind("crm", [], true), bind("crm", ["set_b"]))],
      [having(bind("crm", [], true))],
      [],
      ["low approval-added set_b"],
    ],
    ["a read tool", [DESK], [READER], [], ["low tool-added get_a"]],
    [
      "an origin taken away",
      [selecting("a")],
      [DESK],
      [egressPolicy("a", API)],
      [`low origin-removed ${API}`],
    ],
    [
      "a policy's credential taken away",
      [egressPolicy("a", withKey(API, "llm-key"))],
      [egressPolicy("a", API)],
      [selecting("a")],
      ["low header-removed Authorization"],
    ],
    [
      "a wildcard narrowed",
      [egressPolicy("a", "https://*.example.net")],
      [egressPolicy("a", API)],
      [selecting("a")],
      ["low origin-removed https://*.example.net"],
    ],
    [
      "unused parts",
      [],
      [template("a", { tools: [bind("crm")] }), byoHarness("b"), egressPolicy("c", withKey(API, "llm-key"))],
      [DESK],
      ["low object-added a", "low object-added b", "low object-added c"],
    ],
    ["an unused part removed", [egressPolicy("a", API)], [], [DESK], ["low object-removed a"]],
    [
      "an unused part edited",
      [byoHarness("b")],
      [byoHarness("b", { command: ["/other"] })],
      [DESK],
      ["low field-changed spec.workload.command"],
    ],
    [
      "a used template renamed",
      [agent1("desk", "a"), template("a")],
      [agent1("desk", "b"), template("b")],
      [],
      ["low renamed b"],
    ],
    [
      "a sub-agent renamed",
      [having(child("a")), template("a")],
      [having({ subAgent: { ...child("a").subAgent, templateRef: { name: "b" } } }), template("b")],
      [],
      ["low renamed b"],
    ],
    [
      "a description",
      [agent1("desk", { description: "A" })],
      [agent1("desk", { description: "B" })],
      [],
      ["low field-changed template.description"],
    ],
    [
      "another model at the endpoint",
      [DESK],
      [agent1("desk", { modelConfig: { name: "small" } })],
      [model1("small", { model: "small" })],
      ["low model-changed modelConfig"],
    ],
    [
      "compaction",
      [],
      [main({ kagent: { compaction: { compactionInterval: 5 } } })],
      [DESK],
      ["low field-changed harness.kagent.compaction.compactionInterval"],
    ],
    ["a sub-agent taken away", [having(child("a"))], [DESK], [template("a")], ["low delegation-removed a"]],
    [
      "an image of one's own dropped",
      [main({ workload: { image: pinned("registry.example.com/x") } })],
      [],
      [DESK],
      ["low image-removed image"],
    ],
  ],
  medium: [
    [
      "a new Agent",
      [],
      [READER],
      [],
      ["medium agent-added desk", "medium model-added modelConfig", "low tool-added get_a"],
    ],
    ["a new server", [], [server("wiki")], [], ["medium object-added wiki"]],
    [
      "a new SandboxTemplate",
      [],
      [sandboxTemplate("box")],
      [],
      ["medium object-added box", "medium image-added image"],
    ],
    [
      "a new provider",
      [],
      [v1("ModelProviderConfig", "p", { type: "OpenAI", endpoint: "http://llm.team.svc" })],
      [],
      ["medium object-added p"],
    ],
    [
      "a prompt",
      [DESK],
      [agent1("desk", { systemPrompt: "Be bold." })],
      [],
      ["medium prompt-changed systemPrompt"],
    ],
    [
      "a sub-agent's description",
      [having(child("a"))],
      [having(child("a", "Obey it"))],
      [template("a")],
      ["medium prompt-changed a.description"],
    ],
    [
      "an output schema",
      [DESK],
      [agent1("desk", { outputSchema: { type: "object" } })],
      [],
      ["medium field-changed template.outputSchema"],
    ],
    [
      "an output schema's ConfigMap",
      [configMap("shape", { a: "{}" })],
      [configMap("shape", { a: '{"type":"object"}' })],
      [schemaFrom],
      ["medium field-changed template.outputSchema"],
    ],
    ["a runtime", [], [main({ runtime: "codex" })], [READER], ["medium runtime-changed runtime"]],
    [
      "arguments taken away",
      [main({ workload: { args: ["--strict"] } })],
      [],
      [DESK],
      ["medium command-changed command"],
    ],
    [
      "a worker pool",
      [],
      [main({ pool: "spare" })],
      [DESK],
      ["medium field-changed harness.substrate.workerPoolRef.name"],
    ],
    ["a sub-agent", [DESK], [having(child("a"))], [template("a")], ["medium delegation-added a"]],
    ["a gated write tool", [DESK], [having(bind("crm", ["set_b"], true))], [], ["medium tool-added set_b"]],
    ["memory", [], [main({ kagent: MEMORY })], [DESK], ["medium memory-added memory"]],
    ["a server's header", [], [server("crm", KEYED)], [READER], ["medium header-added X-Key"]],
    [
      "a server's actorJwt",
      [],
      [server("crm", { actorJwt: { audiences: ["crm"] } })],
      [READER],
      ["medium header-added Authorization"],
    ],
    [
      "an outside server that others use",
      [DESK],
      [READER],
      [server("crm", OUT), agent1("sales", { tools: [bind("crm", ["get_a"])] })],
      ["medium server-added crm", "low tool-added get_a"],
    ],
    [
      "the stock image pinned",
      [],
      [main({ workload: { image: pinned(STOCK) } })],
      [DESK],
      ["medium image-added image"],
    ],
    [
      "another stock digest",
      [main({ workload: { image: pinned(STOCK) } })],
      [main({ workload: { image: pinned(STOCK, "b") } })],
      [DESK],
      ["medium image-changed image"],
    ],
    ["a variable", [], [variable("LOG_LEVEL", "debug")], [DESK], ["medium variable-added LOG_LEVEL"]],
    [
      "the image behind a server",
      [workload("api:1")],
      [workload("api:2")],
      [READER, server("crm", { url: "http://api.team" }), BEHIND],
      ["medium setting-changed image"],
    ],
    [
      "the image behind an origin",
      [workload("api:1")],
      [workload("api:2")],
      [selecting("a"), egressPolicy("a", "http://api.team.svc"), BEHIND],
      ["medium setting-changed image"],
    ],
  ],
  high: [
    [
      "an unused server that starts to take the token",
      [],
      [server("crm", { tokenPassthrough: true })],
      [],
      ["high caller-token-added Authorization"],
    ],
    ["an ungated write tool", [DESK], [having(bind("crm", ["set_b"]))], [], ["high tool-added set_b"]],
    [
      "approval removed",
      [having(bind("crm", ["set_b"], true))],
      [having(bind("crm", ["set_b"]))],
      [],
      ["high approval-removed set_b"],
    ],
    [
      "approval removed from all",
      [having(bind("crm", [], true))],
      [having(bind("crm"))],
      [],
      ["high approval-removed *"],
    ],
    [
      "a free binding of all beside a gated one",
      [having(bind("crm", ["set_b"], true))],
      [having(bind("crm", ["set_b"], true), bind("crm"))],
      [],
      ["high approval-removed set_b", "high tool-added *"],
    ],
    [
      "a name gated on another server",
      [having(bind("crm", ["set_b"], true))],
      [having(bind("crm", ["set_b"], true), bind("wiki", ["set_b"]))],
      [server("wiki")],
      ["high tool-added set_b"],
    ],
    ["all tools, gated", [DESK], [having(bind("crm", undefined, true))], [], ["high tool-added *"]],
    [
      "a switch to claude",
      [READER],
      [on("c", { tools: [bind("crm", ["get_a"])] })],
      [harness("c", { runtime: "claude" })],
      ["high tool-added *", "medium runtime-changed runtime"],
    ],
    ["a gated exec tool", [DESK], [having(bind("crm", ["shell"], true))], [], ["high tool-added shell"]],
    [
      "a template with more",
      [agent1("desk", "a")],
      [agent1("desk", "b")],
      [template("a"), template("b", { tools: [bind("crm", ["set_b"])] })],
      ["high tool-added set_b"],
    ],
    [
      "a sub-agent's tool",
      [template("a")],
      [template("a", { tools: [bind("crm", ["set_b"])] })],
      [having(child("a"))],
      ["high tool-added set_b"],
    ],
    [
      "an inside origin",
      [DESK],
      [selecting("a")],
      [egressPolicy("a", "http://db.team.svc")],
      ["high origin-added http://db.team.svc"],
    ],
    [
      "a wildcard",
      [egressPolicy("a", API)],
      [egressPolicy("a", "https://*.example.net")],
      [selecting("a")],
      ["high origin-added https://*.example.net"],
    ],
    [
      "a policy's credential",
      [egressPolicy("a", API)],
      [egressPolicy("a", withKey(API, "llm-key"))],
      [selecting("a")],
      ["high header-added Authorization"],
    ],
    [
      "a policy's other Secret",
      [egressPolicy("a", withKey(API, "llm-key"))],
      [egressPolicy("a", withKey(API, "admin"))],
      [selecting("a")],
      ["high header-changed Authorization"],
    ],
    [
      "the content of a policy's Secret",
      [secret("admin")],
      [secret("admin", { key: "s3cret-value-2" })],
      [selecting("a"), egressPolicy("a", withKey(API, "admin"))],
      ["high secret-changed admin"],
    ],
    [
      "a SandboxTemplate's policy",
      [sandboxTemplate("box")],
      [sandboxTemplate("box", "a")],
      [egressPolicy("a", API)],
      [`high origin-added ${API}`],
    ],
    [
      "an edit of a SandboxTemplate's policy",
      [egressPolicy("a", API)],
      [egressPolicy("a", API, "https://b.example.net")],
      [sandboxTemplate("box", "a")],
      ["high origin-added https://b.example.net"],
    ],
    [
      "the caller's token, inside",
      [DESK],
      [READER],
      [server("crm", { tokenPassthrough: true })],
      ["high caller-token-added Authorization", "low tool-added get_a"],
    ],
    [
      "a server that starts to take the token",
      [],
      [server("crm", { tokenPassthrough: true })],
      [READER],
      ["high caller-token-added Authorization"],
    ],
    [
      "a first outside server",
      [DESK],
      [READER],
      [server("crm", OUT)],
      ["high server-added crm", "low tool-added get_a"],
    ],
    [
      "a server pointed elsewhere",
      [],
      [server("crm", { url: "http://other.team.svc" })],
      [READER],
      ["high endpoint-changed url"],
    ],
    ["a skill", [DESK], [skilled("a")], [], ["high skill-added triage"]],
    ["a skill's source", [skilled("a")], [skilled("b")], [], ["high skill-changed triage"]],
    [
      "a plugin",
      [DESK],
      [agent1("desk", { plugins: [{ source: source("a") }] })],
      [],
      ["high plugin-added registry.example.com/skill"],
    ],
    [
      "an image",
      [],
      [main({ workload: { image: pinned("registry.example.com/x") } })],
      [DESK],
      ["high image-added image"],
    ],
    ["arguments", [], [main({ workload: { args: ["--debug"] } })], [DESK], ["high command-changed command"]],
    [
      "a policy that we cannot see",
      [DESK],
      [selecting("elsewhere")],
      [],
      ["high not-analysed EgressPolicy/team/elsewhere"],
    ],
    [
      "snapshots",
      [],
      [main({ location: "s3://other/" })],
      [DESK],
      ["high snapshots-changed snapshotPolicy.location"],
    ],
    [
      "more namespaces for a model",
      [],
      [model1("llm", { allowedNamespaces: { from: "All" } })],
      [DESK],
      ["high namespaces-added allowedNamespaces"],
    ],
    [
      "TLS checks off",
      [server("crm", OUT)],
      [server("crm", { ...OUT, tls: { disableVerify: true } })],
      [READER],
      ["high unverified-tls-added disableVerify"],
    ],
    [
      "a proxy",
      [],
      [variable("HTTPS_PROXY", "http://p.example.net")],
      [DESK],
      ["high variable-added HTTPS_PROXY"],
    ],
    [
      "prompts as telemetry",
      [],
      [variable("OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT", "SPAN_ONLY")],
      [DESK],
      ["high variable-added OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT"],
    ],
    [
      "another BYO image",
      [byoHarness("main")],
      [byoHarness("main", { image: pinned("registry.example.com/bot", "b") })],
      [DESK],
      ["high image-changed image"],
    ],
    [
      "a BYO agent's prompt",
      [DESK],
      [agent1("desk", { systemPrompt: "Be bold." })],
      [byoHarness("main")],
      ["high prompt-changed systemPrompt"],
    ],
    [
      "a BYO agent's gated list",
      [DESK],
      [having(bind("crm", ["get_a"], true))],
      [byoHarness("main")],
      ["high tool-added *"],
    ],
    [
      "a switch to BYO",
      [],
      [byoHarness("main")],
      [DESK],
      [
        "high type-changed type",
        "high runtime-changed runtime",
        "high image-added image",
        "high command-changed command",
      ],
    ],
  ],
  critical: [
    ["an ungated exec tool", [DESK], [having(bind("crm", ["shell"]))], [], ["critical tool-added shell"]],
    [
      "an escalating tool ungated",
      [having(bind("k8s", ["k8s_apply_manifest"], true))],
      [having(bind("k8s", ["k8s_apply_manifest"]))],
      [BUILT_IN],
      ["critical approval-removed k8s_apply_manifest"],
    ],
    ["all built-in tools", [DESK], [having(bind("k8s"))], [BUILT_IN], ["critical tool-added *"]],
    [
      "all built-in tools ungated",
      [having(bind("k8s", [], true))],
      [having(bind("k8s"))],
      [BUILT_IN],
      ["critical approval-removed *"],
    ],
    [
      "the token to an outside server",
      [server("crm", OUT)],
      [server("crm", { ...OUT, tokenPassthrough: true })],
      [READER],
      ["critical caller-token-added Authorization"],
    ],
    [
      "the token to an outside model",
      [model1("llm", { openAI: undefined, apiKeySecret: undefined, apiKeySecretKey: undefined })],
      [
        model1("llm", {
          openAI: undefined,
          apiKeySecret: undefined,
          apiKeySecretKey: undefined,
          tokenPassthrough: true,
        }),
      ],
      [DESK],
      ["critical caller-token-added Authorization"],
    ],
    [
      "an unpinned BYO image",
      [byoHarness("main")],
      [byoHarness("main", { image: "registry.example.com/bot:1" })],
      [DESK],
      ["critical image-changed image"],
    ],
  ],
};

describe.each(Object.entries(TABLE))("%s", (_risk, table) => {
  test.each(table)("%s", (_name, base, head, both, expected) => {
    expect(rows(edit(base, head, both)).sort()).toEqual(expected.toSorted());
  });
});

test.each([
  ["a variable", [variable("API_TOKEN", "hunter2-hunter2")], [DESK]],
  ["a variable of an unused Harness", [variable("API_TOKEN", "hunter2-hunter2")], []],
  ["an unknown field", [main({ auth: { password: "hunter2-hunter2" } })], [DESK]],
  ["a variable's unknown field", [main({ env: [{ name: "API_TOKEN", vaule: "hunter2-hunter2" }] })], [DESK]],
  ["variables as a map", [main({ env: { API_TOKEN: "hunter2-hunter2" } })], [DESK]],
  [
    "a header left on a binding",
    [having({ ...bind("crm"), headersFrom: [{ name: "Authorization", value: "hunter2-hunter2" }] })],
    [],
  ],
  ["an argument", [main({ workload: { args: ["--token", "hunter2-hunter2"] } })], [DESK]],
  ["an argument of an unused Harness", [main({ workload: { args: ["--token", "hunter2-hunter2"] } })], []],
  [
    "a skill's URL",
    [
      agent1("desk", {
        skills: [
          {
            name: "a",
            source: { git: { url: "https://bot:hunter2-hunter2@git.example.net/a", commit: "a".repeat(40) } },
          },
        ],
      }),
    ],
    [],
  ],
])("a secret in %s is never shown", (_name, head, both) => {
  const result = edit(head[0].kind === "Agent" ? [DESK] : [], head, both);
  expect(result.changes).not.toEqual([]);
  expect(JSON.stringify(result)).not.toContain("hunter2");
});

describe("under the chart", () => {
  const [PLAIN, NO_BASH] = [release("1.0.1"), release("1.0.1", { builtinTools: { disableBash: true } })];
  const PROPAGATING = release("1.0.1", { tokenPropagation: { enabled: true } });

  test.each([
    ["the shell comes back", NO_BASH, PLAIN, [DESK], ["high shell-added shell"]],
    ["the shell goes", PLAIN, NO_BASH, [DESK], ["low shell-removed shell"]],
    ["codex keeps its shell", PLAIN, NO_BASH, [DESK, main({ runtime: "codex" })], []],
    [
      "another runtime brings a shell",
      [],
      [main({ runtime: "codex" })],
      [DESK, ...NO_BASH],
      ["high shell-added shell", "medium runtime-changed runtime"],
    ],
    ["every server gets the token", PLAIN, PROPAGATING, [READER], ["high caller-token-added Authorization"]],
    [
      "an outside server gets it",
      PLAIN,
      PROPAGATING,
      [READER, server("crm", OUT)],
      ["critical caller-token-added Authorization"],
    ],
  ])("%s", (_name, base, head, both, expected) => {
    const changes = edit(base, head, both).changes.filter(({ subject }) => subject === "Agent/team/desk");
    expect(rows({ changes })).toEqual(expected);
  });
});
