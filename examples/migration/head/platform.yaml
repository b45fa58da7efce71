apiVersion: api.kagent.dev/v1alpha3
kind: RemoteMCPServer
metadata: { name: ledger, namespace: finance }
spec:
  description: Invoices and payments
  url: http://ledger.finance.svc:8080/mcp
  headersFrom:
    - name: X-Api-Key
      valueFrom: { type: Secret, name: ledger-admin, key: key }
---
apiVersion: api.kagent.dev/v1alpha3
kind: ModelConfig
metadata: { name: local, namespace: finance }
spec:
  provider: Ollama
  model: qwen3
  ollama: { host: "http://ollama.models.svc:11434" }
---
apiVersion: api.kagent.dev/v1alpha3
kind: Harness
metadata: { name: main, namespace: finance }
spec:
  kagent: {}
  substrate:
    workerPoolRef: { name: sandboxes }
    snapshotPolicy: { location: "s3://finance-snapshots/" }
