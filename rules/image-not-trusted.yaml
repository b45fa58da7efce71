title: An image is not among `trustedImages`
each: capability
when: >-
  capability.untrusted
severity: error
message: "`{{ object.metadata.name }}` runs `{{ capability.value }}`, which is not among `trustedImages`."
why: The repository's settings list where BYO and MCPServer images may come from.
fix: Use an image from that list, or extend `trustedImages` in a pull request of its own.
references:
  - docs/settings.md
examples:
  - matches: true
    settings: |
      trustedImages: ["registry.example.com/*"]
    manifests: |
      apiVersion: kagent.dev/v1alpha2
      kind: Agent
      metadata: { name: bot }
      spec:
        type: BYO
        byo:
          deployment:
            image: registry.example.net/bot:v2
  - matches: false
    settings: |
      trustedImages: ["registry.example.com/*"]
    manifests: |
      apiVersion: kagent.dev/v1alpha2
      kind: Agent
      metadata: { name: bot }
      spec:
        type: BYO
        byo:
          deployment:
            image: registry.example.com/bot@sha256:abababababababababababababababababababababababababababababababab
