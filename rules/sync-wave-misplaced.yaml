title: An Argo CD sync wave is on the pod template
each: agent
severity: warning
why: >-
  `deployment.annotations` go on the pod, which Argo CD does not sync. An agent that is applied before its
  dependencies can stay refused.
fix: Move it to the Agent's `metadata.annotations`.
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
          deployment:
            annotations:
              argocd.argoproj.io/sync-wave: "1"
  - matches: false
    manifests: |
      apiVersion: kagent.dev/v1alpha2
      kind: Agent
      metadata: { name: ops, annotations: { argocd.argoproj.io/sync-wave: "1" } }
      spec:
        declarative:
          runtime: go
          modelConfig: default-model-config
          systemMessage: Be brief.
