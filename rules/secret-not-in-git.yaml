title: A Secret is not in the repository
each: object
severity: note
why: Secrets are often made by hand, so this is only a reminder.
fix: Make sure that it exists, and add it to `external` in the settings.
references:
  - docs/settings.md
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
