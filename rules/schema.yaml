title: The API server would refuse an object
each: object
severity: error
why: >-
  The sync fails, or the cluster drops the field in silence. A dropped `toolNames` grants every tool, and
  a dropped `requireApproval` gates none.
fix: Follow the message, which names the right form.
references:
  - docs/validation.md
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
                name: kagent-tool-server
                toolNames: [ shell ]
              requireApproval: [ shell ]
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
                name: kagent-tool-server
                toolNames: [ shell ]
                requireApproval: [ shell ]
