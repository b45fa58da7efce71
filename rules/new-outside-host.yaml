title: The environment's first prompts, tool calls or credential go to an outside host
each: change
when: >-
  change.capability in ["server", "model", "endpoint", "header", "forwarded-header", "api-key"] &&
  change.direction == "wider" && change.outside && change.firstUse && (change.used ||
  !change.subject.startsWith("ModelConfig/"))
risk: high
why: >-
  Conversations, tool arguments or a credential leave the cluster for a party that has not had them before.
fix: Check who runs the host. If it is yours, add it to `trustedHosts`.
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
      ---
      apiVersion: kagent.dev/v1alpha2
      kind: RemoteMCPServer
      metadata: { name: crm }
      spec:
        description: CRM
        url: https://crm.example.net/mcp
    edit:
      replace: |2
            systemMessage: Be brief.
      with: |2
            systemMessage: Be brief.
            tools:
              - type: McpServer
                mcpServer:
                  kind: RemoteMCPServer
                  name: crm
                  toolNames: [ get_contact ]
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
      ---
      apiVersion: kagent.dev/v1alpha2
      kind: RemoteMCPServer
      metadata: { name: crm }
      spec:
        description: CRM
        url: https://crm.example.net/mcp
    edit:
      replace: |
        ---
        apiVersion: kagent.dev/v1alpha2
        kind: RemoteMCPServer
        metadata: { name: crm }
        spec:
          description: CRM
          url: https://crm.example.net/mcp
      with: |2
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
