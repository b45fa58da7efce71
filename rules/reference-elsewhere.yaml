title: A reference names an object that probably lives elsewhere
each: object
severity: note
why: The base already relies on it, so it probably exists. We cannot see what it is.
fix: Add it to `external` in the settings, or save it under `.github/kagent-review/cluster/`.
references:
  - docs/settings.md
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
    edit:
      replace: |2
            systemMessage: Be brief.
      with: |2
            systemMessage: Be brief.
        ---
        apiVersion: kagent.dev/v1alpha2
        kind: Agent
        metadata: { name: sre }
        spec:
          declarative:
            runtime: go
            modelConfig: llm
            systemMessage: Be brief.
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
    edit:
      replace: |2
            systemMessage: Be brief.
      with: |2
            systemMessage: Be brief.
        ---
        apiVersion: kagent.dev/v1alpha2
        kind: Agent
        metadata: { name: sre }
        spec:
          declarative:
            runtime: go
            modelConfig: default-model-config
            systemMessage: Be brief.
