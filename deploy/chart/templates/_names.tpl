{{- define "kagent-review.name" -}}
{{- $name := ternary .Release.Name (printf "%s-%s" .Release.Name .Chart.Name) (contains .Chart.Name .Release.Name) -}}
{{- $name | trunc 56 | trimSuffix "-" -}}
{{- end -}}

{{- define "kagent-review.labels" -}}
app.kubernetes.io/name: {{ .Chart.Name }}
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end -}}

{{/* The role of the pods that take webhooks. */}}
{{- define "kagent-review.front" -}}
{{- ternary "web" "all" (gt (int .Values.workers) 0) -}}
{{- end -}}
