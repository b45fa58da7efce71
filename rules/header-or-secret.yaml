title: A header or Secret is new or changed, and stays inside
each: change
when: >-
  change.capability in ["header", "forwarded-header", "api-key", "secret", "env-source"] &&
  change.direction != "narrower" && !change.outside && !change.redirects && !change.opaque
risk: medium
why: The agent acts with another identity, or holds another credential. The value stays in the cluster.
fix: Check what the credential allows.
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
                  toolNames: [ get_contact ]
      with: |2
                  toolNames: [ get_contact ]
                headersFrom:
                  - name: X-Key
                    valueFrom: { type: Secret, name: login, key: key }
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
                  allowedHeaders: [ Authorization ]
