title: A Secret that is still referred to is removed
each: object
severity: warning
why: Unless something else now makes the Secret, its users fail at their next start.
fix: Remove the reference too, or add the Secret to `external` in the settings.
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
            valueFrom: { type: Secret, name: login, key: key }
      ---
      apiVersion: v1
      kind: Secret
      metadata: { name: login }
      stringData:
        key: example
    edit:
      replace: |
        ---
        apiVersion: v1
        kind: Secret
        metadata: { name: login }
        stringData:
          key: example
      with: ""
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
    edit:
      replace: |2
          headersFrom:
            - name: X-Key
              valueFrom: { type: Secret, name: login, key: key }
        ---
        apiVersion: v1
        kind: Secret
        metadata: { name: login }
        stringData:
          key: example
      with: ""
