title: A Secret or ConfigMap lacks the key that is asked for
each: object
severity: error
why: kagent refuses the object, or its pod cannot start.
fix: Correct the key, or add it.
references:
  - https://github.com/kagent-dev/kagent/tree/v0.10.0-rc3/go/core/internal/controller
examples:
  - matches: true
    manifests: |
      apiVersion: kagent.dev/v1alpha2
      kind: RemoteMCPServer
      metadata: { name: crm }
      spec:
        description: CRM
        url: http://crm.sales.svc/mcp
        headersFrom:
          - name: X-Key
            valueFrom: { type: Secret, name: login, key: token }
      ---
      apiVersion: v1
      kind: Secret
      metadata: { name: login }
      stringData:
        key: example
  - matches: false
    manifests: |
      apiVersion: kagent.dev/v1alpha2
      kind: RemoteMCPServer
      metadata: { name: crm }
      spec:
        description: CRM
        url: http://crm.sales.svc/mcp
        headersFrom:
          - name: X-Key
            valueFrom: { type: Secret, name: login, key: key }
      ---
      apiVersion: v1
      kind: Secret
      metadata: { name: login }
      stringData:
        key: example
