title: A value or post-renderer of kagent's chart changes, and is not known to be harmless
each: change
when: >-
  change.kind == "chart-setting-changed" && change.direction == "wider"
risk: high
why: >-
  One word in the values can make the tool server cluster-admin, send every call through a proxy, send
  prompts to a collector, or run other code in each agent.
fix: Check which agents use what was loosened.
references:
  - https://github.com/kagent-dev/tools/tree/v0.2.1/pkg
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
              kagent-tools:
                rbac:
                  readOnly: true
        destination:
          namespace: kagent
    edit:
      replace: |2
                    readOnly: true
      with: |2
                    readOnly: false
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
              kagent-tools:
                rbac:
                  readOnly: false
        destination:
          namespace: kagent
    edit:
      replace: |2
                    readOnly: false
      with: |2
                    readOnly: true
