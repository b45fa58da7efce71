title: Kubernetes refuses the Deployment that kagent writes for an agent
each: agent
severity: error
why: >-
  The Agent is admitted, but gets no new pod. The causes are a label that breaks the selector, a mount with no volume and, from kagent 0.7.7 to 0.8.3, skills or code execution beside `allowPrivilegeEscalation` set to false.
fix: >-
  Correct the field that the finding names.
references:
  - https://github.com/kagent-dev/kagent/issues/1551
examples:
  - matches: true
    manifests: |
      apiVersion: kagent.dev/v1alpha2
      kind: Agent
      metadata: { name: ops, namespace: kagent }
      spec:
        declarative:
          runtime: go
          modelConfig: default-model-config
          systemMessage: Be brief.
          deployment:
            labels: { app: ops }
  - matches: false
    manifests: |
      apiVersion: kagent.dev/v1alpha2
      kind: Agent
      metadata: { name: ops, namespace: kagent }
      spec:
        declarative:
          runtime: go
          modelConfig: default-model-config
          systemMessage: Be brief.
          deployment:
            labels: { team: ops }
