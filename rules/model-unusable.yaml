title: An agent cannot use its model
each: agent
severity: error
why: Most providers need their own block, and Foundry works on the Go runtime only. kagent 1.0 cannot use
  Vertex AI, SAP AI Core, or IAM keys for Bedrock.
fix: Add the block, or change the runtime or the provider.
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
          modelConfig: llm
          systemMessage: Be brief.
      ---
      apiVersion: kagent.dev/v1alpha2
      kind: ModelConfig
      metadata: { name: llm }
      spec:
        model: large
        apiKeySecret: llm-key
        apiKeySecretKey: key
        provider: Ollama
  - matches: false
    manifests: |
      apiVersion: kagent.dev/v1alpha2
      kind: Agent
      metadata: { name: ops }
      spec:
        declarative:
          runtime: go
          modelConfig: llm
          systemMessage: Be brief.
      ---
      apiVersion: kagent.dev/v1alpha2
      kind: ModelConfig
      metadata: { name: llm }
      spec:
        model: large
        apiKeySecret: llm-key
        apiKeySecretKey: key
        provider: Ollama
        ollama:
          host: ollama:11434
