title: A credential goes to an outside host over plain HTTP
each: capability
when: >-
  capability.credential && capability.outside && capability.plainHttp
severity: warning
message: "`{{ object.metadata.name }}` sends `{{ capability.item }}` to `{{ capability.host }}` over plain HTTP."
why: Anyone on the path can read it.
fix: Use an `https` URL.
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
        url: http://crm.example.net/mcp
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
        url: https://crm.example.net/mcp
        headersFrom:
          - name: X-Key
            valueFrom: { type: Secret, name: login, key: key }
