title: An agent goes around an MCPServer's gateway
each: agent
severity: warning
why: >-
  The label only stops tool discovery. An agent can still call the server directly, past the gateway's
  authorisation and logs.
fix: Refer to the RemoteMCPServer that points at the gateway.
references:
  - https://github.com/kagent-dev/kagent/tree/v0.10.0-rc3/go/core/internal/controller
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
                kind: MCPServer
                name: docs
                toolNames: [ get_page ]
      ---
      apiVersion: kagent.dev/v1alpha1
      kind: MCPServer
      metadata: { name: docs, labels: { kagent.dev/discovery: disabled } }
      spec:
        transportType: stdio
        deployment:
          cmd: npx
          args: [ docs-mcp@1.0.0 ]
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
                kind: MCPServer
                name: docs
                toolNames: [ get_page ]
      ---
      apiVersion: kagent.dev/v1alpha1
      kind: MCPServer
      metadata: { name: docs }
      spec:
        transportType: stdio
        deployment:
          cmd: npx
          args: [ docs-mcp@1.0.0 ]
