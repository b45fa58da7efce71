title: A sub-agent, or its name, is bound twice
each: agent
severity: error
why: >-
  kagent 1.0 takes each AgentTemplate and each sub-agent name once in an Agent.
fix: Remove or rename one of the two.
references:
  - https://github.com/kagent-dev/kagent/tree/main/go/core/internal/translator
examples:
  - matches: true
    manifests: |
      apiVersion: api.kagent.dev/v1alpha3
      kind: Agent
      metadata: { name: ops }
      spec:
        harnessRef: { name: kagent-default }
        template:
          inline:
            modelConfig: { name: default-model-config }
            tools:
              - subAgent: { name: find, description: Helps, templateRef: { name: finder } }
              - subAgent: { name: search, description: Helps, templateRef: { name: finder } }
      ---
      apiVersion: api.kagent.dev/v1alpha3
      kind: AgentTemplate
      metadata: { name: finder }
      spec:
        modelConfig: { name: default-model-config }
  - matches: false
    manifests: |
      apiVersion: api.kagent.dev/v1alpha3
      kind: Agent
      metadata: { name: ops }
      spec:
        harnessRef: { name: kagent-default }
        template:
          inline:
            modelConfig: { name: default-model-config }
            tools:
              - subAgent: { name: find, description: Helps, templateRef: { name: finder } }
      ---
      apiVersion: api.kagent.dev/v1alpha3
      kind: AgentTemplate
      metadata: { name: finder }
      spec:
        modelConfig: { name: default-model-config }
