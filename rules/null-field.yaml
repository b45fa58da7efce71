title: A null field is applied on the server side
each: object
severity: error
why: >-
  A key under `spec` whose last child was deleted is null. Flux, and Argo CD with `ServerSideApply=true`, send it as it is, and the API server refuses the object. Under Helm, which applies in either way, this is a warning. The charts 0.7.9 and 0.7.10 render one such agent themselves.
fix: >-
  Delete the key, or give it a value.
references:
  - https://github.com/kagent-dev/kagent/issues/1876
examples:
  - matches: true
    manifests: |
      apiVersion: argoproj.io/v1alpha1
      kind: Application
      metadata: { name: kagent }
      spec:
        source: { chart: kagent, targetRevision: 0.7.10 }
        destination: { namespace: kagent }
        syncPolicy: { syncOptions: [ServerSideApply=true] }
  - matches: false
    manifests: |
      apiVersion: argoproj.io/v1alpha1
      kind: Application
      metadata: { name: kagent }
      spec:
        source: { chart: kagent, targetRevision: 0.7.10 }
        destination: { namespace: kagent }
        syncPolicy: { syncOptions: [ServerSideApply=false] }
