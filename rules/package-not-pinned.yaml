title: An MCPServer's package has no exact version
each: capability
when: >-
  capability.kind == "package" && !capability.pinned
severity: warning
message: "`{{ object.metadata.name }}` downloads `{{ capability.item }}` at each start, with no exact version."
why: Its publisher decides what runs after the next restart.
fix: Give an exact version, as in `name@1.2.3`.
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
          args: [ docs-mcp@latest ]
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
