title: A field that the API server refuses is removed
each: change
when: >-
  change.kind == "field-changed" && change.wasInvalid
risk: low
why: The cluster refused or dropped the field, so it never had an effect.
fix: Nothing is needed.
references:
  - docs/validation.md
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
          retries: 3
    edit:
      replace: |2
            retries: 3
      with: ""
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
          retries: 3
    edit:
      replace: |2
            retries: 3
      with: |2
            retries: 4
