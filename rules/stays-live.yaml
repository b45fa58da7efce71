title: An object that leaves git stays in the cluster
each: object
severity: note
why: >-
  Argo CD does not prune by default, nor Flux with `prune: false`. The agent keeps running with all its
  tools.
fix: Delete it from the cluster by hand, or turn pruning on.
references:
  - docs/gitops.md
examples:
  - matches: true
    manifests:
      argo.yaml: |
        apiVersion: argoproj.io/v1alpha1
        kind: Application
        metadata: { name: kagent }
        spec:
          source:
            path: agents
          destination:
            namespace: kagent
          syncPolicy:
            automated:
              prune: false
      agents/all.yaml: |
        apiVersion: kagent.dev/v1alpha2
        kind: Agent
        metadata: { name: ops }
        spec:
          declarative:
            runtime: go
            modelConfig: default-model-config
            systemMessage: Be brief.
        ---
        apiVersion: kagent.dev/v1alpha2
        kind: Agent
        metadata: { name: sre }
        spec:
          declarative:
            runtime: go
            modelConfig: default-model-config
            systemMessage: Be brief.
    after:
      argo.yaml: |
        apiVersion: argoproj.io/v1alpha1
        kind: Application
        metadata: { name: kagent }
        spec:
          source:
            path: agents
          destination:
            namespace: kagent
          syncPolicy:
            automated:
              prune: false
      agents/all.yaml: |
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
      argo.yaml: |
        apiVersion: argoproj.io/v1alpha1
        kind: Application
        metadata: { name: kagent }
        spec:
          source:
            path: agents
          destination:
            namespace: kagent
          syncPolicy:
            automated:
              prune: true
      agents/all.yaml: |
        apiVersion: kagent.dev/v1alpha2
        kind: Agent
        metadata: { name: ops }
        spec:
          declarative:
            runtime: go
            modelConfig: default-model-config
            systemMessage: Be brief.
        ---
        apiVersion: kagent.dev/v1alpha2
        kind: Agent
        metadata: { name: sre }
        spec:
          declarative:
            runtime: go
            modelConfig: default-model-config
            systemMessage: Be brief.
    after:
      argo.yaml: |
        apiVersion: argoproj.io/v1alpha1
        kind: Application
        metadata: { name: kagent }
        spec:
          source:
            path: agents
          destination:
            namespace: kagent
          syncPolicy:
            automated:
              prune: true
      agents/all.yaml: |
        apiVersion: kagent.dev/v1alpha2
        kind: Agent
        metadata: { name: ops }
        spec:
          declarative:
            runtime: go
            modelConfig: default-model-config
            systemMessage: Be brief.
