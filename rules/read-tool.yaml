title: An agent gains a tool that only reads
each: change
when: >-
  change.kind == "tool-added" && tool.class == "read" && !tool.returnsSecrets
risk: low
why: The agent learns more, and can alter nothing new.
fix: >-
  Check that its users may see what the tool returns. If the class was guessed wrongly, set it under
  `tools` in the settings.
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
                  toolNames: [ k8s_get_events, k8s_get_pod_logs ]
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
