apiVersion: kagent.dev/v1alpha2
kind: Agent
metadata:
  name: support
  namespace: team-a
spec:
  type: Declarative
  declarative:
    runtime: go
    modelConfig: llm
    systemMessage: Answer customers' questions about their orders.
    tools:
      - type: McpServer
        mcpServer:
          kind: RemoteMCPServer
          name: billing
          namespace: payments
          toolNames: [list_charges]
