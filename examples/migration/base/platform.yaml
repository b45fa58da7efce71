apiVersion: kagent.dev/v1alpha2
kind: RemoteMCPServer
metadata: { name: ledger, namespace: finance }
spec:
  description: Invoices and payments
  url: http://ledger.finance.svc:8080/mcp
---
apiVersion: kagent.dev/v1alpha2
kind: ModelConfig
metadata: { name: local, namespace: finance }
spec:
  provider: Ollama
  model: qwen3
  ollama: { host: "http://ollama.models.svc:11434" }
