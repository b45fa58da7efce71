title: A BYO agent's image has no digest
each: capability
when: >-
  capability.kind == "image" && !capability.pinned && object.kind != "MCPServer"
severity: warning
message: "`{{ object.metadata.name }}` runs an image with no digest, so its code can change with no pull request."
why: A BYO agent's tools are in its image, and a tag can move.
fix: Pin it with `@sha256:`.
references:
  - docs/security.md
examples:
  - matches: true
    manifests: |
      apiVersion: kagent.dev/v1alpha2
      kind: Agent
      metadata: { name: bot }
      spec:
        type: BYO
        byo:
          deployment:
            image: registry.example.com/bot:v2
  - matches: false
    manifests: |
      apiVersion: kagent.dev/v1alpha2
      kind: Agent
      metadata: { name: bot }
      spec:
        type: BYO
        byo:
          deployment:
            image: registry.example.com/bot@sha256:abababababababababababababababababababababababababababababababab
