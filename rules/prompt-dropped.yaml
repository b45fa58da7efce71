title: The system prompt never reaches the model
each: agent
severity: warning
why: >-
  From kagent 0.9.0 to 0.9.10 the Go runtime sends none to Ollama or Bedrock, so the agent has its tools without its instructions.
fix: >-
  Use the Python runtime, or upgrade kagent.
references:
  - https://github.com/kagent-dev/kagent/issues/2114
examples:
  - matches: true
    manifests: |
      apiVersion: argoproj.io/v1alpha1
      kind: Application
      metadata: { name: kagent }
      spec:
        source:
          chart: kagent
          targetRevision: 0.9.10
          helm:
            valuesObject: { providers: { default: ollama } }
        destination: { namespace: kagent }
      ---
      apiVersion: kagent.dev/v1alpha2
      kind: Agent
      metadata: { name: ops, namespace: kagent }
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
          targetRevision: 0.9.11
          helm:
            valuesObject: { providers: { default: ollama } }
        destination: { namespace: kagent }
      ---
      apiVersion: kagent.dev/v1alpha2
      kind: Agent
      metadata: { name: ops, namespace: kagent }
      spec:
        declarative:
          runtime: go
          modelConfig: default-model-config
          systemMessage: Be brief.
