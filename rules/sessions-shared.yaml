title: Calls to a sub-agent share one session
each: change
when: >-
  change.kind == "delegation-changed" && change.direction == "wider"
risk: medium
why: On the Go runtime one session of the sub-agent then serves all conversations of the caller's pod.
fix: "Keep `isolateSessions: true` where calls must not see each other."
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
          tools:
            - type: Agent
              agent: { name: promql-agent }
              isolateSessions: true
    edit:
      replace: |2
                isolateSessions: true
      with: ""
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
          tools:
            - type: Agent
              agent: { name: promql-agent }
              isolateSessions: true
    edit:
      replace: |2
            tools:
              - type: Agent
                agent: { name: promql-agent }
                isolateSessions: true
      with: ""
