title: An MCPServer runs an image, package or program that is new to the environment
each: change
when: >-
  change.capability in ["image", "package", "command"] && change.direction == "wider" &&
  change.subject.startsWith("MCPServer/") && change.firstUse
risk: high
why: It is unknown code in the cluster, with the server's Secrets, whatever its tools are called.
fix: Check the publisher, and pin the version.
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
            args: [ other-mcp@1.0.0 ]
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
            args: [ docs-mcp@1.1.0 ]
