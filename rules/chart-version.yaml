title: The kagent chart's version changes
each: change
when: >-
  change.kind == "chart-version-changed"
risk: low
why: The bump itself grants nothing that we know of. An agent that it turns on has rows of its own.
fix: Read kagent's release notes.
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
          targetRevision: 0.9.12
        destination:
          namespace: kagent
    edit:
      replace: |2
            targetRevision: 0.9.12
      with: |2
            targetRevision: 0.9.11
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
    edit:
      replace: |2
            targetRevision: 0.9.12
      with: |2
            targetRevision: 0.9.12
            helm:
              valuesObject:
                kagent-tools:
                  rbac:
                    readOnly: true
