title: The kagent chart ignores a value
each: object
severity: warning
why: >-
  Helm takes any key without a word. An agent that seems to be off then stays on, or prompts go to another endpoint than the one written.
fix: >-
  Write the value where this release reads it.
references:
  - https://github.com/kagent-dev/kagent/issues/1224
  - https://github.com/kagent-dev/kagent/issues/1169
  - https://github.com/kagent-dev/kagent/issues/2398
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
            valuesObject: { agents: { helm-agent: { enabled: false } } }
        destination: { namespace: kagent }
  - matches: false
    manifests: |
      apiVersion: argoproj.io/v1alpha1
      kind: Application
      metadata: { name: kagent }
      spec:
        source:
          chart: kagent
          targetRevision: 0.9.0
          helm:
            valuesObject: { agents: { helm-agent: { enabled: false } } }
        destination: { namespace: kagent }
