title: An agent that had no shell gets one
each: change
when: >-
  change.kind == "shell-added"
risk: high
why: >-
  The shell never asks, and can call every origin that the agent may reach, with that origin's credentials.
fix: >-
  Check the agent's servers and egress policies, or set `config.runtimeDefaults.builtinTools.disableBash` in the chart.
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
