title: A file cannot be read, or it or its build passes a limit
each: object
severity: error
why: >-
  Nothing in the document is applied, and nothing in it can be reviewed. Other YAML that does not parse is
  left alone.
fix: Fix the line that is named.
references:
  - docs/validation.md
examples:
  - matches: true
    manifests: |
      apiVersion: kagent.dev/v1alpha2
      kind: Agent
      spec:
        description: Note: quote me
  - matches: false
    manifests: |
      services: a: b
