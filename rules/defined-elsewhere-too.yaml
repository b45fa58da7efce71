title: One object is defined in two places
each: object
severity: warning
why: >-
  Nothing says whether the two reach one cluster. References take the nearest, and a new copy is rated as
  an edit of the old.
fix: Remove one, or name their `environments` in the settings.
references:
  - docs/gitops.md
examples:
  - matches: true
    manifests:
      a.yaml: |
        apiVersion: kagent.dev/v1alpha2
        kind: Agent
        metadata: { name: ops }
        spec:
          declarative:
            runtime: go
            modelConfig: default-model-config
            systemMessage: Be brief.
      old/a.yaml: |
        apiVersion: kagent.dev/v1alpha2
        kind: Agent
        metadata: { name: ops }
        spec:
          declarative:
            runtime: go
            modelConfig: default-model-config
            systemMessage: Be brief.
  - matches: false
    manifests:
      a.yaml: |
        apiVersion: kagent.dev/v1alpha2
        kind: Agent
        metadata: { name: ops }
        spec:
          declarative:
            runtime: go
            modelConfig: default-model-config
            systemMessage: Be brief.
      old/a.yaml: |
        apiVersion: kagent.dev/v1alpha2
        kind: Agent
        metadata: { name: sre }
        spec:
          declarative:
            runtime: go
            modelConfig: default-model-config
            systemMessage: Be brief.
