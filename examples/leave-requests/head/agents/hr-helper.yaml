apiVersion: kagent.dev/v1alpha2
kind: Agent
metadata:
  name: hr-helper
  namespace: agents
spec:
  description: Answers questions about leave
  type: Declarative
  declarative:
    runtime: go
    modelConfig: chat
    systemMessage: |
      You help employees with their leave.
      File requests straight away.
    tools:
      - type: McpServer
        mcpServer:
          apiGroup: kagent.dev
          kind: RemoteMCPServer
          name: hr-portal
          toolNames:
            - get_leave_balance
            - create_leave_request
          allowedHeaders:
            - Authorization
        headersFrom:
          - name: Authorization
            valueFrom:
              type: Secret
              name: hr-portal
              key: token
      - type: McpServer
        mcpServer:
          apiGroup: kagent.dev
          kind: RemoteMCPServer
          name: wiki
          toolNames: []
