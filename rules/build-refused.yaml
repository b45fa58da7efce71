title: Kustomize or Helm newly refuses what holds agents
each: object
severity: error
why: >-
  Nothing in the kustomization or chart is deployed until it builds again. A failure that the base has too is a
  note, and one that nothing deploys is a warning.
fix: Fix what the message quotes.
references:
  - docs/gitops.md
examples:
  - matches: true
    manifests:
      kustomization.yaml: |
        resources: [llm.yaml, gone.yaml]
      llm.yaml: |
        apiVersion: kagent.dev/v1alpha2
        kind: ModelConfig
        metadata: { name: llm }
        spec: { model: small }
  - matches: false
    manifests:
      kustomization.yaml: |
        resources: [llm.yaml]
      llm.yaml: |
        apiVersion: kagent.dev/v1alpha2
        kind: ModelConfig
        metadata: { name: llm }
        spec: { model: small }
