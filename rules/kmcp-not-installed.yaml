title: An MCPServer has no kmcp to run it
each: object
severity: warning
why: The 0.x chart installed kmcp, and the 1.0 chart does not.
fix: Install kmcp by itself, or run the server as a Deployment.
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
      apiVersion: kagent.dev/v1alpha1
      kind: MCPServer
      metadata: { name: crm, namespace: kagent }
      spec:
        transportType: stdio
        deployment: { image: "ghcr.io/acme/crm:1.0.0", cmd: crm, port: 3000 }
  - matches: false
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
      apiVersion: argoproj.io/v1alpha1
      kind: Application
      metadata: { name: kmcp }
      spec:
        source:
          chart: kmcp
          targetRevision: 0.3.0
          helm:
            valuesObject: {}
        destination:
          namespace: kagent
      ---
      apiVersion: kagent.dev/v1alpha1
      kind: MCPServer
      metadata: { name: crm, namespace: kagent }
      spec:
        transportType: stdio
        deployment: { image: "ghcr.io/acme/crm:1.0.0", cmd: crm, port: 3000 }
