title: An agent gains a reading tool that can return Secrets
each: change
when: >-
  change.kind == "tool-added" && tool.class == "read" && tool.returnsSecrets
risk: medium
why: A tool that reads any resource reads Secrets too, and what it returns goes to the model's provider.
fix: Limit the tool server's RBAC, or pick a narrower tool.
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
                  toolNames: [ k8s_get_events, k8s_get_resource_yaml ]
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
                  toolNames: [ k8s_get_events, k8s_get_pod_logs ]
