title: An MCPServer runs another version of code that the environment already runs
each: change
when: >-
  change.capability in ["image", "package"] && change.direction == "wider" &&
  change.subject.startsWith("MCPServer/") && !change.firstUse
risk: medium
why: >-
  A new version can add tools or alter what they do, and it comes from a source that is already in use.
fix: Read its release notes, above all if an agent has all its tools.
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
            args: [ docs-mcp@1.1.0 ]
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
            args: [ other-mcp@1.0.0 ]
