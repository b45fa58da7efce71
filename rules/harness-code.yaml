title: A Harness runs another image than kagent's own, or another command
each: change
when: >-
  change.capability in ["image", "command"] && change.direction == "wider" && !change.stock && agent.type == "Declarative"
risk: high
why: >-
  That program is what enforces an agent's tool lists and approvals.
fix: >-
  Review the image's source, or leave `workload` out.
references:
  - docs/risk.md
examples:
  - matches: true
    manifests: |
      apiVersion: api.kagent.dev/v1alpha3
      kind: Agent
      metadata: { name: sales }
      spec:
        template: { inline: { modelConfig: { name: default-model-config } } }
        harnessRef: { name: main }
      ---
      apiVersion: api.kagent.dev/v1alpha3
      kind: Harness
      metadata: { name: main }
      spec:
        kagent: {}
        substrate: { workerPoolRef: { name: kagent-default }, snapshotPolicy: { location: "s3://snapshots/" } }
    edit:
      replace: "  kagent: {}"
      with: "  kagent: {}\n  workload: { image: 'registry.example.com/runtime@sha256:aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa' }"
  - matches: false
    manifests: |
      apiVersion: api.kagent.dev/v1alpha3
      kind: Agent
      metadata: { name: sales }
      spec:
        template: { inline: { modelConfig: { name: default-model-config } } }
        harnessRef: { name: main }
      ---
      apiVersion: api.kagent.dev/v1alpha3
      kind: Harness
      metadata: { name: main }
      spec:
        kagent: {}
        substrate: { workerPoolRef: { name: kagent-default }, snapshotPolicy: { location: "s3://snapshots/" } }
    edit:
      replace: "  kagent: {}"
      with: "  kagent: {}\n  workload: { image: 'ghcr.io/kagent-dev/kagent/golang-adk@sha256:aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa' }"
