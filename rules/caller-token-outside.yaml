title: The caller's token leaves the cluster
each: change
when: >-
  change.capability == "caller-token" && change.direction == "wider" && change.outside
risk: critical
why: A party outside can then act as each of your users.
fix: Give that server a credential of its own. If the host is yours, add it to `trustedHosts`.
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
        url: https://crm.example.net/mcp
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
        url: https://crm.example.net/mcp
    edit:
      replace: |2
                  toolNames: [ get_contact ]
      with: |2
                  toolNames: [ get_contact ]
                headersFrom:
                  - name: X-Key
                    valueFrom: { type: Secret, name: login, key: key }
