title: A skill is not pinned
each: capability
when: >-
  capability.kind == "skill" && !capability.pinned
severity: warning
message: Skill `{{ capability.item }}` is fetched at each start from a source that can move.
why: Whoever can push there changes the agent's instructions and scripts.
fix: Use a full commit id or an image digest. Only kagent 1.0 can pin an S3 source, by `versionId`.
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
              ref: main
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
              ref: a123456789012345678901234567890123456789
