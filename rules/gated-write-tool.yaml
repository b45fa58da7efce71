title: An agent gains a changing tool that asks first
each: change
when: >-
  change.kind == "tool-added" && tool.gated && tool.class in ["write", "destructive"] && !tool.escalates
risk: medium
why: The tool alters something, and a person sees each call first.
fix: Check that the agent's users are the right people to approve such calls.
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
                toolNames: [ k8s_get_events ]
    edit:
      replace: |2
                  toolNames: [ k8s_get_events ]
      with: |2
                  toolNames: [ k8s_get_events, k8s_scale ]
                  requireApproval: [ k8s_scale ]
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
