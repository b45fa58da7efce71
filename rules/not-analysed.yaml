title: A change whose effect cannot be worked out
each: change
risk: high
why: What we cannot see could be any widening, so a person has to look.
fix: The row names the cause. Remove it, or review the effect by hand.
references:
  - docs/risk.md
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
      ---
      apiVersion: kagent.dev/v1alpha2
      kind: AgentHarness
      metadata: { name: box }
      spec:
        backend: openclaw
    edit:
      replace: |2
          backend: openclaw
      with: |2
          backend: hermes
  - matches: false
    manifests: |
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
      kind: AgentHarness
      metadata: { name: box }
      spec:
        backend: openclaw
    edit:
      replace: |
        ---
        apiVersion: kagent.dev/v1alpha2
        kind: AgentHarness
        metadata: { name: box }
        spec:
          backend: openclaw
      with: ""
