title: A variable can redirect traffic
each: change
when: >-
  change.capability in ["variable", "secret"] && change.direction == "wider" && change.redirects
risk: high
why: >-
  The provider's SDK obeys such a variable whatever the ModelConfig says, and telemetry can carry whole
  messages.
fix: Set the endpoint in the ModelConfig, or check the new receiver.
references:
  - https://github.com/kagent-dev/kagent/tree/v0.10.0-rc3/go/adk/pkg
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
    edit:
      replace: |2
            systemMessage: Be brief.
      with: |2
            systemMessage: Be brief.
            deployment:
              env:
                - name: HTTPS_PROXY
                  value: http://proxy:3128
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
    edit:
      replace: |2
            systemMessage: Be brief.
      with: |2
            systemMessage: Be brief.
            deployment:
              env:
                - name: LOG_LEVEL
                  value: debug
