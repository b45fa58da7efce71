title: A container is privileged, or mounts a path of the node
each: change
when: >-
  change.direction == "wider" && (change.privileged || change.capability == "host-path")
risk: critical
why: >-
  From there the node, and every pod on it, is within reach. kagent makes an agent with skills or code
  execution privileged.
fix: "Set `securityContext.allowPrivilegeEscalation: false`, and mount nothing of the node."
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
          skills:
            gitRefs:
              - url: https://git.example.net/runbooks
                ref: v1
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
            deployment:
              securityContext:
                allowPrivilegeEscalation: false
          skills:
            gitRefs:
              - url: https://git.example.net/runbooks
                ref: v1
