title: An argument, variable, header, sidecar or mounted file that may restrict is changed or removed
each: change
when: >-
  change.restricts && change.direction == "wider" && !(change.kind in ["mount-added", "sidecar-added"]) && (change.capability != "variable" || change.kind == "variable-removed" || !change.subject.matches("^(Sandbox)?Agent/"))
risk: high
why: >-
  Less configuration is not less power: what went may be what kept the server read-only.
fix: >-
  Check what the server allows without it.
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
              mcpServer: { apiGroup: kagent.dev, kind: MCPServer, name: crm, toolNames: [get_contact] }
      ---
      apiVersion: kagent.dev/v1alpha1
      kind: MCPServer
      metadata: { name: crm }
      spec:
        transportType: stdio
        deployment:
          image: registry.example.com/crm:1.4.0
          cmd: crm
          env: { READ_ONLY: "true", THEME: plain }
    edit:
      replace: 'READ_ONLY: "true", '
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
              mcpServer: { apiGroup: kagent.dev, kind: MCPServer, name: crm, toolNames: [get_contact] }
      ---
      apiVersion: kagent.dev/v1alpha1
      kind: MCPServer
      metadata: { name: crm }
      spec:
        transportType: stdio
        deployment:
          image: registry.example.com/crm:1.4.0
          cmd: crm
          env: { READ_ONLY: "true", THEME: plain }
    edit:
      replace: ", THEME: plain"
      with: ""
