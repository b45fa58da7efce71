import { serialize } from "node:v8";
import { stringify } from "yaml";
import { newCache } from "../../src/review/cache.js";
import { lint } from "../../src/review/lint.js";
import { review } from "../../src/review/review.js";
import { memoryTree } from "../../src/tree/memory-tree.js";

// Builders, so that a test reads as base, edit and expected review.

export const NOW = new Date("2026-12-01T00:00:00Z");
export const SETTINGS = ".github/kagent-review.yml";
const DIGEST = `sha256:${"a".repeat(64)}`;

/** `id` is a name in namespace `team`, or `namespace/name`. */
export function object(apiVersion, kind, id, { metadata, ...rest } = {}) {
  const [name, namespace = "team"] = id.split("/").reverse();
  return { apiVersion, kind, metadata: { name, ...(namespace && { namespace }), ...metadata }, ...rest };
}

const kagent = (kind, id, spec) => object("kagent.dev/v1alpha2", kind, id, { spec });

export const agent = (id, declarative = {}, spec = {}) =>
  kagent("Agent", id, {
    type: "Declarative",
    declarative: { runtime: "go", modelConfig: "llm", systemMessage: "Be brief.", ...declarative },
    ...spec,
  });
export const byo = (id, deployment = {}) =>
  kagent("Agent", id, {
    type: "BYO",
    byo: { deployment: { image: `registry.example.com/bot@${DIGEST}`, ...deployment } },
  });
export const remote = (id, spec = {}) =>
  kagent("RemoteMCPServer", id, {
    description: "A server",
    url: `http://${id.split("/").at(-1)}.team.svc/mcp`,
    ...spec,
  });
export const hosted = (id, deployment = {}, spec = {}) =>
  object("kagent.dev/v1alpha1", "MCPServer", id, {
    spec: {
      transportType: "stdio",
      deployment: { image: `registry.example.com/mcp@${DIGEST}`, ...deployment },
      ...spec,
    },
  });
export const model = (id, spec = {}) =>
  kagent("ModelConfig", id, {
    model: "large",
    apiKeySecret: "llm-key",
    apiKeySecretKey: "key",
    openAI: { baseUrl: "http://llm.team.svc/v1" },
    ...spec,
  });
export const secret = (id, stringData = { key: "s3cret-value-1" }) =>
  object("v1", "Secret", id, { stringData });
export const configMap = (id, data) => object("v1", "ConfigMap", id, { data });
export const service = (id, spec, annotations?) =>
  object("v1", "Service", id, { spec, metadata: { annotations } });
export const namespace = (name, labels = {}) =>
  object("v1", "Namespace", `/${name}`, { metadata: { labels } });

export const tools = (name, toolNames?, server = {}, entry = {}) => ({
  type: "McpServer",
  mcpServer: { name, kind: "RemoteMCPServer", toolNames, ...server },
  ...entry,
});
export const subAgent = (name, reference = {}, entry = {}) => ({
  type: "Agent",
  agent: { name, ...reference },
  ...entry,
});
export const fromSecret = (name, secretName, key = "key") => ({
  name,
  valueFrom: { type: "Secret", name: secretName, key },
});

/** What most agents need: a model with its key, and a server. */
export const PLATFORM = [model("llm"), secret("llm-key"), remote("crm")];

const written = new Map();

/** Writing YAML takes longer than reviewing it, and most objects are written many times. */
function documentOf(object) {
  const key = serialize(object).toString("latin1");
  if (!written.has(key)) written.set(key, stringify(object, { aliasDuplicateObjects: false }));
  return written.get(key);
}

export const yaml = (objects) => [objects].flat().map(documentOf).join("---\n");

/** A list of objects becomes one file beside the platform. Files by path are taken as they are. */
export function tree(content, extra = {}) {
  const files = Array.isArray(content)
    ? { "agents.yaml": content, "platform.yaml": platformFor(content) }
    : content;
  const text = (file) => (typeof file === "string" || file instanceof Uint8Array ? file : yaml(file));
  return memoryTree(
    Object.fromEntries(Object.entries({ ...files, ...extra }).map(([path, file]) => [path, text(file)])),
  );
}

function platformFor(objects) {
  const id = ({ kind, metadata }) => [kind, metadata.namespace, metadata.name].join();
  return PLATFORM.filter((each) => !objects.some((own) => id(own) === id(each)));
}

// Many tests share a base. What a parser, kustomize or helm made of the very same input is all that they take from each other.
const { parsed, rendered } = newCache();

export const diff = (base, head, extra?) =>
  review({
    base: tree(base, extra),
    head: tree(head, extra),
    now: NOW,
    cache: { ...newCache(), parsed, rendered },
  });
export const findings = (content, extra?) => lint({ tree: tree(content, extra), now: NOW }).findings;

/** "risk kind item" for each change. */
export const rows = ({ changes }) => changes.map(({ risk, kind, item }) => `${risk} ${kind} ${item}`);
export const newRules = (result) =>
  result.findings.filter(({ state }) => state === "new").map(({ rule }) => rule);
