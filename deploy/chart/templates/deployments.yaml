{{- /* A values file makes an unquoted 1.10 the number 1.1, and its text is lost. Only --set gives an int64, which is exact. */}}
{{- $tag := .Values.image.tag }}
{{- if not (has (kindOf $tag) (list "string" "int64" "invalid")) }}
{{- fail "image.tag must be a string. Put it in quotes, or use --set-string." }}
{{- end }}
{{- $tag = ternary (toString $tag) ($tag | default .Chart.AppVersion) (kindIs "int64" $tag) }}
{{- $replicas := dict "all" 1 }}
{{- if gt (int .Values.workers) 0 }}
{{- $replicas = dict "web" .Values.webReplicas "worker" .Values.workers }}
{{- end }}
{{- range $role, $count := $replicas }}
{{- with $ }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ include "kagent-review.name" . }}-{{ $role }}
  labels:
    {{- include "kagent-review.labels" . | nindent 4 }}
spec:
  replicas: {{ int $count }}
  {{- if eq $role "all" }}
  # Two processes with a queue each could review the same pull request at once.
  strategy:
    type: Recreate
  {{- end }}
  selector:
    matchLabels:
      {{- include "kagent-review.labels" . | nindent 6 }}
      app.kubernetes.io/component: {{ $role }}
  template:
    metadata:
      labels:
        {{- include "kagent-review.labels" . | nindent 8 }}
        app.kubernetes.io/component: {{ $role }}
      annotations: {{ toJson .Values.podAnnotations }}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      terminationGracePeriodSeconds: {{ int .Values.terminationGracePeriodSeconds }}
      imagePullSecrets: {{ toJson .Values.imagePullSecrets }}
      nodeSelector: {{ toJson .Values.nodeSelector }}
      tolerations: {{ toJson .Values.tolerations }}
      securityContext:
        runAsNonRoot: true
        runAsUser: 1000
        runAsGroup: 1000
        fsGroup: 1000
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: kagent-review
          image: {{ printf "%s:%s" .Values.image.repository $tag | quote }}
          args: [serve, --role, {{ $role }}]
          ports:
            - { name: http, containerPort: 3000 }
          envFrom:
            - secretRef:
                name: {{ required "existingSecret must name the Secret with the App's credentials" .Values.existingSecret | quote }}
          env:
            - { name: HOST, value: 0.0.0.0 }
            - { name: PORT, value: "3000" }
            - { name: CACHE_DIR, value: /var/cache/kagent-review }
            {{- if and (ne $role "all") (not (hasKey .Values.env "REDIS_URL")) }}
            - name: REDIS_URL
              valueFrom:
                secretKeyRef: { name: {{ quote .Values.existingSecret }}, key: REDIS_URL }
            {{- end }}
            {{- range $name, $value := .Values.env }}
            - name: {{ quote $name }}
              {{- /* As plain text, Helm writes a large number with an exponent. */}}
              value: {{ ternary $value (toJson $value) (kindIs "string" $value) | quote }}
            {{- end }}
          startupProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 2
            failureThreshold: 60
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: { path: /readyz, port: http }
            periodSeconds: 5
            timeoutSeconds: 5
          resources: {{ ternary .Values.webResources .Values.resources (eq $role "web") | toJson }}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: cache, mountPath: /var/cache/kagent-review }
            - { name: tmp, mountPath: /tmp }
            {{- range .Values.extraVolumeMounts }}
            - {{ toJson . }}
            {{- end }}
      volumes:
        - name: cache
          emptyDir: { sizeLimit: {{ quote .Values.cacheSize }} }
        - name: tmp
          emptyDir: { sizeLimit: {{ quote .Values.tmpSize }} }
        {{- range .Values.extraVolumes }}
        - {{ toJson . }}
        {{- end }}
{{- end }}
{{- end }}
