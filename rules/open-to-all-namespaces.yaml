title: A server, model or agent is open to every namespace
each: capability
when: >-
  capability.kind == "namespaces" && capability.everyone
severity: warning
message: Agents in every namespace may use `{{ object.metadata.name }}`.
why: Anyone who can create an agent anywhere can use it, with its credentials.
fix: "Use `from: Selector`. In kagent 1.0 it must match the object's own namespace too."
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
        url: http://crm.sales.svc/mcp
        allowedNamespaces:
          from: All
  - matches: false
    manifests: |
      apiVersion: kagent.dev/v1alpha2
      kind: RemoteMCPServer
      metadata: { name: crm }
      spec:
        description: CRM
        url: http://crm.sales.svc/mcp
        allowedNamespaces:
          from: Selector
          selector:
            matchLabels:
              team: sales
