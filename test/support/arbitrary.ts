import fc from "fast-check";
import {
  agent,
  byo,
  configMap,
  fromSecret,
  hosted,
  model,
  remote,
  secret,
  subAgent,
  tools,
} from "./manifests.js";

const SEED = 20261201;
export const TOOL_NAMES = ["get_a", "list_b", "set_c", "delete_d", "shell"];
export const SERVERS = ["crm", "web"];
const AGENTS = ["one", "two", "three"];

const entry = (server) =>
  fc
    .record({
      names: fc.subarray(TOOL_NAMES),
      gates: fc.subarray(TOOL_NAMES),
      forwards: fc.subarray(["Authorization", "X-User-Id"]),
      fixed: fc.boolean(),
    })
    .map(({ names, gates, forwards, fixed }) =>
      tools(
        server,
        names,
        { requireApproval: gates.filter((gate) => names.includes(gate)), allowedHeaders: forwards },
        fixed ? { headersFrom: [fromSecret("X-Key", "llm-key")] } : {},
      ),
    );

const EXTRAS = [
  {},
  { memory: { modelConfig: "llm", ttlDays: 3 }, stream: true },
  {
    deployment: {
      replicas: 2,
      env: [{ name: "MODE", value: "fast" }],
      serviceAccountName: "ops",
      volumes: [{ name: "v", secret: { secretName: "llm-key" } }],
    },
  },
  {
    systemMessage: '{{include "r/a"}}',
    promptTemplate: { dataSources: [{ kind: "ConfigMap", name: "rules", alias: "r" }] },
    shareTools: true,
  },
];

/** Agents delegate only to later ones, so there is no loop. */
const anAgent = (index) =>
  fc
    .record({
      entries: fc.subarray(SERVERS).chain((servers) => fc.tuple(...servers.map(entry))),
      delegates: fc.subarray(AGENTS.slice(index + 1)),
      extra: fc.constantFrom(...EXTRAS),
    })
    .map(({ entries, delegates, extra }) =>
      agent(
        AGENTS[index],
        { tools: [...entries, ...delegates.map((name) => subAgent(name))], ...extra },
        { description: "An agent" },
      ),
    );

const SHARED = [
  model("llm", { provider: "OpenAI", defaultHeaders: { "X-Team": "a" } }),
  secret("llm-key"),
  configMap("rules", { a: "Never guess." }),
  remote("crm", { timeout: "5s" }),
  remote("web", {
    url: "https://web.example.net/mcp",
    allowedNamespaces: { from: "Selector", selector: { matchLabels: { a: "b" } } },
  }),
  hosted("docs", {
    cmd: "npx",
    args: ["-y", "docs-mcp@1.0.0"],
    env: { MODE: "fast" },
    secretRefs: [{ name: "llm-key" }],
  }),
  byo("bot", { cmd: "serve", args: ["--fast"] }),
];

/** Three agents and all that they refer to. */
export const objects = fc
  .tuple(anAgent(0), anAgent(1), anAgent(2))
  .map((agents) => JSON.parse(JSON.stringify([...agents, ...SHARED])));

export function leafPaths(value, path = []) {
  return typeof value === "object" && value !== null
    ? Object.entries(value).flatMap(([key, item]) => leafPaths(item, [...path, key]))
    : [path];
}

export function withValue(root, path, change) {
  const copy = structuredClone(root);
  const parent = path.slice(0, -1).reduce((value, key) => value[key], copy);
  parent[path.at(-1)] = change(parent[path.at(-1)]);
  return copy;
}

/** A quick, seeded run. `FUZZ=100` makes it a hundred times as long, and `FUZZ_SEED` picks other cases. */
export function fuzzRuns(numRuns) {
  const { FUZZ = "1", FUZZ_SEED = SEED } = process.env;
  return { seed: Number(FUZZ_SEED), numRuns: Math.ceil(numRuns * Number(FUZZ)) };
}

/** Text made of these pieces. */
export const textOf = (pieces, maxLength = 12) =>
  fc.array(fc.constantFrom(...pieces), { maxLength, size: "max" }).map((chosen) => chosen.join(""));
