title: Another model, or other parameters, at the same endpoint
each: change
when: >-
  (change.kind == "model-changed" && change.sameEndpoint) || (change.kind == "field-changed" &&
  change.subject.startsWith("ModelConfig/") &&
  change.item.matches("^spec[.](model$|(openAI|anthropic|azureOpenAI|ollama|gemini|geminiVertexAI|anthropicVertexAI|bedrock|sapAICore|foundry)[.])")
  && !change.item.matches("guardrail|tokenExchange|endpointFrom|organization"))
risk: low
why: Prompts go to the same place with the same key.
fix: Nothing is needed.
references:
  - docs/risk.md
examples:
  - matches: true
    manifests: |
      apiVersion: kagent.dev/v1alpha2
      kind: ModelConfig
      metadata: { name: llm }
      spec:
        model: large
        apiKeySecret: llm-key
        apiKeySecretKey: key
    edit:
      replace: |2
          model: large
      with: |2
          model: small
  - matches: false
    manifests: |
      apiVersion: kagent.dev/v1alpha2
      kind: ModelConfig
      metadata: { name: llm }
      spec:
        model: large
        apiKeySecret: llm-key
        apiKeySecretKey: key
    edit:
      replace: |2
          apiKeySecretKey: key
      with: |2
          apiKeySecretKey: key
          openAI:
            baseUrl: http://llm.ai.svc/v1
