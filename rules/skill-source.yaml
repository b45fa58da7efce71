title: A skill is new, or comes from another source
each: change
when: >-
  change.capability in ["skill", "plugin"] && change.direction == "wider"
risk: high
why: A skill is instructions and scripts that the agent runs with `bash`, and the diff shows neither.
fix: Read the skill at that revision.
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
        skills:
          gitRefs:
            - url: https://git.example.net/runbooks
              ref: v1
    edit:
      replace: |2
                ref: v1
      with: |2
                ref: v2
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
        skills:
          gitRefs:
            - url: https://git.example.net/runbooks
              ref: v1
    edit:
      replace: |2
          skills:
            gitRefs:
              - url: https://git.example.net/runbooks
                ref: v1
      with: ""
