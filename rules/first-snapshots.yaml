title: An agent that moves to kagent 1.0 starts to write snapshots
each: change
when: >-
  change.kind == "snapshots-added" && change.direction == "neutral"
risk: low
why: >-
  Every 1.0 agent writes its conversations and files to its Harness's location. Whoever reads that bucket reads them.
fix: >-
  Check who can read and write the bucket.
references:
  - docs/risk.md
examples:
  - matches: true
    manifests: |
      apiVersion: kagent.dev/v1alpha2
      kind: Agent
      metadata: { name: sales }
      spec: { declarative: { runtime: go, modelConfig: default-model-config, systemMessage: Be brief. } }
      ---
      apiVersion: api.kagent.dev/v1alpha3
      kind: Agent
      metadata: { name: desk }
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
      replace: "name: desk"
      with: "name: sales"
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
      with: "s3://elsewhere/"
