title: A Secret or MCPServer has an agent's name
each: agent
severity: warning
why: kagent writes a Secret, Deployment and Service with the agent's name, over whatever is there.
fix: Rename one of the two.
references:
  - https://github.com/kagent-dev/kagent/tree/v0.10.0-rc3/go/core/internal/controller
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
      ---
      apiVersion: v1
      kind: Secret
      metadata: { name: ops }
      stringData:
        key: example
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
      ---
      apiVersion: v1
      kind: Secret
      metadata: { name: ops-login }
      stringData:
        key: example
