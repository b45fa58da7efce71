title: A fixed header hides the caller's
each: agent
severity: warning
why: >-
  On Go the fixed header wins, so the server cannot tell users apart. Python sends both, unless the fixed
  name is in lower case.
fix: Keep either the fixed header or the forwarded one.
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
                allowedHeaders: [ Authorization ]
              headersFrom:
                - name: Authorization
                  valueFrom: { type: Secret, name: login, key: key }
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
                allowedHeaders: [ Authorization ]
              headersFrom:
                - name: X-Key
                  valueFrom: { type: Secret, name: login, key: key }
