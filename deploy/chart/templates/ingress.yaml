{{- if .Values.ingress.host }}
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: {{ include "kagent-review.name" . }}
  labels:
    {{- include "kagent-review.labels" . | nindent 4 }}
  annotations: {{ toJson .Values.ingress.annotations }}
spec:
  {{- with .Values.ingress.className }}
  ingressClassName: {{ quote . }}
  {{- end }}
  {{- if .Values.ingress.tlsSecret }}
  tls:
    - hosts: [{{ quote .Values.ingress.host }}]
      secretName: {{ quote .Values.ingress.tlsSecret }}
  {{- end }}
  rules:
    - host: {{ quote .Values.ingress.host }}
      http:
        paths:
          - path: /api/github/webhooks
            pathType: Exact
            backend:
              service:
                name: {{ include "kagent-review.name" . }}
                port: { name: http }
{{- end }}
