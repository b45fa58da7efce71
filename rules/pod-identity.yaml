title: A pod gets another ServiceAccount, more RBAC or a cloud identity
each: change
when: >-
  change.capability in ["service-account", "rbac", "cloud-identity"] && change.direction == "wider"
risk: high
why: >-
  Tools act with their server's identity, so a binding widens every agent that uses the server, with no
  kagent object in the diff.
fix: Grant only the verbs and resources that the tools need.
references:
  - https://github.com/kagent-dev/kmcp/tree/v0.3.0/pkg/controller
examples:
  - matches: true
    manifests: |
      apiVersion: kagent.dev/v1alpha1
      kind: MCPServer
      metadata: { name: docs }
      spec:
        transportType: stdio
        deployment:
          cmd: npx
          args: [ docs-mcp@1.0.0 ]
    edit:
      replace: |2
            args: [ docs-mcp@1.0.0 ]
      with: |2
            args: [ docs-mcp@1.0.0 ]
        ---
        apiVersion: rbac.authorization.k8s.io/v1
        kind: RoleBinding
        metadata: { name: grant }
        roleRef:
          kind: ClusterRole
          name: edit
        subjects:
          - kind: ServiceAccount
            name: docs
  - matches: false
    manifests: |
      apiVersion: kagent.dev/v1alpha1
      kind: MCPServer
      metadata: { name: docs }
      spec:
        transportType: stdio
        deployment:
          cmd: npx
          args: [ docs-mcp@1.0.0 ]
    edit:
      replace: |2
            args: [ docs-mcp@1.0.0 ]
      with: |2
            args: [ docs-mcp@1.0.0 ]
        ---
        apiVersion: rbac.authorization.k8s.io/v1
        kind: RoleBinding
        metadata: { name: grant }
        roleRef:
          kind: ClusterRole
          name: edit
        subjects:
          - kind: ServiceAccount
            name: web
