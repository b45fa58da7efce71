title: The kagent chart's version is a range, or unknown
each: object
severity: note
why: The chart's agents and the keys that turn them off depend on its version.
fix: Pin the chart, and keep kagent-review up to date.
references:
  - docs/gitops.md
examples:
  - matches: true
    manifests: |
      apiVersion: argoproj.io/v1alpha1
      kind: Application
      metadata: { name: kagent }
      spec:
        source:
          chart: kagent
          targetRevision: 0.9.x
        destination:
          namespace: kagent
  - matches: false
    manifests: |
      apiVersion: argoproj.io/v1alpha1
      kind: Application
      metadata: { name: kagent }
      spec:
        source:
          chart: kagent
          targetRevision: 0.9.12
        destination:
          namespace: kagent
