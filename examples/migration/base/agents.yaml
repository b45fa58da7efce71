apiVersion: kagent.dev/v1alpha2
kind: Agent
metadata: { name: billing, namespace: finance }
spec:
  description: Corrects invoices
  type: Declarative
  declarative:
    runtime: go
    modelConfig: local
    systemMessage: You correct invoices when a customer asks.
    tools:
      - type: McpServer
        mcpServer:
          kind: RemoteMCPServer
          name: ledger
          toolNames: [get_invoice, cancel_invoice]
          requireApproval: [cancel_invoice]
        headersFrom:
          - name: X-Api-Key
            valueFrom: { type: Secret, name: ledger-admin, key: key }
---
apiVersion: kagent.dev/v1alpha2
kind: Agent
metadata: { name: enquiries, namespace: finance }
spec:
  description: Answers questions about invoices
  type: Declarative
  declarative:
    runtime: go
    modelConfig: local
    systemMessage: You look invoices up.
    tools:
      - type: McpServer
        mcpServer:
          kind: RemoteMCPServer
          name: ledger
          toolNames: [get_invoice]
