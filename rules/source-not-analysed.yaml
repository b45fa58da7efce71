title: Part of what is deployed cannot be seen
each: object
severity: note
why: >-
  We fetch nothing and run no plugin, and a build can fail. A pull request that touches such a source
  needs approval.
fix: Keep what concerns agents in the repository, and install kustomize and helm where the review runs.
references:
  - docs/gitops.md
examples:
  - matches: true
    manifests:
      kustomization.yaml: |
        resources: [ops.yaml, "https://git.example.net/more.yaml"]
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
