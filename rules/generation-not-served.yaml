title: The installed kagent does not serve the API of an object
each: object
severity: error
why: kagent 1.0 neither reads nor converts `kagent.dev` objects, and 0.x does not know `api.kagent.dev`.
fix: Move the objects with the chart, or run a release of each generation until they have moved.
references:
  - https://github.com/kagent-dev/kagent/tree/b7c2edd1f2722ccaec081c0dbd63696179f06d6a/helm/kagent
examples:
  - matches: true
    manifests: |
      apiVersion: argoproj.io/v1alpha1
      kind: Application
      metadata: { name: kagent }
      spec:
        source:
          chart: kagent
          targetRevision: 1.0.1
          helm:
            valuesObject: {}
        destination:
          namespace: kagent
      ---
      apiVersion: kagent.dev/v1alpha2
      kind: RemoteMCPServer
      metadata: { name: crm, namespace: kagent }
      spec: { description: Contacts, url: "http://crm.kagent:8080/mcp" }
  - matches: false
    manifests: |
      apiVersion: argoproj.io/v1alpha1
      kind: Application
      metadata: { name: kagent }
      spec:
        source:
          chart: kagent
          targetRevision: 0.10.0
          helm:
            valuesObject: {}
        destination:
          namespace: kagent
      ---
      apiVersion: kagent.dev/v1alpha2
      kind: RemoteMCPServer
      metadata: { name: crm, namespace: kagent }
      spec: { description: Contacts, url: "http://crm.kagent:8080/mcp" }
