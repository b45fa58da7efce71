title: A rule could not be evaluated
each: object
severity: error
why: A rule that cannot answer has not said that all is well.
fix: Guard a field that may be absent with `has()`, or a key with `in`.
references:
  - docs/writing-rules.md
examples:
  - matches: true
    manifests:
      .github/kagent-review/rules/owner.yaml: |
        title: Needs an owner
        each: agent
        when: 'agent.labels.owner == ""'
        severity: note
      agents.yaml: |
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
      .github/kagent-review/rules/owner.yaml: |
        title: Needs an owner
        each: agent
        when: '!has(agent.labels.owner)'
        severity: note
      agents.yaml: |
        apiVersion: kagent.dev/v1alpha2
        kind: Agent
        metadata: { name: ops }
        spec:
          declarative:
            runtime: go
            modelConfig: default-model-config
            systemMessage: Be brief.
