title: kagent's UI, controller or tool server is exposed outside the cluster
each: change
when: >-
  change.kind in ["exposure-added", "exposure-changed"] && change.direction == "wider"
risk: high
why: >-
  None of them has a login of its own, so whoever reaches one can use every agent or every tool.
fix: Check who can reach the address, and that a proxy in front of it asks them to log in.
references:
  - docs/risk.md
examples:
  - matches: true
    manifests: |
      apiVersion: networking.k8s.io/v1
      kind: Ingress
      metadata: { name: web, namespace: kagent }
      spec:
        defaultBackend:
          service: { name: kagent-oauth2-proxy }
    edit:
      replace: kagent-oauth2-proxy
      with: kagent-ui
  - matches: false
    manifests: |
      apiVersion: networking.k8s.io/v1
      kind: Ingress
      metadata: { name: web, namespace: kagent }
      spec:
        defaultBackend:
          service: { name: kagent-ui }
    edit:
      replace: kagent-ui
      with: kagent-oauth2-proxy
