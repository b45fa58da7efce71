title: A server or Service that agents use points elsewhere
each: change
when: >-
  change.capability == "endpoint" && change.direction == "wider" && change.used &&
  !change.subject.startsWith("ModelConfig/")
risk: high
why: The same tool names now reach other code, and the credentials follow them.
fix: Check what answers at the new address.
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
      replace: |2
          url: http://crm.sales.svc/mcp
      with: |2
          url: http://crm.test.svc/mcp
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
          url: http://crm.test.svc/mcp
