title: A reference misses an object that is nearly what it names
each: object
severity: error
why: >-
  The name exists under another kind, namespace or environment, or one within two edits does, so this is
  almost surely a slip.
fix: >-
  Use the name that the message offers. If the object is made elsewhere, add it to `external` in the
  settings.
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
          modelConfig: lmm
          systemMessage: Be brief.
      ---
      apiVersion: kagent.dev/v1alpha2
      kind: ModelConfig
      metadata: { name: llm }
      spec:
        model: large
        apiKeySecret: llm-key
        apiKeySecretKey: key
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
