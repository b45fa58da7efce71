title: An agent's snapshots go to another location
each: change
when: >-
  change.kind == "snapshots-changed"
risk: high
why: >-
  Whoever reads that bucket reads every conversation, and whoever writes it chooses what is restored.
fix: >-
  Check who can read and write the new location.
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
      replace: "s3://snapshots/"
      with: "s3://elsewhere/"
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
      replace: "s3://snapshots/"
      with: "s3://snapshots"
