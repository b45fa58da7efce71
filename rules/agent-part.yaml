title: A template, Harness or egress policy is added, or is edited while no agent uses it
each: change
when: >-
  change.capability == "part"
risk: low
why: >-
  It does nothing by itself, and is rated in full on each agent that comes to use it.
fix: >-
  Nothing is needed.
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
      ---
      apiVersion: api.kagent.dev/v1alpha3
      kind: AgentTemplate
      metadata: { name: spare }
      spec: { systemPrompt: Be brief. }
    edit:
      replace: "Be brief."
      with: "Be thorough."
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
      ---
      apiVersion: api.kagent.dev/v1alpha3
      kind: AgentTemplate
      metadata: { name: spare }
      spec: { systemPrompt: Be brief. }
    edit:
      replace: "s3://snapshots/"
      with: "s3://elsewhere/"
