title: An agent's namespace refuses its pod
each: agent
severity: warning
why: >-
  Skills and code execution make the container privileged, which `baseline` forbids, and kagent sets nothing of what `restricted` demands. A cluster can exempt the pod, so this is a warning.
fix: >-
  Set `deployment.securityContext`, or move the agent to another namespace.
references:
  - https://github.com/kagent-dev/kagent/issues/1997
  - https://github.com/kagent-dev/kagent/issues/2244
examples:
  - matches: true
    manifests: |
      apiVersion: v1
      kind: Namespace
      metadata:
        name: kagent
        labels: { pod-security.kubernetes.io/enforce: restricted }
      ---
      apiVersion: kagent.dev/v1alpha2
      kind: Agent
      metadata: { name: ops, namespace: kagent }
      spec:
        declarative:
          runtime: go
          modelConfig: default-model-config
          systemMessage: Be brief.
  - matches: false
    manifests: |
      apiVersion: v1
      kind: Namespace
      metadata:
        name: kagent
        labels: { pod-security.kubernetes.io/enforce: baseline }
      ---
      apiVersion: kagent.dev/v1alpha2
      kind: Agent
      metadata: { name: ops, namespace: kagent }
      spec:
        declarative:
          runtime: go
          modelConfig: default-model-config
          systemMessage: Be brief.
