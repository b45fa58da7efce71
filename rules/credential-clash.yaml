title: Two credentials of an agent meet on one origin
each: agent
severity: error
why: >-
  The gateway of kagent 1.0 holds one credential for each origin and header, and cannot mix the caller's
  token with another. It is a warning when only the host name is shared, or when one is an EgressPolicy's.
fix: Use one credential for both, or a host name for each.
references:
  - https://github.com/kagent-dev/kagent/tree/main/go/core/internal/translator
examples:
  - matches: true
    manifests: |
      apiVersion: api.kagent.dev/v1alpha3
      kind: Agent
      metadata: { name: ops }
      spec:
        harnessRef: { name: kagent-default }
        template:
          inline:
            modelConfig: { name: default-model-config }
            tools:
              - mcp: { server: { kind: RemoteMCPServer, name: crm } }
              - mcp: { server: { kind: RemoteMCPServer, name: wiki } }
      ---
      apiVersion: api.kagent.dev/v1alpha3
      kind: RemoteMCPServer
      metadata: { name: crm }
      spec:
        description: A server
        url: http://gateway.tools.svc/crm
        headersFrom:
          - name: Authorization
            valueFrom: { type: Secret, name: crm, key: token }
      ---
      apiVersion: api.kagent.dev/v1alpha3
      kind: RemoteMCPServer
      metadata: { name: wiki }
      spec:
        description: A server
        url: http://gateway.tools.svc/wiki
        headersFrom:
          - name: Authorization
            valueFrom: { type: Secret, name: wiki, key: token }
  - matches: false
    manifests: |
      apiVersion: api.kagent.dev/v1alpha3
      kind: Agent
      metadata: { name: ops }
      spec:
        harnessRef: { name: kagent-default }
        template:
          inline:
            modelConfig: { name: default-model-config }
            tools:
              - mcp: { server: { kind: RemoteMCPServer, name: crm } }
              - mcp: { server: { kind: RemoteMCPServer, name: wiki } }
      ---
      apiVersion: api.kagent.dev/v1alpha3
      kind: RemoteMCPServer
      metadata: { name: crm }
      spec:
        description: A server
        url: http://crm.tools.svc/crm
        headersFrom:
          - name: Authorization
            valueFrom: { type: Secret, name: crm, key: token }
      ---
      apiVersion: api.kagent.dev/v1alpha3
      kind: RemoteMCPServer
      metadata: { name: wiki }
      spec:
        description: A server
        url: http://wiki.tools.svc/wiki
        headersFrom:
          - name: Authorization
            valueFrom: { type: Secret, name: wiki, key: token }
