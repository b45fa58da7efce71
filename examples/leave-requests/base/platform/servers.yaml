apiVersion: kagent.dev/v1alpha2
kind: RemoteMCPServer
metadata:
  name: hr-portal
  namespace: agents
spec:
  description: Leave requests and payslips
  url: http://hr-portal.hr.svc.cluster.local:8080/mcp
---
apiVersion: kagent.dev/v1alpha2
kind: RemoteMCPServer
metadata:
  name: wiki
  namespace: agents
spec:
  description: The company wiki
  url: http://wiki.docs.svc.cluster.local:8080/mcp
