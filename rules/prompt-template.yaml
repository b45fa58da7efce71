title: A prompt's template fails
each: agent
severity: error
why: >-
  kagent runs Go's `text/template` with `include` and no other added function, and refuses the agent on
  any failure.
fix: Fix the directive, or add the fragment.
references:
  - https://github.com/kagent-dev/kagent/tree/v0.10.0-rc3/go/core/internal/controller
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
          systemMessage: "{{upper .AgentName}}"
          promptTemplate:
            dataSources:
              - kind: ConfigMap
                name: kagent-builtin-prompts
                alias: builtin
  - matches: false
    manifests: |
      apiVersion: kagent.dev/v1alpha2
      kind: Agent
      metadata: { name: ops }
      spec:
        declarative:
          runtime: go
          modelConfig: default-model-config
          systemMessage: '{{include "builtin/safety-guardrails"}}'
          promptTemplate:
            dataSources:
              - kind: ConfigMap
                name: kagent-builtin-prompts
                alias: builtin
