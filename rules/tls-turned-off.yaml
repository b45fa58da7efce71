title: TLS checks are turned off
each: change
when: >-
  change.capability == "unverified-tls" && change.direction == "wider"
risk: high
why: Anyone on the path can read the traffic and its credentials.
fix: Give the CA with `caCertSecretRef`.
references:
  - https://github.com/kagent-dev/kagent/tree/v0.10.0-rc3/go/api/v1alpha2
examples:
  - matches: true
    manifests: |
      apiVersion: kagent.dev/v1alpha2
      kind: RemoteMCPServer
      metadata: { name: crm }
      spec:
        description: CRM
        url: https://crm.example.net/mcp
    edit:
      replace: |2
          url: https://crm.example.net/mcp
      with: |2
          url: https://crm.example.net/mcp
          tls:
            disableVerify: true
  - matches: false
    manifests: |
      apiVersion: kagent.dev/v1alpha2
      kind: RemoteMCPServer
      metadata: { name: crm }
      spec:
        description: CRM
        url: https://crm.example.net/mcp
    edit:
      replace: |2
          url: https://crm.example.net/mcp
      with: |2
          url: https://crm.example.net/mcp
          tls:
            caCertSecretRef: ca
            caCertSecretKey: ca.crt
