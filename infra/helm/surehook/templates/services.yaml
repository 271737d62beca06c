apiVersion: v1
kind: Service
metadata:
  name: {{ include "surehook.name" . }}
  labels: {{- include "surehook.labels" . | nindent 4 }}
  annotations: {{ toJson .Values.service.annotations }}
spec:
  type: {{ .Values.service.type }}
  selector: {{- include "surehook.selector" . | nindent 4 }}
    app.kubernetes.io/component: {{ include "surehook.front" . }}
  ports:
    - { name: http, port: 8080, targetPort: http }
{{- range $component := include "surehook.served" . | splitList " " }}
---
# For Prometheus, and for the gateway.
apiVersion: v1
kind: Service
metadata:
  name: {{ include "surehook.name" $ }}-{{ $component }}
  labels: {{- include "surehook.labels" $ | nindent 4 }}
    app.kubernetes.io/component: {{ $component }}
spec:
  selector: {{- include "surehook.selector" $ | nindent 4 }}
    app.kubernetes.io/component: {{ $component }}
  ports:
    - { name: http, port: 8080, targetPort: http }
{{- end }}
