title: An agent's Harness refuses one of its parts
each: agent
severity: error
why: >-
  In kagent 1.0, `claude` and `codex` take fewer providers, settings and bindings than `kagent` does, and
  every runtime keeps some variables for itself. The Agent reports `Compatible=False`.
fix: Remove what the runtime refuses, or use another Harness.
references:
  - https://github.com/kagent-dev/kagent/tree/main/go/core/internal/translator
examples:
  - matches: true
    manifests: |
      apiVersion: api.kagent.dev/v1alpha3
      kind: Agent
      metadata: { name: ops }
      spec:
        harnessRef: { name: own }
        template:
          inline:
            modelConfig: { name: default-model-config }
      ---
      apiVersion: api.kagent.dev/v1alpha3
      kind: Harness
      metadata: { name: own }
      spec:
        kagent: {}
        env: [{ name: SSL_CERT_FILE, value: /etc/certs/ca.pem }]
        substrate:
          workerPoolRef: { name: kagent-default }
          snapshotPolicy: { location: s3://snapshots/ }
  - matches: false
    manifests: |
      apiVersion: api.kagent.dev/v1alpha3
      kind: Agent
      metadata: { name: ops }
      spec:
        harnessRef: { name: own }
        template:
          inline:
            modelConfig: { name: default-model-config }
      ---
      apiVersion: api.kagent.dev/v1alpha3
      kind: Harness
      metadata: { name: own }
      spec:
        kagent: {}
        env: [{ name: REPORT_CA, value: /etc/certs/ca.pem }]
        substrate:
          workerPoolRef: { name: kagent-default }
          snapshotPolicy: { location: s3://snapshots/ }
