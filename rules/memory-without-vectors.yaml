title: An agent has memory, and the kagent release has no vector storage
each: object
severity: warning
why: Memories are kept as vectors, which the chart leaves off from 0.8.0.
fix: Set `database.postgres.vectorEnabled` to true, or in 1.0 `config.database.vectorEnabled`.
references:
  - https://github.com/kagent-dev/kagent/tree/b7c2edd1f2722ccaec081c0dbd63696179f06d6a/helm/kagent
examples:
  - matches: true
    manifests: |
      apiVersion: argoproj.io/v1alpha1
      kind: Application
      metadata: { name: kagent }
      spec:
        source:
          chart: kagent
          targetRevision: 1.0.1
          helm:
            valuesObject: {}
        destination:
          namespace: kagent
      ---
      apiVersion: api.kagent.dev/v1alpha3
      kind: Agent
      metadata: { name: ops, namespace: kagent }
      spec:
        template:
          inline:
            modelConfig: { name: default-model-config }
            systemPrompt: Be brief.
        harnessRef: { name: own }
      ---
      apiVersion: api.kagent.dev/v1alpha3
      kind: Harness
      metadata: { name: own, namespace: kagent }
      spec:
        kagent:
          memory: { modelConfigRef: { name: default-model-config } }
        substrate:
          workerPoolRef: { name: pool }
          snapshotPolicy: { location: "s3://snapshots/kagent/" }
  - matches: false
    manifests: |
      apiVersion: argoproj.io/v1alpha1
      kind: Application
      metadata: { name: kagent }
      spec:
        source:
          chart: kagent
          targetRevision: 1.0.1
          helm:
            valuesObject: { config: { database: { vectorEnabled: true } } }
        destination:
          namespace: kagent
      ---
      apiVersion: api.kagent.dev/v1alpha3
      kind: Agent
      metadata: { name: ops, namespace: kagent }
      spec:
        template:
          inline:
            modelConfig: { name: default-model-config }
            systemPrompt: Be brief.
        harnessRef: { name: own }
      ---
      apiVersion: api.kagent.dev/v1alpha3
      kind: Harness
      metadata: { name: own, namespace: kagent }
      spec:
        kagent:
          memory: { modelConfigRef: { name: default-model-config } }
        substrate:
          workerPoolRef: { name: pool }
          snapshotPolicy: { location: "s3://snapshots/kagent/" }
