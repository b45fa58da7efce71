title: A tool that runs code or creates workloads runs unasked
each: change
when: >-
  change.kind in ["tool-added", "approval-removed"] && !tool.gated && (tool.class == "exec" ||
  tool.escalates)
risk: critical
why: >-
  Any text that the agent reads can become a command with the server's rights. kagent's own server is
  cluster-admin by default.
fix: Add the tool to `requireApproval`, or use a narrower one.
references:
  - https://github.com/kagent-dev/tools/tree/v0.2.1/pkg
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
                toolNames: [ k8s_get_events ]
    edit:
      replace: |2
                  toolNames: [ k8s_get_events ]
      with: |2
                  toolNames: [ k8s_get_events, shell ]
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
                toolNames: [ k8s_get_events ]
    edit:
      replace: |2
                  toolNames: [ k8s_get_events ]
      with: |2
                  toolNames: [ k8s_get_events, shell ]
                  requireApproval: [ shell ]
