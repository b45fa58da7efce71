title: The kagent chart fails with these values
each: object
severity: error
why: >-
  The chart does not render, so nothing is installed or upgraded. A warning where that rests on a version that is not pinned, or on values that are out of sight.
fix: >-
  Correct the value that the finding names.
references:
  - https://github.com/kagent-dev/kagent/issues/1728
examples:
  - matches: true
    manifests: |
      apiVersion: argoproj.io/v1alpha1
      kind: Application
      metadata: { name: kagent }
      spec:
        source:
          chart: kagent
          targetRevision: 0.9.0
          helm:
            valuesObject: { rbac: { clusterScoped: true } }
        destination: { namespace: kagent }
  - matches: false
    manifests: |
      apiVersion: argoproj.io/v1alpha1
      kind: Application
      metadata: { name: kagent }
      spec:
        source:
          chart: kagent
          targetRevision: 0.8.6
          helm:
            valuesObject: { rbac: { clusterScoped: true } }
        destination: { namespace: kagent }
