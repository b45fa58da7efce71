title: A server's URL does not match its Service
each: object
severity: warning
why: >-
  The URL has the wrong namespace or port, or names a Service that this release of the chart does not make, so agents get none of the server's tools.
fix: >-
  Write the Service's name, namespace and `port` in the URL.
references:
  - https://kubernetes.io/docs/concepts/services-networking/service/
examples:
  - matches: true
    manifests: |
      apiVersion: kagent.dev/v1alpha2
      kind: RemoteMCPServer
      metadata: { name: crm, namespace: kagent }
      spec:
        description: Contacts
        url: http://crm.kagent:8080/mcp
      ---
      apiVersion: v1
      kind: Service
      metadata: { name: crm, namespace: kagent }
      spec:
        ports: [{ port: 80, targetPort: 8080 }]
  - matches: false
    manifests: |
      apiVersion: kagent.dev/v1alpha2
      kind: RemoteMCPServer
      metadata: { name: crm, namespace: kagent }
      spec:
        description: Contacts
        url: http://crm.kagent:80/mcp
      ---
      apiVersion: v1
      kind: Service
      metadata: { name: crm, namespace: kagent }
      spec:
        ports: [{ port: 80, targetPort: 8080 }]
