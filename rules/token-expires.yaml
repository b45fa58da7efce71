title: A header holds a generated token that expires
each: object
severity: warning
why: >-
  kagent copies the value into the agent's configuration once, and does not follow the Secret when it is refreshed.
fix: >-
  Use a credential that lasts, or let a gateway add the token to each call.
references:
  - https://github.com/kagent-dev/kagent/issues/2404
examples:
  - matches: true
    manifests: |
      apiVersion: kagent.dev/v1alpha2
      kind: RemoteMCPServer
      metadata: { name: crm, namespace: kagent }
      spec:
        description: Contacts
        url: http://crm/mcp
        headersFrom:
          - name: Authorization
            valueFrom: { type: Secret, name: crm-token, key: token }
      ---
      apiVersion: external-secrets.io/v1
      kind: ExternalSecret
      metadata: { name: crm-token, namespace: kagent }
      spec:
        dataFrom:
          - sourceRef:
              generatorRef: { kind: GithubAccessToken, name: crm }
  - matches: false
    manifests: |
      apiVersion: kagent.dev/v1alpha2
      kind: RemoteMCPServer
      metadata: { name: crm, namespace: kagent }
      spec:
        description: Contacts
        url: http://crm/mcp
        headersFrom:
          - name: Authorization
            valueFrom: { type: Secret, name: crm-token, key: token }
      ---
      apiVersion: external-secrets.io/v1
      kind: ExternalSecret
      metadata: { name: crm-token, namespace: kagent }
      spec:
        dataFrom:
          - sourceRef:
              generatorRef: { kind: Password, name: crm }
