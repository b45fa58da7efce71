import { agent, configMap, model, object, remote, secret, service, tools } from "./manifests.js";

const GATEWAY_API = "gateway.networking.k8s.io/v1";
const AGENTGATEWAY = "agentgateway.dev/v1alpha1";
const RBAC = "rbac.authorization.k8s.io/v1";

export const deployment = (name, pod) =>
  object("apps/v1", "Deployment", name, {
    spec: {
      replicas: 1,
      selector: { matchLabels: { app: name } },
      template: { metadata: { labels: { app: name } }, spec: pod },
    },
  });

export const serviceFor = (name) =>
  service(name, { selector: { app: name }, ports: [{ port: 80, targetPort: 8080 }] });

/** One server behind a gateway and one run by ToolHive, with all that they need. Each name begins with `id`. */
export const stack = (id) => ({
  gateway: object(GATEWAY_API, "Gateway", `${id}-gate`, {
    spec: { gatewayClassName: "agentgateway", listeners: [{ name: "http", port: 80, protocol: "HTTP" }] },
  }),
  route: object(GATEWAY_API, "HTTPRoute", `${id}-route`, {
    spec: {
      parentRefs: [{ name: `${id}-gate` }],
      rules: [
        {
          matches: [{ path: { type: "PathPrefix", value: "/mcp" } }],
          filters: [
            {
              type: "RequestHeaderModifier",
              requestHeaderModifier: { set: [{ name: "X-Readonly", value: "true" }] },
            },
          ],
          backendRefs: [{ group: "agentgateway.dev", kind: "AgentgatewayBackend", name: `${id}-backend` }],
        },
      ],
    },
  }),
  backend: object(AGENTGATEWAY, "AgentgatewayBackend", `${id}-backend`, {
    spec: { mcp: { targets: [{ name: "main", static: { host: `${id}-mcp.team.svc`, port: 80 } }] } },
  }),
  policy: object(AGENTGATEWAY, "AgentgatewayPolicy", `${id}-policy`, {
    spec: {
      targetRefs: [{ kind: "AgentgatewayBackend", name: `${id}-backend` }],
      backend: {
        mcp: {
          authorization: { action: "Allow", policy: { matchExpressions: ['mcp.tool.name == "get_a"'] } },
        },
      },
    },
  }),
  service: serviceFor(`${id}-mcp`),
  deployment: deployment(`${id}-mcp`, {
    serviceAccountName: `${id}-account`,
    securityContext: { runAsNonRoot: true },
    containers: [
      {
        name: "server",
        image: "ghcr.io/acme/server:1.0.0",
        command: ["server"],
        args: ["--read-only", "--toolsets", "contacts"],
        env: [
          { name: "REGION", value: "eu" },
          { name: "API_TOKEN", valueFrom: { secretKeyRef: { name: `${id}-token`, key: "token" } } },
        ],
        envFrom: [{ configMapRef: { name: `${id}-variables` } }],
        volumeMounts: [{ name: "files", mountPath: "/etc/server", readOnly: true }],
        resources: { limits: { memory: "1Gi" } },
      },
      { name: "guard", image: "ghcr.io/acme/guard:2.0.0", args: ["--deny=delete"] },
    ],
    volumes: [{ name: "files", configMap: { name: `${id}-files` } }],
  }),
  variables: configMap(`${id}-variables`, { ALLOW_WRITES: "false" }),
  files: configMap(`${id}-files`, { "server.yaml": "mode: viewer\n", "start.sh": "exec server\n" }),
  token: object("external-secrets.io/v1", "ExternalSecret", `${id}-pull`, {
    spec: {
      refreshInterval: "1h",
      secretStoreRef: { kind: "SecretStore", name: `${id}-store` },
      target: { name: `${id}-token` },
      data: [{ secretKey: "token", remoteRef: { key: "viewer", property: "token" } }],
    },
  }),
  store: object("external-secrets.io/v1", "SecretStore", `${id}-store`, {
    spec: { provider: { vault: { server: "https://vault.example.com", path: "team" } } },
  }),
  account: object("v1", "ServiceAccount", `${id}-account`, { automountServiceAccountToken: false }),
  role: object(RBAC, "Role", `${id}-role`, {
    rules: [{ apiGroups: [""], resources: ["pods"], verbs: ["get"] }],
  }),
  binding: object(RBAC, "RoleBinding", `${id}-binding`, {
    roleRef: { kind: "Role", name: `${id}-role` },
    subjects: [{ kind: "ServiceAccount", name: `${id}-account` }],
  }),
  toolhive: object("toolhive.stacklok.dev/v1alpha1", "MCPServer", `${id}-hive`, {
    spec: {
      image: "ghcr.io/acme/wiki:1.0.0",
      args: ["--read-only"],
      env: [{ name: "SPACE", value: "public" }],
      permissionProfile: { type: "builtin", name: "none" },
      toolConfigRef: { name: `${id}-filter` },
    },
  }),
  filter: object("toolhive.stacklok.dev/v1alpha1", "MCPToolConfig", `${id}-filter`, {
    spec: { toolsFilter: ["get_a", "get_b"] },
  }),
});

/** An agent that uses both servers of `stack("crm")`. */
export const SALES = [
  agent("sales", { tools: [tools("crm", ["get_a"]), tools("wiki", ["get_a"])] }),
  remote("crm", { url: "http://crm-gate.team.svc/mcp" }),
  remote("wiki", { url: "http://mcp-crm-hive-proxy.team.svc:8080/mcp" }),
  model("llm"),
  secret("llm-key"),
];
