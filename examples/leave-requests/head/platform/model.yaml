apiVersion: kagent.dev/v1alpha2
kind: ModelConfig
metadata:
  name: chat
  namespace: agents
spec:
  provider: Ollama
  model: qwen3
  ollama:
    host: http://ollama.models.svc.cluster.local:11434
