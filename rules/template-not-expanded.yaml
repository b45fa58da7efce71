title: A prompt has template directives and no data source
each: agent
severity: warning
why: kagent 0.x expands a prompt only when `promptTemplate.dataSources` has an entry, and 1.0 only with
  `promptTemplate`.
fix: Add a data source, or in kagent 1.0 an empty `promptTemplate`.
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
          systemMessage: '{{include "builtin/safety-guardrails"}}'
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
