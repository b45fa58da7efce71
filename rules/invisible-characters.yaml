title: A prompt or description has invisible characters
each: agent
when: agent.invisibleText
severity: warning
message: The prompt or description of `{{ agent.name }}` has characters that a model reads and a reviewer
  does not see.
why: >-
  Zero-width, bidirectional and tag characters can carry instructions past a review. A description is part
  of every caller's prompt.
fix: Remove them. The prompt diff shows each by its number.
references:
  - docs/security.md
examples:
  - matches: true
    manifests: |
      apiVersion: kagent.dev/v1alpha2
      kind: Agent
      metadata: { name: ops }
      spec:
        declarative: { systemMessage: "Be \u202Ebrief." }
  - matches: false
    manifests: |
      apiVersion: kagent.dev/v1alpha2
      kind: Agent
      metadata: { name: ops }
      spec:
        declarative:
          runtime: go
          modelConfig: default-model-config
          systemMessage: Be brief.
