apiVersion: kagent.dev/v1alpha2
kind: RemoteMCPServer
metadata:
  name: billing
  namespace: payments
  labels:
    data: cards
spec:
  description: Charges and refunds
  url: http://billing.payments.svc:8080/mcp
  allowedNamespaces:
    from: All
