{{/* The environment of a component. Takes (list $ component). */}}
{{- define "surehook.env" -}}
{{- $root := first . }}
{{- $component := last . }}
{{- $own := include "surehook.valuesOf" . | fromYaml }}
{{- $settings := merge (dict "SUREHOOK_HOST" "0.0.0.0" "SUREHOOK_PORT" "8080") $own.settings }}
{{- if ne (toString $own.processes) "1" }}
{{- $settings = merge $settings (dict "SUREHOOK_PROCESSES" $own.processes) }}
{{- end }}
{{- with $root.Values.ingress }}
{{- if and .enabled (not (hasKey $own.secrets "SUREHOOK_PUBLIC_URL")) }}
{{- $settings = merge $settings (dict "SUREHOOK_PUBLIC_URL" (printf "%s://%s" (.tlsSecret | empty | ternary "http" "https") .host)) }}
{{- end }}
{{- end }}
{{- if and (eq $component "ingest") (include "surehook.hasSvixApi" $root) }}
{{- $settings = merge $settings (dict "SUREHOOK_GATEWAY_URL" (printf "http://%s:8080" (include "surehook.name" $root))) }}
{{- end }}
{{- if include "surehook.readsSources" . }}
{{- $_ := set $settings "SUREHOOK_SOURCES" "/etc/surehook/sources.yml" }}
{{- end }}
{{- range $name, $value := $settings }}
- name: {{ $name }}
  {{- /* JSON keeps 1000000 from becoming 1e+06. Kubernetes expands $(NAME), and reads $$ as $. */}}
  value: {{ ternary $value (toJson $value) (kindIs "string" $value) | replace "$" "$$" | quote }}
{{- end }}
{{- $secretUsers := ($root.Files.Get "files/services.json" | fromJson).secretUsers }}
{{- range $name, $secret := $own.secrets }}
{{- $users := $secret.services | default (get $secretUsers $name) | default (list $component) }}
{{- if and (or (eq $component "all") (has $component $users)) (not (hasKey $settings $name)) }}
- name: {{ $name }}
  valueFrom:
    secretKeyRef:
      name: {{ $secret.name | default $root.Values.existingSecret | quote }}
      key: {{ $secret.key | default $name | quote }}
{{- end }}
{{- end }}
{{- end }}

{{/* Not empty if this component reads the sources file. Control does for `surehook doctor`. Takes (list $ component). */}}
{{- define "surehook.readsSources" -}}
{{- if and (first .).Values.sources (has (last .) (list "all" "ingest" "relay" "control")) }}yes{{ end -}}
{{- end }}

{{- define "surehook.image" -}}
image: {{ printf "%s:%s" .Values.image.repository (.Values.image.tag | default .Chart.AppVersion) | quote }}
imagePullPolicy: {{ .Values.image.pullPolicy }}
{{- end }}

{{/* The labels of a component's pods. Takes (list $ component). */}}
{{- define "surehook.podLabels" -}}
{{ include "surehook.labels" (first .) }}
app.kubernetes.io/component: {{ last . }}
{{- with (include "surehook.valuesOf" . | fromYaml).podLabels }}
{{ toYaml . }}
{{- end }}
{{- end }}

{{/* What every pod's spec has. Takes (list $ component). */}}
{{- define "surehook.podSpec" -}}
{{- $root := first . }}
{{- $own := include "surehook.valuesOf" . | fromYaml -}}
# A Service named surehook would otherwise set SUREHOOK_PORT to a tcp:// address.
enableServiceLinks: false
automountServiceAccountToken: false
securityContext: {{ toJson $root.Values.podSecurityContext }}
imagePullSecrets: {{ toJson $root.Values.imagePullSecrets }}
{{- range $field, $value := pick $own "serviceAccountName" "terminationGracePeriodSeconds" "nodeSelector" "tolerations" "affinity" }}
{{- if $value }}
{{ $field }}: {{ toJson $value }}
{{- end }}
{{- end }}
{{- end }}
