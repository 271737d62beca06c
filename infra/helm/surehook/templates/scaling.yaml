{{- range $component := include "surehook.components" . | splitList " " }}
{{- $own := include "surehook.valuesOf" (list $ $component) | fromYaml }}
{{- $name := printf "%s-%s" (include "surehook.name" $) $component }}
{{- if $own.disruptionBudget.enabled }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: {{ $name }}
  labels: {{- include "surehook.labels" $ | nindent 4 }}
spec:
  maxUnavailable: {{ toJson $own.disruptionBudget.maxUnavailable }}
  selector:
    matchLabels: {{- include "surehook.selector" $ | nindent 6 }}
      app.kubernetes.io/component: {{ $component }}
{{- end }}
{{- if $own.autoscaling.enabled }}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: {{ $name }}
  labels: {{- include "surehook.labels" $ | nindent 4 }}
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: {{ $name }} }
  minReplicas: {{ int $own.autoscaling.minReplicas }}
  maxReplicas: {{ int $own.autoscaling.maxReplicas }}
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: { type: Utilization, averageUtilization: {{ int $own.autoscaling.targetCPUUtilizationPercentage }} }
{{- end }}
{{- end }}
