title: An entry without `toolNames` crashes this release's Python runtime
each: agent
severity: error
why: >-
  Before kagent 0.9.6 the agent is Accepted, and its pod crashes at start. A warning unless the chart's version is pinned.
fix: >-
  List `toolNames`.
references:
  - https://github.com/kagent-dev/kagent/issues/1797
examples:
  - matches: true
    manifests: |
      apiVersion: argoproj.io/v1alpha1
      kind: Application
      metadata: { name: kagent }
      spec:
        source:
          chart: kagent
          targetRevision: 0.9.5
        destination: { namespace: kagent }
      ---
      apiVersion: kagent.dev/v1alpha2
      kind: Agent
      metadata: { name: ops, namespace: kagent }
      spec:
        declarative:
          runtime: python
          modelConfig: default-model-config
          systemMessage: Be brief.
          tools:
            - type: McpServer
              mcpServer: { kind: RemoteMCPServer, name: kagent-tool-server }
  - matches: false
    manifests: |
      apiVersion: argoproj.io/v1alpha1
      kind: Application
      metadata: { name: kagent }
      spec:
        source:
          chart: kagent
          targetRevision: 0.9.6
        destination: { namespace: kagent }
      ---
      apiVersion: kagent.dev/v1alpha2
      kind: Agent
      metadata: { name: ops, namespace: kagent }
      spec:
        declarative:
          runtime: python
          modelConfig: default-model-config
          systemMessage: Be brief.
          tools:
            - type: McpServer
              mcpServer: { kind: RemoteMCPServer, name: kagent-tool-server }
