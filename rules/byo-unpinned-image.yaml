title: A BYO agent is new or runs other code, with no digest
each: change
when: >-
  change.capability in ["image", "command"] && change.direction == "wider" && !change.pinned && agent.type
  == "BYO"
risk: critical
why: Its tools are in the image, and the tag can point at other code the day after the review.
fix: Pin the image with `@sha256:`.
references:
  - docs/risk.md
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
            image: registry.example.com/bot@sha256:abababababababababababababababababababababababababababababababab
    edit:
      replace: |2
              image: registry.example.com/bot@sha256:abababababababababababababababababababababababababababababababab
      with: |2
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
    edit:
      replace: |2
              image: registry.example.com/bot@sha256:abababababababababababababababababababababababababababababababab
      with: |2
              image: registry.example.com/bot@sha256:cdcdcdcdcdcdcdcdcdcdcdcdcdcdcdcdcdcdcdcdcdcdcdcdcdcdcdcdcdcdcdcd
