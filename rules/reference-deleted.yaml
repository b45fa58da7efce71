title: An object that is still referred to is removed
each: object
severity: error
why: >-
  The agent stops being Accepted, though its file is untouched. Its running pod or revision keeps its old tools, so
  nothing is revoked either.
fix: Remove the reference in the same pull request.
references:
  - https://github.com/kagent-dev/kagent/tree/v0.10.0-rc3/go/core/internal/controller
examples:
  - matches: true
    manifests: |
      apiVersion: kagent.dev/v1alpha2
      kind: Agent
      metadata: { name: ops }
      spec:
        declarative:
          runtime: go
          modelConfig: default-model-config
          systemMessage: Be brief.
          tools:
            - type: McpServer
              mcpServer:
                kind: RemoteMCPServer
                name: crm
                toolNames: [ get_contact ]
      ---
      apiVersion: kagent.dev/v1alpha2
      kind: RemoteMCPServer
      metadata: { name: crm }
      spec:
        description: CRM
        url: http://crm.sales.svc/mcp
    edit:
      replace: |
        ---
        apiVersion: kagent.dev/v1alpha2
        kind: RemoteMCPServer
        metadata: { name: crm }
        spec:
          description: CRM
          url: http://crm.sales.svc/mcp
      with: ""
  - matches: false
    manifests: |
      apiVersion: kagent.dev/v1alpha2
      kind: Agent
      metadata: { name: ops }
      spec:
        declarative:
          runtime: go
          modelConfig: default-model-config
          systemMessage: Be brief.
          tools:
            - type: McpServer
              mcpServer:
                kind: RemoteMCPServer
                name: crm
                toolNames: [ get_contact ]
      ---
      apiVersion: kagent.dev/v1alpha2
      kind: RemoteMCPServer
      metadata: { name: crm }
      spec:
        description: CRM
        url: http://crm.sales.svc/mcp
    edit:
      replace: |2
            tools:
              - type: McpServer
                mcpServer:
                  kind: RemoteMCPServer
                  name: crm
                  toolNames: [ get_contact ]
        ---
        apiVersion: kagent.dev/v1alpha2
        kind: RemoteMCPServer
        metadata: { name: crm }
        spec:
          description: CRM
          url: http://crm.sales.svc/mcp
      with: ""
