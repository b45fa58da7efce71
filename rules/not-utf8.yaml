title: A manifest is not saved as UTF-8
each: object
severity: warning
why: Text in another encoding reaches the model with its accented letters lost.
fix: Save the file as UTF-8.
references:
  - docs/validation.md
examples:
  - matches: true
    manifests: |
      apiVersion: kagent.dev/v1alpha2
      kind: Agent
      metadata: { name: ops }
      spec:
        declarative:
          runtime: go
          modelConfig: default-model-config
          systemMessage: Say caf�.
  - matches: false
    manifests: |
      apiVersion: kagent.dev/v1alpha2
      kind: Agent
      metadata: { name: ops }
      spec:
        declarative:
          runtime: go
          modelConfig: default-model-config
          systemMessage: Say café.
