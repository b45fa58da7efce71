title: A change that no other rule rates
each: change
risk: medium
why: "Nothing passes unseen: what no rule understands is still listed."
fix: Read it. If it keeps coming up, write a rule that rates it.
references:
  - docs/risk.md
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
              nodeSelector:
                pool: gpu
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
              replicas: 2
