title: Traffic goes to an outside host that this environment already uses in that way
each: change
when: >-
  change.capability in ["server", "model", "endpoint", "header", "forwarded-header", "api-key"] &&
  change.direction == "wider" && change.outside && !change.firstUse
risk: medium
why: The environment has already agreed to send this kind of traffic there.
fix: Check that this agent's data may go there too.
references:
  - docs/risk.md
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
        url: https://crm.example.net/mcp
    edit:
      replace: |
        kind: Agent
      with: |
        kind: Agent
        metadata: { name: sre }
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
                  toolNames: [ get_deal ]
        ---
        apiVersion: kagent.dev/v1alpha2
        kind: Agent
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
        url: https://crm.example.net/mcp
    edit:
      replace: |2
                  toolNames: [ get_contact ]
      with: |2
                  toolNames: [ get_deal ]
