title: A reference into another namespace is not allowed
each: object
severity: error
why: The target has to admit the agent's namespace, and the controller has to watch the target's.
fix: Set `allowedNamespaces` on the target.
references:
  - https://github.com/kagent-dev/kagent/tree/v0.10.0-rc3/go/api/v1alpha2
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
                namespace: sales
      ---
      apiVersion: kagent.dev/v1alpha2
      kind: RemoteMCPServer
      metadata: { name: crm, namespace: sales }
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
                toolNames: [ get_contact ]
                namespace: sales
      ---
      apiVersion: kagent.dev/v1alpha2
      kind: RemoteMCPServer
      metadata: { name: crm, namespace: sales }
      spec:
        description: CRM
        url: http://crm.sales.svc/mcp
        allowedNamespaces:
          from: All
