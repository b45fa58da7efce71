title: An agent's shell may reach a server past its list and gate
each: agent
severity: note
why: >-
  Every kagent 1.0 agent has a shell, and the gateway lets any process in the sandbox reach a bound server
  with its credential. One user saw an agent list other tools that way. Calling them has not been tried.
fix: Bind a server that offers less, or set the chart's `disableBash`.
references:
  - https://github.com/kagent-dev/kagent/tree/main/go/core/internal/translator
examples:
  - matches: true
    manifests: |
      apiVersion: api.kagent.dev/v1alpha3
      kind: Agent
      metadata: { name: ops }
      spec:
        harnessRef: { name: kagent-default }
        template:
          inline:
            modelConfig: { name: default-model-config }
            tools:
              - mcp: { server: { kind: RemoteMCPServer, name: kagent-tool-server }, tools: [k8s_get_events] }
  - matches: false
    manifests: |
      apiVersion: api.kagent.dev/v1alpha3
      kind: Agent
      metadata: { name: ops }
      spec:
        harnessRef: { name: kagent-default }
        template:
          inline:
            modelConfig: { name: default-model-config }
