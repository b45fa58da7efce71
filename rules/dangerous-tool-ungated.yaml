title: A destructive or exec tool runs unasked
each: tool
inherited: false
when: >-
  !tool.gated && tool.name != "*" && tool.server != "" && (tool.class in ["destructive", "exec"] ||
  tool.escalates)
severity: warning
message: "`{{ agent.name }}` can call `{{ tool.name }}` without asking anyone."
why: One wrong or injected call cannot be taken back.
fix: "Add it to `requireApproval` (kagent 0.x), or to a binding with `requireApproval: true` (1.0)."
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
