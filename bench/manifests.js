import { parseAllDocuments, stringify } from "yaml";

const [NAMESPACES, LAYERS, LAYER_WIDTH] = [50, 10, 20];
const merged = (files) => Object.fromEntries(files.flatMap(Object.entries));
const object = (kind, namespace, name, spec) =>
  stringify({ apiVersion: "kagent.dev/v1alpha2", kind, metadata: { name, namespace }, spec });
const prompt = (index) =>
  Array.from(
    { length: 16 },
    (_, line) => `Rule ${line} of agent ${index}: answer from tool results, and say when you do not know.\n`,
  ).join("");
const entry = (name, toolNames, namespace) => ({
  type: "McpServer",
  mcpServer: { kind: "RemoteMCPServer", name, namespace, toolNames },
});
const delegate = (name) => ({ type: "Agent", agent: { name } });
const agent = (namespace, name, index, tools) =>
  object("Agent", namespace, name, {
    type: "Declarative",
    declarative: { runtime: "go", modelConfig: "llm", systemMessage: prompt(index), tools },
  });

/** An agent of about 2 kB with two servers. A tenth of them delegate. */
export function agentFile(index, moreTools = [], moreEntries = []) {
  const namespace = `team-${index % NAMESPACES}`;
  const delegates =
    Math.floor(index / NAMESPACES) % 10 === 1 ? [delegate(`agent-${index - NAMESPACES}`)] : [];
  const tools = [
    entry("crm", ["get_contact", "list_deals", ...moreTools]),
    entry("wiki", ["search_pages"]),
    ...delegates,
    ...moreEntries,
  ];
  return { [`agents/${namespace}/agent-${index}.yaml`]: agent(namespace, `agent-${index}`, index, tools) };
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
  return merged([
    ...Array.from({ length: agents }, (_, index) => agentFile(index)),
    ...Array.from({ length: Math.min(agents, NAMESPACES) }, (_, index) => platformFile(index)),
  ]);
}

/** An agent of a team that has a repository of its own. It uses one of the team's servers and the platform's. */
export function teamAgentFile(team, index, moreTools = []) {
  const tools = [entry("crm", ["get_contact", ...moreTools]), entry("search", ["search_pages"], "shared")];
  return { [`agents/agent-${index}.yaml`]: agent(`team-${team}`, `agent-${index}`, index, tools) };
}

export function teamFiles(team, agents) {
  return merged([
    ...Array.from({ length: agents }, (_, index) => teamAgentFile(team, index)),
    { "agents/shared.yaml": Object.values(platformFile(team))[0] },
  ]);
}

/** The shared server, agents of the platform's own and, with `deploysTeams`, a Flux source for each team. */
export function platformFiles(teams, agents, deploysTeams) {
  const flux = (group, kind, name, spec) =>
    stringify({
      apiVersion: `${group}.toolkit.fluxcd.io/v1`,
      kind,
      metadata: { name, namespace: "flux-system" },
      spec,
    });
  const tenant = (name) => ({
    [`clusters/prod/${name}.yaml`]: [
      flux("source", "GitRepository", name, { url: `https://github.com/acme/${name}` }),
      flux("kustomize", "Kustomization", name, {
        path: "./agents",
        targetNamespace: name,
        sourceRef: { kind: "GitRepository", name },
      }),
    ].join("---\n"),
  });
  return merged([
    sharedServerFile("http://search.shared.svc/mcp"),
    teamFiles(teams, agents),
    ...Array.from({ length: deploysTeams ? teams : 0 }, (_, team) => tenant(`team-${team}`)),
  ]);
}

/** 1,000 agents use this one server, from every namespace. */
export function sharedServerFile(url) {
  const spec = { description: "shared", url, allowedNamespaces: { from: "All" } };
  return { "platform/shared.yaml": object("RemoteMCPServer", "shared", "search", spec) };
}

export function sharedServerUsers() {
  const search = entry("search", ["search_web"], "shared");
  return merged(Array.from({ length: 1000 }, (_, index) => agentFile(index, [], [search])));
}

/** One agent of 10 layers of 20. Each delegates to all of the next layer, and the last has the tools. */
export function layerFile(layer, index, moreTools = []) {
  const name = `layer-${layer}-${index}`;
  const tools =
    layer === LAYERS - 1
      ? [entry("crm", ["get_contact", ...moreTools])]
      : Array.from({ length: LAYER_WIDTH }, (_, next) => delegate(`layer-${layer + 1}-${next}`));
  return { [`layers/${name}.yaml`]: agent("team-0", name, index, tools) };
}

export function layerFiles() {
  const count = { length: LAYERS * LAYER_WIDTH };
  return merged(
    Array.from(count, (_, index) => layerFile(Math.floor(index / LAYER_WIDTH), index % LAYER_WIDTH)),
  );
}

/** Manifests that have nothing to do with agents: a Deployment, a Service and a ConfigMap in turn. */
export function otherFiles(count) {
  return merged(
    Array.from({ length: count }, (_, index) => {
      const name = `app-${Math.floor(index / 3)}`;
      const metadata = { name, namespace: name, labels: { app: name } };
      const env = Array.from({ length: 8 }, (_, each) => ({
        name: `SETTING_${each}`,
        value: `value ${each}`,
      }));
      const resources = { requests: { cpu: "100m", memory: "128Mi" }, limits: { memory: "256Mi" } };
      const container = { name, image: `registry.example.com/${name}:1.0.0`, env, resources };
      const template = { metadata: { labels: { app: name } }, spec: { containers: [container] } };
      const [apiVersion, kind, rest] = [
        ["apps/v1", "Deployment", { spec: { selector: { matchLabels: { app: name } }, template } }],
        ["v1", "Service", { spec: { selector: { app: name }, ports: [{ port: 80, targetPort: 8080 }] } }],
        ["v1", "ConfigMap", { data: Object.fromEntries(env.map((each) => [each.name, each.value])) }],
      ][index % 3];
      return {
        [`apps/${name}/${kind.toLowerCase()}.yaml`]: stringify({ apiVersion, kind, metadata, ...rest }),
      };
    }),
  );
}

const SETTINGS = ".github/kagent-review.yml";
const numbers = (length) => Array.from({ length }, (_, index) => index);
const namespaceOf = (index) => `team-${index % NAMESPACES}`;

/** So many agents, each with a NetworkPolicy of its own. */
export function withNetworkPolicies(agents) {
  const policies = numbers(agents).map((index) => [
    `policies/agent-${index}.yaml`,
    stringify({
      apiVersion: "networking.k8s.io/v1",
      kind: "NetworkPolicy",
      metadata: { name: `agent-${index}`, namespace: namespaceOf(index) },
      spec: {
        podSelector: { matchLabels: { kagent: `agent-${index}` } },
        policyTypes: ["Egress"],
        egress: [{ to: [{ podSelector: {} }], ports: [{ port: 80 }] }],
      },
    }),
  ]);
  return { ...repositoryFiles(agents), ...Object.fromEntries(policies) };
}

/** So many agents, each with a waiver of its own. */
export function withWaivers(agents) {
  const waivers = numbers(agents).map((index) => ({
    rule: "header-shadowed",
    subject: `Agent/${namespaceOf(index)}/agent-${index}`,
    reason: "migration",
    until: "2999-01-01",
  }));
  return { ...repositoryFiles(agents), [SETTINGS]: stringify({ waivers }) };
}

/** So many agents, each using a Service of its own as a server. */
export function withServices(agents) {
  const users = numbers(agents).map((index) => {
    const [name, namespace] = [`tools-${index}`, namespaceOf(index)];
    const service = stringify({
      apiVersion: "v1",
      kind: "Service",
      metadata: { name, namespace },
      spec: { selector: { app: name }, ports: [{ port: 80, appProtocol: "mcp" }] },
    });
    const use = { type: "McpServer", mcpServer: { kind: "Service", name, toolNames: ["get_status"] } };
    return { ...agentFile(index, [], [use]), [`services/${name}.yaml`]: service };
  });
  return { ...repositoryFiles(agents), ...merged(users) };
}

/** The same files, in the folder of one environment. */
export function inEnvironment(index, files) {
  return Object.fromEntries(
    Object.entries(files).map(([path, text]) => [`clusters/c${index}/${path}`, text]),
  );
}

/** So many environments, each with its own copy of three agents. */
export function withEnvironments(count) {
  const files = merged([platformFile(0), ...numbers(3).map((index) => agentFile(index * NAMESPACES))]);
  return merged(numbers(count).map((index) => inEnvironment(index, files)));
}

const V1 = "api.kagent.dev/v1alpha3";

function toV1(manifest) {
  const { kind, metadata, spec } = manifest;
  if (kind !== "Agent") return { ...manifest, apiVersion: V1 };
  const { modelConfig, systemMessage, tools } = spec.declarative;
  const bindings = tools.map(({ mcpServer: server }) =>
    server
      ? { mcp: { server: { kind: server.kind, name: server.name }, tools: server.toolNames } }
      : { subAgent: { name: "helper", description: "Helps", templateRef: { name: "helper" } } },
  );
  const inline = { modelConfig: { name: modelConfig }, systemPrompt: systemMessage, tools: bindings };
  return { apiVersion: V1, kind, metadata, spec: { harnessRef: { name: "main" }, template: { inline } } };
}

/** The same fleet for kagent 1.0. Those that delegated share one template in each namespace. */
export function asV1(files) {
  const convert = (text) =>
    parseAllDocuments(text).flatMap((document) => {
      const manifest = document.toJS();
      const moved = toV1(manifest);
      if (manifest.kind !== "ModelConfig") return [moved];
      const beside = (kind, name, spec) => ({ ...moved, kind, metadata: { ...moved.metadata, name }, spec });
      const substrate = { workerPoolRef: { name: "pool" }, snapshotPolicy: { location: "s3://snapshots/" } };
      const tools = [{ mcp: { server: { kind: "RemoteMCPServer", name: "wiki" }, tools: ["get_page"] } }];
      return [
        moved,
        beside("Harness", "main", { kagent: {}, substrate }),
        beside("AgentTemplate", "helper", { modelConfig: { name: "llm" }, systemPrompt: prompt(0), tools }),
      ];
    });
  return Object.fromEntries(
    Object.entries(files).map(([path, text]) => [
      path,
      convert(text)
        .map((each) => stringify(each))
        .join("---\n"),
    ]),
  );
}
