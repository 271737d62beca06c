{{- if .Values.serviceMonitor.enabled }}
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: {{ include "surehook.name" . }}
  labels: {{ merge (include "surehook.labels" . | fromYaml) .Values.serviceMonitor.labels | toJson }}
spec:
  selector:
    matchLabels: {{- include "surehook.selector" . | nindent 6 }}
    matchExpressions:
      - { key: app.kubernetes.io/component, operator: Exists }
  endpoints:
    - port: http
      path: /metrics
      interval: {{ .Values.serviceMonitor.interval }}
      # The rules read Surehook's own `service` and `endpoint` labels, and the operator adds labels of those names.
      honorLabels: true
      relabelings:
        - { sourceLabels: [__meta_kubernetes_pod_label_app_kubernetes_io_component], targetLabel: process }
{{- end }}
{{- if .Values.alertRules.enabled }}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: {{ include "surehook.name" . }}
  labels: {{ merge (include "surehook.labels" . | fromYaml) .Values.alertRules.labels | toJson }}
spec: {{- .Files.Get "files/prometheus/rules.yml" | nindent 2 }}
{{- end }}
{{- if .Values.dashboards.enabled }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ include "surehook.name" . }}-dashboards
  labels: {{ merge (include "surehook.labels" . | fromYaml) .Values.dashboards.labels | toJson }}
data:
  {{- range $path, $_ := .Files.Glob "files/grafana/dashboards/*" }}
  {{- /* The sidecar puts every chart's files in one folder. */}}
  surehook-{{ base $path }}: {{ $.Files.Get $path | toJson }}
  {{- end }}
{{- end }}
