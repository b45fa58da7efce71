title: TLS checks are off
each: capability
when: >-
  capability.kind == "unverified-tls"
severity: warning
message: "`{{ object.metadata.name }}` sets `{{ capability.item }}`, so anyone on the path can stand in
  for the other side."
why: The traffic is encrypted for whoever answers.
fix: Turn the checks on. kagent 0.x takes a private CA in `caCertSecretRef`; 1.0 has no such field.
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
