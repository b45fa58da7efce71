title: An Agent or ModelConfig is written for v1alpha1
each: object
severity: warning
why: >-
  The version is still served, and nothing converts it, so most of the object is dropped when it is stored.
fix: Rewrite it for `kagent.dev/v1alpha2`.
references:
  - https://github.com/kagent-dev/kagent/tree/v0.10.0-rc3/go/api/v1alpha2
examples:
  - matches: true
    manifests: |
      apiVersion: kagent.dev/v1alpha1
      kind: Agent
      metadata: { name: ops }
      spec:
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
