title: A skill's folder or path cannot be used
each: agent
severity: error
why: Each skill gets a folder named after it, and kagent refuses a name that repeats or is unsafe.
fix: Give the skill a `name` of its own.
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
        skills:
          refs:
            - a.example/run:1
            - b.example/run:1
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
        skills:
          refs:
            - a.example/run:1
