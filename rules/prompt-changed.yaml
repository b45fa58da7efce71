title: A prompt changes
each: change
when: >-
  change.kind == "prompt-changed"
risk: medium
why: >-
  A prompt steers an agent and grants nothing. It is compared as the model gets it, with its fragments
  expanded.
fix: Read the prompt diff.
references:
  - docs/risk.md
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
          systemMessage: Be brief.
    edit:
      replace: |2
            systemMessage: Be brief.
      with: |2
            systemMessage: Act at once.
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
    edit:
      replace: |2
            systemMessage: Be brief.
      with: |2
            systemMessage: Be brief.
            stream: true
