title: kmcp will not run an MCPServer
each: object
severity: error
why: Agents that use it are Accepted, and every call fails.
fix: Add the field that is named.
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
          cmd: node
          args: [ docs-mcp@1.0.0 ]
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
