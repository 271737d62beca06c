{{- if .Values.migrate.enabled }}
{{- $which := list . "migrate" }}
{{- $own := include "surehook.valuesOf" $which | fromYaml }}
# It runs before anything else of the chart exists, so it uses nothing else of it.
apiVersion: batch/v1
kind: Job
metadata:
  name: {{ include "surehook.name" . }}-migrate
  labels: {{- include "surehook.labels" . | nindent 4 }}
  annotations:
    helm.sh/hook: pre-install,pre-upgrade
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
spec:
  backoffLimit: 2
  template:
    metadata:
      labels: {{- include "surehook.podLabels" $which | nindent 8 }}
      annotations: {{ toJson $own.podAnnotations }}
    spec:
      {{- include "surehook.podSpec" $which | nindent 6 }}
      restartPolicy: Never
      containers:
        - name: migrate
          {{- include "surehook.image" . | nindent 10 }}
          args: [migrate]
          env: {{- include "surehook.env" $which | indent 12 }}
          resources: {{ toJson $own.resources }}
          securityContext: {{ toJson .Values.securityContext }}
          volumeMounts: {{ toJson $own.volumeMounts }}
      volumes: {{ toJson $own.volumes }}
{{- end }}
