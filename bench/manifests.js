import { stringify } from "yaml";

const NAMESPACES = 50;
const object = (kind, namespace, name, spec) =>
  stringify({ apiVersion: "kagent.dev/v1alpha2", kind, metadata: { name, namespace }, spec });
const prompt = (index) =>
  Array.from(
    { length: 16 },
    (_, line) => `Rule ${line} of agent ${index}: answer from tool results, and say when you do not know.\n`,
  ).join("");
const entry = (name, toolNames) => ({
  type: "McpServer",
  mcpServer: { kind: "RemoteMCPServer", name, toolNames },
});

/** An agent of about 2 kB with two servers. A tenth of them delegate. */
export function agentFile(index, moreTools = []) {
  const namespace = `team-${index % NAMESPACES}`;
  const delegates =
    Math.floor(index / NAMESPACES) % 10 === 1
      ? [{ type: "Agent", agent: { name: `agent-${index - NAMESPACES}` } }]
      : [];
  const tools = [
    entry("crm", ["get_contact", "list_deals", ...moreTools]),
    entry("wiki", ["search_pages"]),
    ...delegates,
  ];
  const declarative = { runtime: "go", modelConfig: "llm", systemMessage: prompt(index), tools };
  return {
    [`agents/${namespace}/agent-${index}.yaml`]: object("Agent", namespace, `agent-${index}`, {
      type: "Declarative",
      declarative,
    }),
  };
}

function platformFile(index) {
  const namespace = `team-${index}`;
  const servers = ["crm", "wiki"].map((name) =>
    object("RemoteMCPServer", namespace, name, {
      description: name,
      url: `http://${name}.${namespace}.svc/mcp`,
    }),
  );
  const model = object("ModelConfig", namespace, "llm", {
    provider: "Ollama",
    model: "large",
    ollama: { host: "ollama" },
  });
  return { [`platform/${namespace}.yaml`]: [model, ...servers].join("---\n") };
}

/** The files of a repository with so many agents, by path. */
export function repositoryFiles(agents) {
  const files = [
    ...Array.from({ length: agents }, (_, index) => agentFile(index)),
    ...Array.from({ length: Math.min(agents, NAMESPACES) }, (_, index) => platformFile(index)),
  ];
  return Object.fromEntries(files.flatMap(Object.entries));
}
