title: A tool that changes card data must ask first
each: tool
when: >-
  "data" in tool.serverLabels && tool.serverLabels.data == "cards" && tool.class != "read" && !tool.gated
severity: error
message: "`{{ agent.name }}` can call `{{ tool.name }}` on card data without approval."
fix: Add it to `requireApproval`.
examples:
  - matches: true
    manifests: |
      apiVersion: kagent.dev/v1alpha2
      kind: RemoteMCPServer
      metadata: { name: billing, labels: { data: cards } }
      spec: { description: Billing, url: "http://billing/mcp" }
      ---
      apiVersion: kagent.dev/v1alpha2
      kind: Agent
      metadata: { name: support }
      spec:
        declarative:
          tools:
            - { type: McpServer, mcpServer: { kind: RemoteMCPServer, name: billing, toolNames: [create_refund] } }
