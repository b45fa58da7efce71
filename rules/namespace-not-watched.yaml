title: kagent does not watch the namespace of an object
each: object
severity: warning
why: The object is stored, and never gets a pod or a status.
fix: Add the namespace to `controller.watchNamespaces`.
references:
  - https://github.com/kagent-dev/kagent/tree/v0.10.0-rc3/go/core/internal/controller
examples:
  - matches: true
    manifests: |
      apiVersion: argoproj.io/v1alpha1
      kind: Application
      metadata: { name: kagent }
      spec:
        source:
          chart: kagent
          targetRevision: 0.9.12
          helm:
            valuesObject:
              controller:
                watchNamespaces:
                  - kagent
        destination:
          namespace: kagent
      ---
      apiVersion: kagent.dev/v1alpha2
      kind: Agent
      metadata: { name: ops, namespace: sales }
      spec:
        declarative:
          runtime: go
          modelConfig: default-model-config
          systemMessage: Be brief.
  - matches: false
    manifests: |
      apiVersion: argoproj.io/v1alpha1
      kind: Application
      metadata: { name: kagent }
      spec:
        source:
          chart: kagent
          targetRevision: 0.9.12
          helm:
            valuesObject:
              controller:
                watchNamespaces:
                  - kagent
        destination:
          namespace: kagent
      ---
      apiVersion: kagent.dev/v1alpha2
      kind: Agent
      metadata: { name: ops, namespace: kagent }
      spec:
        declarative:
          runtime: go
          modelConfig: default-model-config
          systemMessage: Be brief.
