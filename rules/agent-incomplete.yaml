title: An agent has no prompt, image or model
each: agent
severity: error
why: The schema lets it through, and the controller does not.
fix: Set `systemMessage` or `systemMessageFrom`, or for BYO the image. In kagent 1.0, set `modelConfig`.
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
