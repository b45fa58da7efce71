title: An agent's runtime ignores a field
each: agent
severity: warning
why: >-
  Go has no compaction or code execution, and Python no `isolateSessions`. The agent is Accepted all the
  same. In kagent 1.0, `claude` ignores a list of tools, and a `byo` image may ignore the gate too.
fix: Remove the field, or change the runtime.
references:
  - https://github.com/kagent-dev/kagent/tree/v0.10.0-rc3/go/adk/pkg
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
          executeCodeBlocks: true
  - matches: false
    manifests: |
      apiVersion: kagent.dev/v1alpha2
      kind: Agent
      metadata: { name: ops }
      spec:
        declarative:
          runtime: python
          modelConfig: default-model-config
          systemMessage: Be brief.
          executeCodeBlocks: true
