title: A listed tool is not one that its server has
each: agent
severity: warning
why: >-
  kagent never checks tool names, so the agent just lacks the tool. We check against the built-in
  catalogue, saved tool lists and `status.discoveredTools`.
fix: Correct the name.
references:
  - https://github.com/kagent-dev/kagent/tree/v0.10.0-rc3/go/adk/pkg
examples:
  - matches: true
    manifests: |
      apiVersion: kagent.dev/v1alpha2
      kind: Agent
      metadata: { name: ops }
      spec:
        declarative:
          runtime: go
          modelConfig: default-model-config
          systemMessage: Be brief.
          tools:
            - type: McpServer
              mcpServer:
                kind: RemoteMCPServer
                name: kagent-tool-server
                toolNames: [ k8s_get_event ]
  - matches: false
    manifests: |
      apiVersion: kagent.dev/v1alpha2
      kind: Agent
      metadata: { name: ops }
      spec:
        declarative:
          runtime: go
          modelConfig: default-model-config
          systemMessage: Be brief.
          tools:
            - type: McpServer
              mcpServer:
                kind: RemoteMCPServer
                name: kagent-tool-server
                toolNames: [ k8s_get_events ]
