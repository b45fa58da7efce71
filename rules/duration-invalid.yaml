title: A server's timeout is no Go duration
each: object
severity: error
why: >-
  The API server stores any text. The controller cannot decode it, which is likely to stall every object of that kind.
fix: >-
  Give each number a unit, as in `90s` or `1m30s`.
references:
  - https://pkg.go.dev/time#ParseDuration
examples:
  - matches: true
    manifests: |
      apiVersion: kagent.dev/v1alpha2
      kind: RemoteMCPServer
      metadata: { name: crm, namespace: kagent }
      spec:
        description: Contacts
        url: http://crm/mcp
        timeout: 2min
  - matches: false
    manifests: |
      apiVersion: kagent.dev/v1alpha2
      kind: RemoteMCPServer
      metadata: { name: crm, namespace: kagent }
      spec:
        description: Contacts
        url: http://crm/mcp
        timeout: 2m
