title: Another model, or parameters known to be harmless, at the same endpoint
each: change
when: >-
  (change.kind == "model-changed" && change.sameEndpoint) || (change.kind == "field-changed" &&
  change.subject.startsWith("ModelConfig/") &&
  (change.item == "spec.model" || change.item.matches("^spec[.]ollama[.]options\\b") ||
  change.item.matches("^spec[.][A-Za-z]+[.](temperature|topP|topK|n|seed|candidateCount|stopSequences)\\b") ||
  change.item.matches("^spec[.][A-Za-z]+[.](max(Completion|Output)?Tokens|(frequency|presence)Penalty|reasoningEffort)$") ||
  change.item.matches("^spec[.][A-Za-z]+[.](timeout|connectTimeout|readTimeout|cacheTTL|promptCaching)$") ||
  change.item.matches("^spec[.][A-Za-z]+[.](apiFormat|apiVersion|responseMimeType|azureDeployment|deployment)$")))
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
  - matches: false
    manifests: |
      apiVersion: kagent.dev/v1alpha2
      kind: ModelConfig
      metadata: { name: llm }
      spec:
        provider: Bedrock
        model: large
        bedrock:
          region: eu-west-1
    edit:
      replace: |2
            region: eu-west-1
      with: |2
            region: eu-west-1
            additionalModelRequestFields: { tools: [{ type: web_search }] }
