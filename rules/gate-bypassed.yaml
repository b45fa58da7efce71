title: A sub-agent runs unasked what its caller must ask for
each: tool
inherited: false
when: >-
  tool.gated && tool.ungatedIn.size() > 0
severity: warning
message: "`{{ agent.name }}` asks before it calls `{{ tool.name }}`, but can have `{{ tool.ungatedIn[0]
  }}` call it unasked."
why: An agent's `requireApproval` does not bind its sub-agents.
fix: Gate the tool on the sub-agent too, or drop that sub-agent.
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
                toolNames: [ k8s_delete_resource ]
                requireApproval: [ k8s_delete_resource ]
            - type: Agent
              agent: { name: k8s-agent }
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
                toolNames: [ k8s_delete_resource ]
                requireApproval: [ k8s_delete_resource ]
            - type: Agent
              agent: { name: promql-agent }
