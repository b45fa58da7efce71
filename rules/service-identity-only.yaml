title: A tool for one user is called without that user's identity
each: tool
inherited: false
when: >-
  tool.name.matches("(^|[_.-])(my|me|mine|current_user|whoami)([_.-]|$)|[a-z]My[A-Z]") &&
  !tool.actsAsCaller
severity: note
message: "`{{ tool.name }}` seems to be about the calling user, but `{{ tool.serverName }}` is not told
  who that is."
why: Every user then gets the service account's data, or can ask for anyone's.
fix: If the server acts for a user, add `Authorization` to `allowedHeaders` (kagent 0.x), or set its
  `tokenPassthrough` (1.0).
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
                toolNames: [ get_my_deals ]
      ---
      apiVersion: kagent.dev/v1alpha2
      kind: RemoteMCPServer
      metadata: { name: crm }
      spec:
        description: CRM
        url: http://crm.sales.svc/mcp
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
                toolNames: [ get_my_deals ]
                allowedHeaders: [ Authorization ]
      ---
      apiVersion: kagent.dev/v1alpha2
      kind: RemoteMCPServer
      metadata: { name: crm }
      spec:
        description: CRM
        url: http://crm.sales.svc/mcp
