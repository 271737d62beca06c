{{- if .Values.split }}
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ include "surehook.name" . }}-gateway
  labels: {{- include "surehook.labels" . | nindent 4 }}
data:
  {{- (.Files.Glob "files/gateway/*").AsConfig | nindent 2 }}
  upstreams.conf: |
    {{- range (.Files.Get "files/services.json" | fromJson).routeOwners }}
    upstream {{ . }} {
      server {{ include "surehook.name" $ }}-{{ . }}:8080;
      keepalive 256;
      # A connection stays with one pod, so new pods get traffic only as connections are renewed.
      keepalive_time 1m;
    }
    {{- end }}
{{- end }}
