title: An agent names no runtime
each: agent
severity: note
why: >-
  The default is written in when the agent is stored, and changed from Python to Go in 0.10. Recreating
  the agent can switch it.
fix: Write the runtime that you mean.
references:
  - https://github.com/kagent-dev/kagent/tree/v0.10.0-rc3/go/api/v1alpha2
examples:
  - matches: true
    manifests: |
      apiVersion: kagent.dev/v1alpha2
      kind: Agent
      metadata: { name: ops }
      spec:
        declarative:
          modelConfig: default-model-config
          systemMessage: Be brief.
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
