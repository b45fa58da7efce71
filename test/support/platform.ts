// Repositories in which the agent `sales` uses the server `crm`, served in many ways. Each maps paths to objects or text.

export const object = (apiVersion, kind, id, body, metadata) => {
  const [name, namespace] = id.split("/").reverse();
  return { apiVersion, kind, metadata: { name, ...(namespace && { namespace }), ...metadata }, ...body };
};

const KAGENT = "kagent.dev/v1alpha2";

const RBAC = "rbac.authorization.k8s.io/v1";

export const GATEWAY = "gateway.networking.k8s.io/v1";

export const agent = (
  url = "http://crm-mcp.tools:8080/mcp",
  model = { provider: "Ollama", ollama: { host: "http://ollama.models.svc:11434" } },
) => ({
  "apps/agents/sales.yaml": [
    object(KAGENT, "Agent", "agents/sales", {
      spec: {
        type: "Declarative",
        description: "Helps sales",
        declarative: {
          runtime: "go",
          modelConfig: "model",
          systemMessage: "Answer from tool results.",
          tools: [
            {
              type: "McpServer",
              mcpServer: {
                apiGroup: "kagent.dev",
                kind: "RemoteMCPServer",
                name: "crm",
                toolNames: ["get_contact", "search_contacts"],
              },
            },
          ],
        },
      },
    }),
    object(KAGENT, "RemoteMCPServer", "agents/crm", { spec: { description: "Customers", url } }),
    object(KAGENT, "ModelConfig", "agents/model", { spec: { model: "qwen3", ...model } }),
  ],
});

export const service = (id, app, port = 8080, targetPort = port) =>
  object("v1", "Service", id, { spec: { selector: { app }, ports: [{ name: "http", port, targetPort }] } });

export const workload = (
  container = {},
  pod = {},
  kind = "Deployment",
  id = "tools/crm-mcp",
  apiVersion = "apps/v1",
) => {
  const app = id.split("/")[1];
  const { sidecars = [], annotations, ...rest } = pod;
  return object(apiVersion, kind, id, {
    spec: {
      selector: { matchLabels: { app } },
      template: {
        metadata: { labels: { app }, annotations },
        spec: {
          serviceAccountName: app,
          containers: [{ name: "server", image: "ghcr.io/acme/crm-mcp:1.4.0", ...container }, ...sidecars],
          ...rest,
        },
      },
    },
  });
};

export const SERVER = "apps/tools/crm.yaml";

export const EXTRA = "apps/tools/extra.yaml";

export const served = (...objects) => ({
  ...agent(),
  "apps/tools/service.yaml": [service("tools/crm-mcp", "crm-mcp")],
  [SERVER]: objects.length ? objects : [workload()],
});

export const beside = (...objects) => ({ ...served(), ...(objects.length && { [EXTRA]: objects }) });

export const env = (values) => ({ env: Object.entries(values).map(([name, value]) => ({ name, value })) });

export const binding = (
  role,
  subject = { kind: "ServiceAccount", name: "crm-mcp", namespace: "tools" },
  name = "crm-mcp",
) =>
  object(RBAC, "ClusterRoleBinding", name, {
    roleRef: { apiGroup: "rbac.authorization.k8s.io", kind: "ClusterRole", name: role },
    subjects: [subject],
  });

export const role = (name, verbs, resources, metadata) =>
  object(RBAC, "ClusterRole", name, { rules: [{ apiGroups: [""], resources, verbs }] }, metadata);

export const flux = {
  "clusters/prod/apps.yaml": [
    object("kustomize.toolkit.fluxcd.io/v1", "Kustomization", "flux-system/apps", {
      spec: {
        interval: "10m",
        prune: true,
        path: "./apps",
        sourceRef: { kind: "GitRepository", name: "flux-system" },
      },
    }),
  ],
};

const application = (name, namespace, source, spec) =>
  object("argoproj.io/v1alpha1", "Application", `argocd/${name}`, {
    spec: {
      project: "default",
      destination: { server: "https://kubernetes.default.svc", namespace },
      source,
      ...spec,
    },
  });

const local = (name, namespace, path, helm) =>
  application(name, namespace, {
    repoURL: "https://github.com/acme/gitops",
    targetRevision: "main",
    path,
    helm,
  });

const release = (id, url, tag, values, spec) => [
  object("source.toolkit.fluxcd.io/v1", "OCIRepository", id, { spec: { interval: "1h", url, ref: { tag } } }),
  object("helm.toolkit.fluxcd.io/v2", "HelmRelease", id, {
    spec: { interval: "1h", chartRef: { kind: "OCIRepository", name: id.split("/")[1] }, values, ...spec },
  }),
];

export const charted = (values, spec, tag = "1.4.0", url = "oci://ghcr.io/acme/charts/crm-mcp") => ({
  ...agent(),
  ...flux,
  [SERVER]: release("tools/crm-mcp", url, tag, values, spec),
});

export const appTemplate = (container) =>
  charted(
    {
      controllers: {
        main: {
          containers: { app: { image: { repository: "ghcr.io/acme/crm-mcp", tag: "1.4.0" }, ...container } },
        },
      },
      service: { app: { controller: "main", ports: { http: { port: 8080 } } } },
    },
    {},
    "4.2.0",
    "oci://ghcr.io/bjw-s-labs/helm/app-template",
  );

export const argoCharted = (helm, targetRevision = "1.4.0", spec) => ({
  ...agent(),
  "argocd/agents.yaml": [local("agents", "agents", "apps/agents")],
  "argocd/crm.yaml": [
    application(
      "crm-mcp",
      "tools",
      { repoURL: "https://charts.acme.io", chart: "crm-mcp", targetRevision, helm },
      spec,
    ),
  ],
});

export const kagent = (values, ...objects) => ({
  ...flux,
  "apps/kagent/release.yaml": [
    ...release("kagent/kagent", "oci://ghcr.io/kagent-dev/kagent/helm/kagent", "0.9.12", values),
    ...objects,
  ],
});

export const kustomized = (overlay, files) => ({
  ...agent(),
  "argocd/apps.yaml": [local("agents", "agents", "apps/agents"), local("crm", "tools", "crm/prod")],
  "crm/base/server.yaml": [
    workload({ args: ["--port=8080", "--read-only"], envFrom: [{ configMapRef: { name: "crm" } }] }),
    service("tools/crm-mcp", "crm-mcp"),
  ],
  "crm/base/kustomization.yaml": [
    {
      resources: ["server.yaml"],
      configMapGenerator: [{ name: "crm", namespace: "tools", envs: ["crm.env"] }],
    },
  ],
  "crm/base/crm.env": "ALLOW_WRITES=false\nLOG_LEVEL=info\n",
  "crm/prod/kustomization.yaml": [{ resources: ["../base"], ...overlay }],
  ...files,
});

export const localChart = (values) => ({
  ...agent(),
  "argocd/apps.yaml": [
    local("agents", "agents", "apps/agents"),
    local("crm", "tools", "charts/crm", { valueFiles: ["values-prod.yaml"] }),
  ],
  "charts/crm/Chart.yaml": [{ apiVersion: "v2", name: "crm", version: "0.1.0" }],
  "charts/crm/values.yaml": [{ role: "view", tag: "1.4.0" }],
  "charts/crm/values-prod.yaml": [values],
  "charts/crm/templates/all.yaml": [
    workload({ image: "ghcr.io/acme/crm-mcp:{{ .Values.tag }}" }),
    service("tools/crm-mcp", "crm-mcp"),
    binding("{{ .Values.role }}"),
  ],
});

export const route = (name, rule) =>
  object(GATEWAY, "HTTPRoute", `tools/${name}`, {
    spec: {
      parentRefs: [{ name: "mcp", namespace: "gateways" }],
      rules: [
        {
          matches: [{ path: { type: "PathPrefix", value: `/${name}` } }],
          backendRefs: [{ name: "crm-mcp", port: 8080 }],
          ...rule,
        },
      ],
    },
  });

export const gated = (...objects) => ({
  ...served(),
  ...agent("http://mcp.gateways.svc.cluster.local/crm"),
  "apps/gateways/mcp.yaml": [
    object(GATEWAY, "Gateway", "gateways/mcp", {
      spec: {
        gatewayClassName: "agentgateway",
        listeners: [
          { name: "http", port: 80, protocol: "HTTP", allowedRoutes: { namespaces: { from: "All" } } },
        ],
      },
    }),
  ],
  [EXTRA]: objects,
});

const AGENTGATEWAY = "agentgateway.dev/v1alpha1";

export const backendRoute = route("crm", {
  backendRefs: [{ group: "agentgateway.dev", kind: "AgentgatewayBackend", name: "crm" }],
});

export const backend = (...hosts) =>
  object(AGENTGATEWAY, "AgentgatewayBackend", "tools/crm", {
    spec: {
      mcp: { targets: hosts.map((host) => ({ name: host.split(".")[0], static: { host, port: 8080 } })) },
    },
  });

export const toolhive = (spec, ...objects) => ({
  ...agent("http://mcp-crm-proxy.tools.svc.cluster.local:8080/mcp"),
  [SERVER]: [
    object("toolhive.stacklok.dev/v1alpha1", "MCPServer", "tools/crm", {
      spec: { image: "ghcr.io/acme/crm-mcp:1.4.0", transport: "stdio", proxyPort: 8080, ...spec },
    }),
    ...objects,
  ],
});

export const outside = (...objects) => {
  const files = agent("https://mcp.crm.example.com/mcp");
  Object.assign(files["apps/agents/sales.yaml"][1].spec, {
    headersFrom: [{ name: "Authorization", valueFrom: { type: "Secret", name: "crm-token", key: "token" } }],
  });
  return { ...files, [EXTRA]: objects };
};

export const externalSecret = (spec, apiVersion = "external-secrets.io/v1") =>
  object(apiVersion, "ExternalSecret", "agents/crm", {
    spec: {
      refreshInterval: "1h",
      secretStoreRef: { kind: "ClusterSecretStore", name: "vault" },
      target: { name: "crm-token" },
      data: [{ secretKey: "token", remoteRef: { key: "crm/token" } }],
      ...spec,
    },
  });

export const modelled = (...objects) => ({
  ...served(),
  ...agent(undefined, {
    provider: "OpenAI",
    apiKeySecret: "llm",
    apiKeySecretKey: "key",
    openAI: { baseUrl: "http://llm.models.svc:4000/v1" },
  }),
  [EXTRA]: [service("models/llm", "llm", 4000), ...objects],
});

export const mounted = [
  { volumeMounts: [{ name: "config", mountPath: "/etc/app" }] },
  { volumes: [{ name: "config", projected: { sources: [{ configMap: { name: "config" } }] } }] },
];

export const config = (id, data) => object("v1", "ConfigMap", id, { data });

export const proxy = {
  name: "filter",
  image: "ghcr.io/acme/mcp-filter:2.0.0",
  ports: [{ containerPort: 9090 }],
};

export const when = (on, ...items) => (on ? items : []);
