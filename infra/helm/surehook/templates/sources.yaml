{{- with .Values.sources }}
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ include "surehook.name" $ }}-sources
  labels: {{- include "surehook.labels" $ | nindent 4 }}
data:
  sources.yml: {{ toJson . }}
{{- end }}
