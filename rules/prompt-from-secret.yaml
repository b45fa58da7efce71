title: A prompt comes from a Secret
each: agent
when: >-
  agent.promptFromSecret
severity: warning
message: The prompt of `{{ agent.name }}` comes from a Secret, so no review can show what it says.
why: The prompt can change unseen, and it is no secret from anyone who can talk to the agent.
fix: Keep the prompt in a ConfigMap or in the manifest.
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
          systemMessageFrom:
            type: Secret
            name: prompt
            key: text
  - matches: false
    manifests: |
      apiVersion: kagent.dev/v1alpha2
      kind: Agent
      metadata: { name: ops }
      spec:
        declarative:
          runtime: go
          modelConfig: default-model-config
          systemMessageFrom:
            type: ConfigMap
            name: prompt
            key: text
