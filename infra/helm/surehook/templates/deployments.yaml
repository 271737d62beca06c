{{- range $component := include "surehook.components" . | splitList " " }}
{{- $which := list $ $component }}
{{- $own := include "surehook.valuesOf" $which | fromYaml }}
{{- $isGateway := eq $component "gateway" }}
{{- $files := ternary "gateway" "sources" $isGateway }}
{{- $hasFiles := or $isGateway (include "surehook.readsSources" $which) }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ include "surehook.name" $ }}-{{ $component }}
  labels: {{- include "surehook.labels" $ | nindent 4 }}
spec:
  {{- if not $own.autoscaling.enabled }}
  replicas: {{ int $own.replicas }}
  {{- end }}
  strategy:
    rollingUpdate: { maxUnavailable: 0, maxSurge: 1 }
  selector:
    matchLabels: {{- include "surehook.selector" $ | nindent 6 }}
      app.kubernetes.io/component: {{ $component }}
  template:
    metadata:
      labels: {{- include "surehook.podLabels" $which | nindent 8 }}
      {{- $annotations := $own.podAnnotations }}
      {{- if $hasFiles }}
      {{- /* The files are read at the start, so a change must restart the pods. */}}
      {{- $_ := set $annotations "checksum/files" (include (printf "%s/%s.yaml" $.Template.BasePath $files) $ | sha256sum) }}
      {{- end }}
      annotations: {{ toJson $annotations }}
    spec:
      {{- include "surehook.podSpec" $which | nindent 6 }}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {{- include "surehook.selector" $ | nindent 14 }}
              app.kubernetes.io/component: {{ $component }}
      {{- $volumes := $own.volumes }}
      {{- $mounts := $own.volumeMounts }}
      {{- if $hasFiles }}
      {{- $volumes = append $volumes (dict "name" "files" "configMap" (dict "name" (printf "%s-%s" (include "surehook.name" $) $files))) }}
      {{- $mounts = append $mounts (dict "name" "files" "mountPath" "/etc/surehook" "readOnly" true) }}
      {{- end }}
      containers:
        - name: {{ $component }}
          {{- if $isGateway }}
          {{- range $name, $path := dict "pid" "/tmp" "buffers" "/var/cache/nginx" }}
          {{- $volumes = append $volumes (dict "name" $name "emptyDir" dict) }}
          {{- $mounts = append $mounts (dict "name" $name "mountPath" $path) }}
          {{- end }}
          image: {{ $.Values.gateway.image | quote }}
          command: [nginx, -e, stderr, -c, /etc/surehook/nginx.conf, -g, daemon off;]
          readinessProbe:
            tcpSocket: { port: http }
          {{- else }}
          {{- include "surehook.image" $ | nindent 10 }}
          args: [serve, {{ $component }}, --no-migrate]
          env: {{- include "surehook.env" $which | indent 12 }}
          startupProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 2
            failureThreshold: 90
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: { path: {{ $own.readinessPath }}, port: http }
            periodSeconds: 5
            timeoutSeconds: 5
          {{- end }}
          ports:
            - { name: http, containerPort: 8080 }
          lifecycle:
            # Requests still arrive for a moment after a pod is told to stop.
            preStop:
              exec: { command: [sleep, '5'] }
          resources: {{ toJson $own.resources }}
          securityContext: {{ toJson $.Values.securityContext }}
          volumeMounts: {{ toJson $mounts }}
      volumes: {{ toJson $volumes }}
{{- end }}
