apiVersion: kagent.dev/v1alpha2
kind: ModelConfig
metadata:
  name: llm
  namespace: team-a
spec:
  provider: Ollama
  model: qwen3
  ollama:
    host: http://ollama.models.svc:11434
