{{- with .Values.ingress }}
{{- if .enabled }}
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: {{ include "surehook.name" $ }}
  labels: {{- include "surehook.labels" $ | nindent 4 }}
  annotations: {{ toJson .annotations }}
spec:
  {{- with .className }}
  ingressClassName: {{ quote . }}
  {{- end }}
  {{- if .tlsSecret }}
  tls:
    - { hosts: [{{ quote .host }}], secretName: {{ quote .tlsSecret }} }
  {{- end }}
  rules:
    - host: {{ required "ingress.host is required with ingress.enabled" .host | quote }}
      http:
        # Listed one by one, since /metrics names tenants and needs no key.
        paths:
          {{- $paths := ($.Files.Get "files/services.json" | fromJson).publicPaths }}
          {{- if include "surehook.hasSvixApi" $ }}{{ $paths = append $paths "/api/v1" }}{{ end }}
          {{- range $paths }}
          - path: {{ . }}
            {{- /* Some controllers refuse a dot in a path of the other two types. */}}
            pathType: {{ eq . "/" | ternary "Exact" (contains "." . | ternary "ImplementationSpecific" "Prefix") }}
            backend:
              service: { name: {{ include "surehook.name" $ }}, port: { name: http } }
          {{- end }}
{{- end }}
{{- end }}
