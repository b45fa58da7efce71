apiVersion: api.kagent.dev/v1alpha3
kind: Agent
metadata: { name: billing, namespace: finance }
spec:
  harnessRef: { name: main }
  template:
    inline:
      description: Corrects invoices
      modelConfig: { name: local }
      systemPrompt: You correct invoices when a customer asks.
      tools:
        - mcp:
            server: { kind: RemoteMCPServer, name: ledger }
            tools: [get_invoice, cancel_invoice]
---
apiVersion: api.kagent.dev/v1alpha3
kind: Agent
metadata: { name: enquiries, namespace: finance }
spec:
  harnessRef: { name: main }
  template:
    inline:
      description: Answers questions about invoices
      modelConfig: { name: local }
      systemPrompt: You look invoices up.
      tools:
        - mcp:
            server: { kind: RemoteMCPServer, name: ledger }
            tools: [get_invoice]
