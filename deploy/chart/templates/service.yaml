apiVersion: v1
kind: Service
metadata:
  name: {{ include "kagent-review.name" . }}
  labels:
    {{- include "kagent-review.labels" . | nindent 4 }}
spec:
  selector:
    {{- include "kagent-review.labels" . | nindent 4 }}
    app.kubernetes.io/component: {{ include "kagent-review.front" . }}
  ports:
    - { name: http, port: 80, targetPort: http }
