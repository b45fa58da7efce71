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
      Confirm the dates before you file a request.
    tools:
      - type: McpServer
        mcpServer:
          apiGroup: kagent.dev
          kind: RemoteMCPServer
          name: hr-portal
          toolNames:
            - get_leave_balance
            - create_leave_request
          requireApproval:
            - create_leave_request
          allowedHeaders:
            - Authorization
      - type: McpServer
        mcpServer:
          apiGroup: kagent.dev
          kind: RemoteMCPServer
          name: wiki
          toolNames:
            - search_pages
