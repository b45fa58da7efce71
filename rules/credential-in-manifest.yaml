title: A credential is typed into a manifest
each: object
severity: warning
why: >-
  Everyone who can read the repository or its history has it. Headers, URLs, variables, arguments and
  prompts are searched.
fix: Rotate it, and keep the new one in a Secret.
references:
  - docs/security.md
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
          - name: Authorization
            value: Bearer example
  - matches: false
    manifests: |
      apiVersion: kagent.dev/v1alpha2
      kind: RemoteMCPServer
      metadata: { name: crm }
      spec:
        description: CRM
        url: http://crm.sales.svc/mcp
        headersFrom:
          - name: Authorization
            valueFrom: { type: Secret, name: login, key: key }
