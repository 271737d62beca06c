{{- with .Values.networkPolicy }}
{{- if .enabled }}
{{- $name := include "surehook.name" $ }}
{{- $ours := dict "podSelector" (dict "matchLabels" (include "surehook.selector" $ | fromYaml)) }}
{{- $gateway := deepCopy $ours }}
{{- $_ := set $gateway.podSelector.matchLabels "app.kubernetes.io/component" "gateway" }}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: {{ $name }}
  labels: {{- include "surehook.labels" $ | nindent 4 }}
spec:
  podSelector: {{ toJson $ours.podSelector }}
  policyTypes: [Ingress{{ if .egress }}, Egress{{ end }}]
  ingress:
    - from: {{ append .metricsFrom $gateway | toJson }}
      ports: [{ port: 8080 }]
  {{- with .egress }}
  egress:
    - ports: [{ port: 53, protocol: UDP }, { port: 53, protocol: TCP }]
    - to: [{{ toJson $ours }}]
    {{- toYaml . | nindent 4 }}
  {{- end }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: {{ $name }}-api
  labels: {{- include "surehook.labels" $ | nindent 4 }}
spec:
  podSelector:
    matchLabels: {{- include "surehook.selector" $ | nindent 6 }}
      app.kubernetes.io/component: {{ include "surehook.front" $ }}
  policyTypes: [Ingress]
  ingress:
    {{- /* To Kubernetes, an empty list would mean everyone. */}}
    {{- if not .apiFrom }}{{ fail "networkPolicy.apiFrom must name who may call the API" }}{{ end }}
    - from: {{ toJson .apiFrom }}
      ports: [{ port: 8080 }]
    {{- if and $.Values.split (include "surehook.hasSvixApi" $) }}
    {{- $ingest := deepCopy $ours }}
    {{- $_ := set $ingest.podSelector.matchLabels "app.kubernetes.io/component" "ingest" }}
    # Ingest answers Svix's API by calling Surehook's own.
    - from: [{{ toJson $ingest }}]
      ports: [{ port: 8080 }]
    {{- end }}
{{- if .egress }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: {{ $name }}-webhooks
  labels: {{- include "surehook.labels" $ | nindent 4 }}
spec:
  podSelector:
    matchLabels: {{- include "surehook.selector" $ | nindent 6 }}
      app.kubernetes.io/component: {{ ternary "delivery" "all" $.Values.split }}
  policyTypes: [Egress]
  egress:
    # Public addresses: a second fence behind the address guard.
    - to:
        - ipBlock:
            cidr: 0.0.0.0/0
            except: [10.0.0.0/8, 100.64.0.0/10, 169.254.0.0/16, 172.16.0.0/12, 192.168.0.0/16]
        - ipBlock: { cidr: '2000::/3' }
{{- end }}
{{- end }}
{{- end }}
