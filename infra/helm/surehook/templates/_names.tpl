{{/* Short enough that the longest suffix still fits in a name of 63 characters. */}}
{{- define "surehook.name" -}}
{{- ternary .Release.Name (printf "%s-surehook" .Release.Name) (contains "surehook" .Release.Name) | trunc 52 | trimSuffix "-" -}}
{{- end }}

{{- define "surehook.selector" -}}
app.kubernetes.io/name: surehook
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{- define "surehook.labels" -}}
{{ include "surehook.selector" . }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
{{- end }}

{{/* What follows `surehook serve` in each Deployment, with spaces between. */}}
{{- define "surehook.served" -}}
{{- ternary ((.Files.Get "files/services.json" | fromJson).services | join " ") "all" .Values.split -}}
{{- end }}

{{/* Every Deployment's component, with spaces between. */}}
{{- define "surehook.components" -}}
{{- include "surehook.served" . }}{{ if .Values.split }} gateway{{ end -}}
{{- end }}

{{/* The component that callers reach. */}}
{{- define "surehook.front" -}}
{{- ternary "gateway" "all" .Values.split -}}
{{- end }}

{{/* A component's own values over the defaults, as YAML. Takes (list $ component). */}}
{{- define "surehook.valuesOf" -}}
{{- $root := first . }}
{{- $shared := merge (pick $root.Values "settings" "secrets") $root.Values.defaults | deepCopy }}
{{- mergeOverwrite $shared (get $root.Values.services (last .) | default dict | deepCopy) | toYaml }}
{{- end }}

{{/* Not empty if the settings turn Svix's API on. */}}
{{- define "surehook.hasSvixApi" -}}
{{- $own := include "surehook.valuesOf" (list . (ternary "ingest" "all" .Values.split)) | fromYaml }}
{{- if has (get $own.settings "SUREHOOK_SVIX_API" | toString | lower) (list "true" "1" "yes" "y" "on" "enabled") }}yes{{ end -}}
{{- end }}
