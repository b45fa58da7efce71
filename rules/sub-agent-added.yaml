title: An agent delegates to another whose tools are known
each: change
when: >-
  change.kind == "delegation-added" && !change.opaque
risk: medium
why: >-
  The sub-agent's description joins the caller's prompt. Each tool that comes with it is rated in a row of
  its own.
fix: Read the rows marked via.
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
    edit:
      replace: |2
            systemMessage: Be brief.
      with: |2
            systemMessage: Be brief.
            tools:
              - type: Agent
                agent: { name: promql-agent }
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
            tools:
              - type: Agent
                agent: { name: unseen }
