title: A reference names an object that is nowhere to be seen
each: object
severity: warning
why: >-
  Either it does not exist, or it brings something that no review has seen. A pull request that adds such
  a reference needs approval.
fix: Define the object, or add it to `external` in the settings.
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
  - matches: false
    settings: |
      external: ["ModelConfig/kagent/llm"]
    manifests: |
      apiVersion: kagent.dev/v1alpha2
      kind: Agent
      metadata: { name: ops }
      spec:
        declarative:
          runtime: go
          modelConfig: llm
          systemMessage: Be brief.
