title: A key is written twice
each: object
severity: warning
why: >-
  kubectl takes the last and says nothing, so a reader of the first is misled. Kustomize refuses the file.
fix: Join the two.
references:
  - docs/validation.md
examples:
  - matches: true
    manifests: |
      apiVersion: kagent.dev/v1alpha2
      kind: ModelConfig
      metadata: { name: llm }
      spec:
        model: small
        model: large
  - matches: false
    manifests: |
      apiVersion: kagent.dev/v1alpha2
      kind: ModelConfig
      metadata: { name: llm }
      spec:
        model: large
        apiKeySecret: llm-key
        apiKeySecretKey: key
