# Where releases of kagent 0.x differ in ways that no schema shows. Code asks for a span by its name.
# A span holds from `from`, and up to but not in `before`, which findings name as the release that ends it.
releases:
  go-runtime: [{ from: 0.8.0-beta3 }]
  go-by-default: [{ from: 0.10.0-0 }]
  python-needs-tool-names: [{ before: 0.9.6 }]
  python-looks-up-braces: [{ before: 0.7.20 }]
  go-ignores-allowed-headers: [{ before: 0.9.1 }]
  token-propagation-incomplete: [{ before: 0.9.4 }]
  go-drops-prompt: [{ from: 0.9.0, before: 0.9.11 }, { from: 0.10.0-beta1, before: 0.10.0-beta2 }]
  privileged-despite-opt-out: [{ from: 0.7.7, before: 0.8.4 }]
  database-values: [{ from: 0.8.0 }]
  rbac-needs-own-namespace: [{ from: 0.9.0 }]
  agent-switches-at-top: [{ from: 0.7.9, before: 0.7.10 }, { from: 0.9.1 }]
  server-switches-at-top: [{ from: 0.9.1 }]
  chart-agent-memory: [{ from: 0.9.10 }]
  chart-agent-env: [{ from: 0.10.0 }]
  chart-agent-null-deployment: [{ from: 0.7.9, before: 0.7.11 }]
  built-in-prompts: [{ from: 0.7.20 }]
  tool-server-values: [{ from: 0.7.23 }]
  extra-objects: [{ from: 0.10.0-beta8 }]
  known-value-keys: [{ from: 0.6.0 }]
  querydoc: [{ before: 0.10.0 }]
  tool-service-ignores-release: [{ before: 0.7.22 }]

# Chart values, as dotted paths in which `*` is any key. A new line needs no code.
removedValues:
  - { path: rbac.clusterScoped, from: 0.9.0, use: rbac.namespaces }
ignoredValues:
  - { path: providers.*.tls, before: 0.9.8 }

# Its template has the `chart-agent-null-deployment`, and garbles the model of its memory.
faultyAgent: { name: argo-rollouts-conversion-agent, valuesKey: argo-rollouts-agent }
# The providers that get no system prompt in `go-drops-prompt`.
promptlessProviders: [Ollama, Bedrock]
# The chart reads these only under a provider's `config`.
endpointValues: [baseUrl, host, azureEndpoint]
# Generators of External Secrets whose tokens expire.
expiringTokens: [GithubAccessToken, GCRAccessToken, ACRAccessToken, ECRAuthorizationToken, STSSessionToken]
