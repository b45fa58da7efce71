title: A BYO agent is new or runs other code, pinned by digest
each: change
when: >-
  change.capability in ["image", "command"] && change.direction == "wider" && change.pinned && agent.type
  == "BYO"
risk: high
why: Its tools are in the image, which no diff shows. With a digest, what is reviewed is what runs.
fix: "Check the image's source: its MCP servers and its tool filter."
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
              image: registry.example.com/bot@sha256:abababababababababababababababababababababababababababababababab
              args: [ --all-tools ]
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
              image: registry.example.com/bot@sha256:abababababababababababababababababababababababababababababababab
              replicas: 2
