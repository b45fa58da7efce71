title: A change to a BYO agent that would be medium on a Declarative one
each: change
when: >-
  change.risk == "medium" && agent.type == "BYO"
risk: high
why: We cannot tell what unknown code does with a new variable, Secret or setting.
fix: Check in its source what reads the value.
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
              env:
                - name: MODE
                  value: admin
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
