title: The caller's token stops before the sub-agent that forwards it
each: agent
severity: warning
why: >-
  A sub-agent can forward only a token that it gets, so its calls arrive with none when another agent delegates to it.
fix: >-
  Set `KAGENT_PROPAGATE_TOKEN` on each agent on the way, or give the entry an `Authorization` in `headersFrom`.
references:
  - https://github.com/kagent-dev/kagent/issues/1745
examples:
  - matches: true
    manifests: |
      apiVersion: kagent.dev/v1alpha2
      kind: Agent
      metadata: { name: ops, namespace: kagent }
      spec:
        declarative:
          runtime: go
          modelConfig: default-model-config
          systemMessage: Be brief.
          tools:
            - type: Agent
              agent: { name: helper }
      ---
      apiVersion: kagent.dev/v1alpha2
      kind: Agent
      metadata: { name: helper, namespace: kagent }
      spec:
        declarative:
          runtime: go
          modelConfig: default-model-config
          systemMessage: Be brief.
          deployment:
            env: [{ name: KAGENT_PROPAGATE_TOKEN, value: "true" }]
  - matches: false
    manifests: |
      apiVersion: kagent.dev/v1alpha2
      kind: Agent
      metadata: { name: ops, namespace: kagent }
      spec:
        declarative:
          runtime: go
          modelConfig: default-model-config
          systemMessage: Be brief.
          tools:
            - type: Agent
              agent: { name: helper }
      ---
      apiVersion: kagent.dev/v1alpha2
      kind: Agent
      metadata: { name: helper, namespace: kagent }
      spec:
        declarative:
          runtime: go
          modelConfig: default-model-config
          systemMessage: Be brief.
          deployment:
            env: [{ name: KAGENT_PROPAGATE_TOKEN, value: "false" }]
