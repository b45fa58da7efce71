title: A pod gets a sidecar, another image registry or a Linux capability
each: change
when: >-
  change.capability in ["sidecar", "image-registry", "linux-capability"] && change.direction == "wider"
risk: high
why: >-
  Other code runs beside the agent or in its place, with its credentials, or the container gains a kernel
  privilege.
fix: Check the image, and why it needs this.
references:
  - https://github.com/kagent-dev/kagent/tree/v0.10.0-rc3/go/core/internal/controller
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
              extraContainers:
                - name: proxy
                  image: proxy:1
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
