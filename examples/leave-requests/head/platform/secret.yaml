apiVersion: external-secrets.io/v1
kind: ExternalSecret
metadata:
  name: hr-portal
  namespace: agents
spec:
  secretStoreRef:
    kind: ClusterSecretStore
    name: vault
  data:
    - secretKey: token
      remoteRef:
        key: hr-portal
