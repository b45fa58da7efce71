import { expect, test } from "vitest";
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
  server,
  template,
} from "../../support/generation-1.js";
import {
  agent,
  byo,
  configMap,
  diff,
  fromSecret,
  hosted,
  model,
  PLATFORM,
  remote,
  rows,
  service,
  subAgent,
  tools,
} from "../../support/manifests.js";

const migrate = (base, head, both = []) => diff([...base, ...both], onPlatform([...head, ...both]));
/** Leaves out what every migration has: the new Harness, its snapshots, and objects that change their `apiVersion`. */
const news = (result) =>
  rows(result)
    .filter((row) => !/^low (object-added|snapshots-added|field-changed apiVersion)/.test(row))
    .sort();
const old = (...entries) => agent("desk", { tools: entries });
const now = (...entries) => agent1("desk", { tools: entries });
const [OLD, NEW, SHELL] = [old(), now(), "high shell-added shell"];
const gated = (name, ...names) => tools(name, names, { requireApproval: names });
const UNPRIVILEGED = "low privilege-removed privileged";
const KEYED = { headersFrom: [fromSecret("X-Key", "llm-key")] };
const SKILL = pinned("registry.example.com/triage");
const OUT = { url: "https://mcp.example.net/mcp" };
const API = service("api", { selector: { app: "api" }, ports: [{ port: 8080, appProtocol: "mcp" }] });
const FRAGMENTS = configMap("rules", { a: "Never guess." });

/** Name, base, head, what both have, and the changes. */
const TABLE = [
  ["an equal agent gains only the shell", [OLD], [NEW], [], [SHELL]],
  [
    "the old agent may stay",
    [old(gated("crm", "set_b"))],
    [old(gated("crm", "set_b")), ...PLATFORM, now(bind("crm", ["set_b"], true))],
    [],
    [SHELL],
  ],
  [
    "a prompt from a ConfigMap",
    [
      agent("desk", {
        systemMessage: undefined,
        systemMessageFrom: { type: "ConfigMap", name: "rules", key: "a" },
      }),
    ],
    [agent1("desk", { systemPrompt: undefined, systemPromptFrom: { name: "rules", key: "a" } })],
    [FRAGMENTS],
    [SHELL],
  ],
  [
    "a prompt's variables",
    [
      agent("desk", {
        systemMessage: '{{.AgentName}} {{include "rules/a"}}',
        promptTemplate: { dataSources: [{ kind: "ConfigMap", name: "rules" }] },
      }),
    ],
    [
      agent1("desk", {
        systemPrompt: '{{.AgentTemplateName}} {{include "rules/a"}}',
        promptTemplate: { dataSources: [{ name: "rules" }] },
      }),
    ],
    [FRAGMENTS],
    [SHELL],
  ],
  [
    "changed prompt",
    [OLD],
    [agent1("desk", { systemPrompt: "Be bold." })],
    [],
    [SHELL, "medium prompt-changed systemPrompt"],
  ],
  [
    "an outside model and server",
    [old(tools("crm", ["get_a"])), remote("crm", { ...OUT, ...KEYED }), model("llm", { openAI: undefined })],
    [now(bind("crm", ["get_a"])), server("crm", { ...OUT, ...KEYED }), model1("llm", { openAI: undefined })],
    [],
    [SHELL],
  ],
  [
    "an MCPServer by its address",
    [old(tools("docs", ["get_a", "set_b"], { kind: "MCPServer", requireApproval: ["set_b"] }))],
    [
      now(bind("manuals", ["get_a"]), bind("manuals", ["set_b"], true)),
      server("manuals", { url: "http://docs.team.svc.cluster.local:3000/mcp" }),
    ],
    [hosted("docs")],
    [SHELL, "medium object-added manuals"],
  ],
  [
    "a Service by its address",
    [old(tools("api", ["set_b"], { kind: "Service" }))],
    [now(bind("api", ["set_b"])), server("api", { url: "http://api.team:8080/mcp" })],
    [API],
    [SHELL, "medium object-added api"],
  ],
  [
    "an MCPServer's gate lost",
    [old(tools("docs", ["set_b"], { kind: "MCPServer", requireApproval: ["set_b"] }))],
    [now(bind("docs", ["set_b"])), server("docs", { url: "http://docs.team:3000/mcp" })],
    [hosted("docs")],
    [SHELL, "medium object-added docs", "high approval-removed set_b"],
  ],
  ["a list lost", [old(tools("crm", ["get_a"]))], [now(bind("crm"))], [], [SHELL, "high tool-added *"]],
  [
    "each gate lost",
    [old(gated("crm", "set_b", "delete_c"))],
    [now(bind("crm", ["set_b", "delete_c"]))],
    [],
    [SHELL, "high approval-removed set_b", "high approval-removed delete_c"],
  ],
  [
    "a name no longer gates other servers",
    [old(gated("crm", "send"), tools("mail", ["send"])), remote("mail")],
    [now(bind("crm", ["send"], true), bind("mail", ["send"])), server("mail")],
    [],
    [SHELL, "high approval-removed send"],
  ],
  [
    "a header on a server of the agent's own",
    [old(tools("crm", ["get_a"], {}, KEYED))],
    [now(bind("crm-desk", ["get_a"])), server("crm-desk", { url: "http://crm.team.svc/mcp", ...KEYED })],
    [],
    [SHELL, "medium object-added crm-desk"],
  ],
  [
    "a header that only its holder gets",
    [old(tools("crm", ["get_a"], {}, KEYED))],
    [now(bind("crm", ["get_a"])), server("crm", KEYED)],
    [],
    [SHELL],
  ],
  [
    "a restricting header left behind",
    [old(tools("crm", ["get_a"], {}, { headersFrom: [{ name: "X-MCP-Readonly", value: "true" }] }))],
    [now(bind("crm", ["get_a"]))],
    [],
    [SHELL, "high header-removed X-MCP-Readonly"],
  ],
  [
    "an earlier namesake at another address",
    [old(tools("crm", ["set_b"])), remote("crm")],
    [now(bind("crm", ["set_b"]))],
    [server("crm", { url: "http://other.team.svc" })],
    [SHELL, "high tool-added set_b", "low tool-removed set_b", "low object-removed crm"],
  ],
  [
    "the token that it already sent",
    [old(tools("crm", ["get_a"], { allowedHeaders: ["Authorization"] }))],
    [now(bind("crm", ["get_a"])), server("crm", { tokenPassthrough: true })],
    [],
    [SHELL],
  ],
  [
    "the token that it did not send",
    [old(tools("crm", ["get_a"]))],
    [now(bind("crm", ["get_a"])), server("crm", { tokenPassthrough: true })],
    [],
    [SHELL, "high caller-token-added Authorization"],
  ],
  [
    "a model's passthrough",
    [OLD, model("llm", { apiKeySecret: undefined, apiKeySecretKey: undefined, apiKeyPassthrough: true })],
    [NEW, model1("llm", { apiKeySecret: undefined, apiKeySecretKey: undefined, tokenPassthrough: true })],
    [],
    [SHELL],
  ],
  [
    "a sub-agent",
    [old(subAgent("back")), agent("back", { tools: [tools("crm", ["set_b"], {}, KEYED)] })],
    [now(child("back")), template("back", { tools: [bind("crm", ["set_b"])] }), server("crm", KEYED)],
    [],
    [SHELL, "low agent-removed back"],
  ],
  [
    "a sub-agent's gate lost",
    [old(subAgent("back")), agent("back", { tools: [gated("crm", "set_b")] })],
    [now(child("back")), template("back", { tools: [bind("crm", ["set_b"])] })],
    [],
    [SHELL, "high approval-removed set_b", "low agent-removed back"],
  ],
  [
    "a sub-agent's prompt rewritten",
    [old(subAgent("back")), agent("back")],
    [now(child("back")), template("back", { systemPrompt: "Be bold." })],
    [],
    [SHELL, "medium prompt-changed back.systemPrompt", "low agent-removed back"],
  ],
  [
    "a skill, which gave a shell",
    [agent("desk", {}, { skills: { refs: [SKILL] } })],
    [agent1("desk", { skills: [{ name: "other-name", source: { oci: SKILL } }] })],
    [],
    [UNPRIVILEGED],
  ],
  [
    "a skill from git",
    [
      agent(
        "desk",
        {},
        {
          skills: {
            gitRefs: [{ url: "https://git.example.net/a.git", ref: "a".repeat(40), path: "triage" }],
          },
        },
      ),
    ],
    [
      agent1("desk", {
        skills: [
          {
            name: "triage",
            source: { git: { url: "https://git.example.net/a.git", commit: "a".repeat(40) }, path: "triage" },
          },
        ],
      }),
    ],
    [],
    [UNPRIVILEGED],
  ],
  [
    "allowed domains",
    [
      agent(
        "desk",
        { runtime: "python", executeCodeBlocks: true },
        { sandbox: { network: { allowedDomains: ["api.example.net"] } } },
      ),
    ],
    [agent1("desk", {}, { policies: ["a"] }), egressPolicy("a", "https://api.example.net")],
    [],
    [UNPRIVILEGED, "medium runtime-changed runtime"],
  ],
  [
    "memory",
    [agent("desk", { memory: { modelConfig: "llm" } })],
    [NEW, harness("main", { kagent: { memory: { modelConfigRef: { name: "llm" } } } })],
    [],
    [SHELL],
  ],
  [
    "Python becomes Go",
    [agent("desk", { runtime: "python" })],
    [NEW],
    [],
    [SHELL, "medium runtime-changed runtime"],
  ],
  [
    "BYO",
    [byo("desk", { cmd: "/bot" })],
    [agent1("desk", { modelConfig: undefined, systemPrompt: undefined }), byoHarness("main")],
    [],
    [],
  ],
  [
    "variables",
    [agent("desk", { deployment: { env: [{ name: "LOG_LEVEL", value: "info" }] } })],
    [NEW, harness("main", { env: [{ name: "LOG_LEVEL", value: "info" }] })],
    [],
    [SHELL],
  ],
  [
    "a pod's fields",
    [
      agent("desk", {
        deployment: {
          replicas: 2,
          serviceAccountName: "ops",
          envFrom: [{ secretRef: { name: "llm-key" } }],
          volumes: [{ name: "a", configMap: { name: "rules" } }],
          volumeMounts: [{ name: "a", mountPath: "/a" }],
        },
      }),
    ],
    [NEW],
    [FRAGMENTS],
    [
      SHELL,
      "low mount-removed rules",
      "low env-source-removed llm-key",
      "low service-account-removed serviceAccountName",
    ],
  ],
  [
    "an output schema that is new",
    [OLD],
    [agent1("desk", { outputSchema: { type: "object" } })],
    [],
    [SHELL, "medium field-changed template.outputSchema"],
  ],
];

test.each(TABLE)("%s", (_name, base, head, both, expected) => {
  expect(news(migrate(base, head, both))).toEqual(expected.toSorted());
});

test("a header that moves to the server is named for each agent that gains it", () => {
  const { changes } = migrate(
    [old(tools("crm", ["get_a"], {}, KEYED)), agent("sales", { tools: [tools("crm", ["get_a"])] })],
    [now(bind("crm", ["get_a"])), agent1("sales", { tools: [bind("crm", ["get_a"])] }), server("crm", KEYED)],
  );
  expect(changes.filter(({ kind }) => kind.startsWith("header")).map(({ summary }) => summary)).toEqual([
    expect.stringMatching(/^`sales` now sends header `X-Key`.*`llm-key`/),
  ]);
});

test("a warning that the old agent had is not new", () => {
  const { findings } = migrate(
    [old(tools("docs", ["delete_a"], { kind: "MCPServer" }))],
    [now(bind("manuals", ["delete_a"])), server("manuals", { url: "http://docs.team:3000/mcp" })],
    [hosted("docs")],
  );
  expect(findings.filter(({ rule }) => rule === "dangerous-tool-ungated").map(({ state }) => state)).toEqual([
    "existing",
  ]);
});

test("with the shell switched off and the token propagated as before, the agent gains nothing", () => {
  const env = [{ name: "KAGENT_PROPAGATE_TOKEN", value: "true" }];
  const { changes } = migrate(
    [agent("desk", { tools: [tools("crm", ["get_a"])], deployment: { env } }), ...release("0.10.0")],
    [
      now(bind("crm", ["get_a"])),
      ...release("1.0.1", { builtinTools: { disableBash: true }, tokenPropagation: { enabled: true } }),
    ],
  );
  const own = changes.filter(({ subject }) => subject === "Agent/team/desk");
  expect(own.map(({ kind }) => kind)).toContain("snapshots-added");
  expect(own.filter(({ direction }) => direction === "wider")).toEqual([]);
});
