title: An agent runs commands, without privilege escalation
each: change
when: >-
  change.capability == "privilege" && change.direction == "wider" && !change.privileged
risk: high
why: >-
  Skills and code execution run what the model writes. The container is not privileged, but its mounted
  credentials are readable.
fix: Keep the pod's Secrets and RBAC small.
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
            deployment:
              securityContext:
                allowPrivilegeEscalation: false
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
          skills:
            gitRefs:
              - url: https://git.example.net/runbooks
                ref: v1
