title: An agent takes variables or configuration that we cannot see
each: change
when: >-
  change.capability in ["env-source", "variable", "secret", "config-override"] && change.direction ==
  "wider" && change.opaque && agent.subject != ""
risk: high
why: Variables can turn on token propagation and a shell, or replace the agent's whole configuration.
fix: Name each variable under `env`, or keep its source in the repository.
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
              envFrom:
                - secretRef:
                    name: login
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
              envFrom:
                - secretRef:
                    name: login
        ---
        apiVersion: v1
        kind: Secret
        metadata: { name: login }
        stringData:
          key: example
