title: An agent's model has no API key
each: agent
severity: warning
why: The Go runtime exits without an OpenAI or Anthropic key, even when the endpoint needs none.
fix: Give the model a key in a Secret.
references:
  - https://github.com/kagent-dev/kagent/tree/v0.10.0-rc3/go/adk/pkg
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
        openAI:
          baseUrl: http://llm.ai.svc/v1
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
        openAI:
          baseUrl: http://llm.ai.svc/v1
