title: Something that an agent depends on changes in a way that may give it more power
each: change
when: >-
  change.capability in ["setting", "dependency"] && change.direction == "wider"
risk: high
why: >-
  A server's tools do what its image, arguments, configuration and gateway let them. Only edits that are known to be harmless or routine pass.
fix: >-
  Check what the server can do afterwards, for each agent that is named.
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
      spec: { description: Contacts, url: "http://crm-mcp/mcp" }
      ---
      apiVersion: v1
      kind: Service
      metadata: { name: crm-mcp }
      spec: { selector: { app: crm } }
      ---
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: crm-mcp }
      spec:
        template:
          metadata: { labels: { app: crm } }
          spec:
            containers:
              - { name: server, image: "registry.example.com/crm:1.4.0", args: [--stdio, --read-only] }
    edit:
      replace: ", --read-only"
      with: ""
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
      spec: { description: Contacts, url: "http://crm-mcp/mcp" }
      ---
      apiVersion: v1
      kind: Service
      metadata: { name: crm-mcp }
      spec: { selector: { app: crm } }
      ---
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: crm-mcp }
      spec:
        template:
          metadata: { labels: { app: crm } }
          spec:
            containers:
              - { name: server, image: "registry.example.com/crm:1.4.0", args: [--stdio, --read-only] }
    edit:
      replace: "1.4.0"
      with: "1.5.0"
