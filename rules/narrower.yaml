title: Something is taken away or tightened
each: change
when: >-
  change.direction == "narrower"
risk: low
why: What takes power away should not wait for anyone.
fix: Nothing is needed.
references:
  - docs/risk.md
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
    edit:
      replace: |2
                  toolNames: [ k8s_get_events, k8s_scale ]
      with: |2
                  toolNames: [ k8s_get_events ]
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
    edit:
      replace: |2
                  toolNames: [ k8s_get_events, k8s_scale ]
      with: |2
                  toolNames: []
