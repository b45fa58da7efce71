title: A duplicate makes a folder an environment of its own
each: change
risk: high
why: >-
  Sibling folders that define the same object are taken for separate clusters. If they are one, the copy
  replaces the original.
fix: Name the `environments` in the settings, or give the copy another name.
references:
  - docs/gitops.md
examples:
  - matches: true
    manifests:
      dev/ops.yaml: |
        apiVersion: kagent.dev/v1alpha2
        kind: Agent
        metadata: { name: ops }
        spec:
          declarative:
            runtime: go
            modelConfig: default-model-config
            systemMessage: Be brief.
    after:
      dev/ops.yaml: |
        apiVersion: kagent.dev/v1alpha2
        kind: Agent
        metadata: { name: ops }
        spec:
          declarative:
            runtime: go
            modelConfig: default-model-config
            systemMessage: Be brief.
      prod/ops.yaml: |
        apiVersion: kagent.dev/v1alpha2
        kind: Agent
        metadata: { name: ops }
        spec:
          declarative:
            runtime: go
            modelConfig: default-model-config
            systemMessage: Be brief.
  - matches: false
    manifests:
      dev/ops.yaml: |
        apiVersion: kagent.dev/v1alpha2
        kind: Agent
        metadata: { name: ops }
        spec:
          declarative:
            runtime: go
            modelConfig: default-model-config
            systemMessage: Be brief.
    after:
      dev/ops.yaml: |
        apiVersion: kagent.dev/v1alpha2
        kind: Agent
        metadata: { name: ops }
        spec:
          declarative:
            runtime: go
            modelConfig: default-model-config
            systemMessage: Be brief.
      prod/sre.yaml: |
        apiVersion: kagent.dev/v1alpha2
        kind: Agent
        metadata: { name: sre }
        spec:
          declarative:
            runtime: go
            modelConfig: default-model-config
            systemMessage: Be brief.
