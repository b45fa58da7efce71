title: The caller's token is passed on
each: change
when: >-
  change.capability == "caller-token" && change.direction == "wider" && !change.outside
risk: high
why: The receiver can act as each user, wherever that token is accepted.
fix: Forward it only to a server that you would trust with it.
references:
  - https://github.com/kagent-dev/kagent/tree/v0.10.0-rc3/go/adk/pkg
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
                  toolNames: [ get_contact ]
      with: |2
                  toolNames: [ get_contact ]
                  allowedHeaders: [ Authorization ]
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
                  toolNames: [ get_contact ]
      with: |2
                  toolNames: [ get_contact ]
                  allowedHeaders: [ X-User-Id ]
