title: Nothing deploys a manifest
each: object
severity: warning
why: Its author probably expects it to go live. It is still rated, since it may be applied by hand.
fix: List it in the kustomization, or move it to a folder that is deployed.
references:
  - docs/gitops.md
examples:
  - matches: true
    manifests:
      kustomization.yaml: |
        resources: []
      ops.yaml: |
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
      kustomization.yaml: |
        resources: [ops.yaml]
      ops.yaml: |
        apiVersion: kagent.dev/v1alpha2
        kind: Agent
        metadata: { name: ops }
        spec:
          declarative:
            runtime: go
            modelConfig: default-model-config
            systemMessage: Be brief.
