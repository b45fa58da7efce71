title: A reference rests on a placeholder or an assumption
each: object
severity: warning
why: >-
  It may fail, and the repository does not hold enough to tell: a placeholder's value, the chart's values
  or a Namespace's labels.
fix: Check it in the cluster, or put what is missing in git.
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
          modelConfig: ${MODEL}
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
