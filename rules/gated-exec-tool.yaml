title: An agent gains a tool that runs code or creates workloads, behind approval
each: change
when: >-
  change.kind == "tool-added" && tool.gated && (tool.class == "exec" || tool.escalates)
risk: high
why: One approved call can do anything that the server can, and a command is hard to judge in a hurry.
fix: Prefer a tool that does the one thing that is needed.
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
                toolNames: [ k8s_get_events ]
    edit:
      replace: |2
                  toolNames: [ k8s_get_events ]
      with: |2
                  toolNames: [ k8s_get_events, k8s_scale ]
                  requireApproval: [ k8s_scale ]
