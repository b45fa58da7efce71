title: Agents delegate in a loop
each: agent
severity: error
why: kagent refuses each agent on the loop, and each that can reach it.
fix: Remove one link of the loop.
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
          systemMessage: Be brief.
          tools:
            - type: Agent
              agent: { name: sre }
      ---
      apiVersion: kagent.dev/v1alpha2
      kind: Agent
      metadata: { name: sre }
      spec:
        declarative:
          runtime: go
          modelConfig: default-model-config
          systemMessage: Be brief.
          tools:
            - type: Agent
              agent: { name: ops }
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
          tools:
            - type: Agent
              agent: { name: sre }
      ---
      apiVersion: kagent.dev/v1alpha2
      kind: Agent
      metadata: { name: sre }
      spec:
        declarative:
          runtime: go
          modelConfig: default-model-config
          systemMessage: Be brief.
