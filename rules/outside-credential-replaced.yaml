title: A Secret that goes to an outside tool server gets other content
each: change
when: >-
  change.kind == "secret-changed" && change.outside
risk: high
why: >-
  The Secret keeps its name, but the credential decides what the server's tools may do.
fix: >-
  Check the rights of the new credential.
references:
  - docs/risk.md
examples:
  - matches: true
    manifests: |
      apiVersion: kagent.dev/v1alpha2
      kind: Agent
      metadata: { name: sales }
      spec:
        declarative:
          runtime: go
          modelConfig: default-model-config
          systemMessage: Be brief.
          tools:
            - type: McpServer
              mcpServer: { apiGroup: kagent.dev, kind: RemoteMCPServer, name: crm, toolNames: [get_contact] }
      ---
      apiVersion: kagent.dev/v1alpha2
      kind: RemoteMCPServer
      metadata: { name: crm }
      spec:
        description: Contacts
        url: https://crm.example.com/mcp
        headersFrom:
          - { name: Authorization, valueFrom: { type: Secret, name: crm, key: token } }
      ---
      apiVersion: external-secrets.io/v1
      kind: ExternalSecret
      metadata: { name: crm }
      spec:
        refreshInterval: 1h
        data:
          - { secretKey: token, remoteRef: { key: crm/reader } }
    edit:
      replace: "crm/reader"
      with: "crm/admin"
  - matches: false
    manifests: |
      apiVersion: kagent.dev/v1alpha2
      kind: Agent
      metadata: { name: sales }
      spec:
        declarative:
          runtime: go
          modelConfig: default-model-config
          systemMessage: Be brief.
          tools:
            - type: McpServer
              mcpServer: { apiGroup: kagent.dev, kind: RemoteMCPServer, name: crm, toolNames: [get_contact] }
      ---
      apiVersion: kagent.dev/v1alpha2
      kind: RemoteMCPServer
      metadata: { name: crm }
      spec:
        description: Contacts
        url: https://crm.example.com/mcp
        headersFrom:
          - { name: Authorization, valueFrom: { type: Secret, name: crm, key: token } }
      ---
      apiVersion: external-secrets.io/v1
      kind: ExternalSecret
      metadata: { name: crm }
      spec:
        refreshInterval: 1h
        data:
          - { secretKey: token, remoteRef: { key: crm/reader } }
    edit:
      replace: "1h"
      with: "2h"
