title: A description, card field, label, replica count or resource setting changes
each: change
when: >-
  change.kind == "field-changed" && !change.wasInvalid && (
  change.item.matches("^(metadata[.](labels|annotations)|apiVersion$)") ||
  change.item.matches("^((template|subAgents.*)[.]description$|harness[.]kagent[.]compaction[.])") ||
  change.item.matches("^spec[.](description|version|iconUrl|documentationUrl|provider[.]|declarative[.]a2aConfig)")
  || change.item.matches("[.]deployment[.](replicas|resources|labels)"))
risk: low
why: >-
  These fields give no power. A label or annotation that does, through a selector or a cloud identity, has
  a row of its own.
fix: Nothing is needed.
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
              replicas: 2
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
              nodeSelector:
                pool: gpu
