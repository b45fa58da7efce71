title: A field is newer than the repository's kagent
each: object
severity: warning
why: The cluster's CRDs probably lack the field, and will refuse or drop it.
fix: Upgrade the kagent and kagent-crds charts first.
references:
  - docs/validation.md
examples:
  - matches: true
    settings: |
      kagent: { version: "0.9" }
    manifests: |
      apiVersion: kagent.dev/v1alpha2
      kind: Agent
      metadata: { name: ops }
      spec:
        declarative:
          runtime: go
          modelConfig: default-model-config
          systemMessage: Be brief.
          shareTools: true
  - matches: false
    settings: |
      kagent: { version: "0.9" }
    manifests: |
      apiVersion: kagent.dev/v1alpha2
      kind: Agent
      metadata: { name: ops }
      spec:
        declarative:
          runtime: go
          modelConfig: default-model-config
          systemMessage: Be brief.
          stream: true
