title: An agent gains every tool of a server
each: change
when: >-
  change.kind == "tool-added" && tool.name == "*"
risk: high
why: >-
  An empty or missing `toolNames` is no filter. The agent gets each tool that the server has or gains, and
  none can be gated.
fix: List the tools. To grant none, remove the entry.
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
                  toolNames: []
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
      with: ""
