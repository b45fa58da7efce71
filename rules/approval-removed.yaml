title: A tool that asked first now runs unasked
each: change
when: >-
  change.kind == "approval-removed"
risk: high
why: >-
  The diff only deletes lines, and the agent can do more. A gate is also lost when a patch replaces
  `tools`, or a sub-agent has the tool ungated.
fix: Keep the tool in `requireApproval`, or take the tool away too.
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
                name: kagent-tool-server
                toolNames: [ k8s_get_events, k8s_scale ]
                requireApproval: [ k8s_scale ]
    edit:
      replace: |2
                  requireApproval: [ k8s_scale ]
      with: ""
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
                toolNames: [ k8s_get_events, k8s_scale ]
                requireApproval: [ k8s_scale ]
    edit:
      replace: |2
                  toolNames: [ k8s_get_events, k8s_scale ]
                  requireApproval: [ k8s_scale ]
      with: |2
                  toolNames: [ k8s_get_events ]
