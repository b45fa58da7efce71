title: A field may belong to a kagent newer than this review knows
each: object
severity: warning
why: >-
  The repository's kagent is newer than this release knows, so the field may be real and may grant
  anything.
fix: Check it against kagent's release notes, and upgrade kagent-review.
references:
  - docs/validation.md
examples:
  - matches: true
    settings: |
      kagent: { version: "1.0" }
    manifests: |
      apiVersion: kagent.dev/v1alpha2
      kind: Agent
      metadata: { name: ops }
      spec:
        declarative:
          runtime: go
          modelConfig: default-model-config
          systemMessage: Be brief.
          autopilot: true
  - matches: false
    settings: |
      kagent: { version: "1.0" }
    manifests: |
      apiVersion: kagent.dev/v1alpha2
      kind: Agent
      metadata: { name: ops }
      spec:
        declarative:
          runtime: go
          modelConfig: default-model-config
          systemMessage: Be brief.
