title: An entry lists no tools
each: tool
inherited: false
when: >-
  tool.name == "*" && !(agent.runtime in ["claude", "byo"])
severity: warning
message: "`{{ agent.name }}` lists no tools for `{{ tool.serverName }}`, so it gets every tool that
  the server has, now or later."
why: The server can add a tool at any time, and the agent has it with no pull request and no gate.
fix: List the tools that it needs, in `toolNames` (kagent 0.x) or `tools` (1.0).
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
                toolNames: []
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
