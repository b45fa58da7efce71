title: More namespaces may use a server or an agent
each: change
when: >-
  change.capability in ["namespaces", "namespace-access"] && change.direction == "wider"
risk: high
why: >-
  Whoever can create an agent there can use it, and a server's credentials are copied into their namespace.
fix: Admit namespaces by name, with a selector on `kubernetes.io/metadata.name`.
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
    edit:
      replace: |2
          url: http://crm.sales.svc/mcp
      with: |2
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
    edit:
      replace: |2
          url: http://crm.sales.svc/mcp
      with: |2
          url: http://crm.sales.svc/mcp
          allowedNamespaces:
            from: Same
