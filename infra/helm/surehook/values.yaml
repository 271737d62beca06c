# docs/kubernetes.md explains these.

image:
  # Build it from infra/docker/Dockerfile, and push it where your cluster can pull it.
  repository: surehook
  # The chart's appVersion if empty.
  tag: ''
  pullPolicy: IfNotPresent
imagePullSecrets: []

# false: one Deployment that runs `serve all`. true: a Deployment for each service, and a gateway in front of them.
split: false

# Settings that are not secret, by their names in docs/settings.md. One that is given here is not read from a Secret.
settings: {}

# The Secret that you have made. The chart makes none.
existingSecret: surehook
# The variables that come from it. Each may give another Secret's `name`, another `key`, and the `services` that get it.
secrets:
  SUREHOOK_DATABASE_URL: {}
  SUREHOOK_KAFKA_BROKERS: {}
  SUREHOOK_ADMIN_KEY: {}
  SUREHOOK_ENCRYPTION_KEYS: {}

# The sources file, as text. Write passwords as ${NAME}, and add NAME to `secrets`.
sources: ''

# For every Deployment of Surehook, and where it applies for the migration.
defaults:
  replicas: 2
  # In each pod: a number, or `auto` for one a core, within the pod's limits. Raise `resources` with it.
  processes: 1
  resources:
    requests: { cpu: 250m, memory: 512Mi }
    # No CPU limit: a process uses about one core at most, and throttling it delays webhooks.
    limits: { memory: 1Gi }
  autoscaling: { enabled: false, minReplicas: 2, maxReplicas: 12, targetCPUUtilizationPercentage: 200 }
  disruptionBudget: { enabled: true, maxUnavailable: 1 }
  readinessPath: /readyz
  terminationGracePeriodSeconds: 30
  serviceAccountName: ''
  podAnnotations: {}
  podLabels: {}
  nodeSelector: {}
  tolerations: []
  affinity: {}
  # For files such as a CA.
  volumes: []
  volumeMounts: []

# Over `defaults`, by service, or for `all`, `migrate` or `gateway`. Each may also have `settings` and `secrets`.
services:
  gateway:
    resources:
      requests: { cpu: 100m, memory: 64Mi }
      limits: { memory: 512Mi }

migrate:
  # A Job before each install and upgrade. Without it, run `surehook migrate` yourself.
  enabled: true

gateway:
  image: nginx:1.28.0-alpine

podSecurityContext:
  runAsNonRoot: true
  runAsUser: 1000
  runAsGroup: 1000
  seccompProfile: { type: RuntimeDefault }
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: { drop: [ALL] }

service:
  type: ClusterIP
  annotations: {}

ingress:
  enabled: false
  # Also gives SUREHOOK_PUBLIC_URL its default.
  host: ''
  className: ''
  annotations: {}
  tlsSecret: ''

networkPolicy:
  enabled: false
  # The peers that may call the API and the portal, such as the ingress controller and your producers.
  apiFrom: []
  # The peers that may read /metrics from each process.
  metricsFrom: []
  # Rules for Postgres, Kafka and whatever else you configure. With none, outgoing traffic is not confined.
  egress: []

# The first two need the Prometheus operator, and the third Grafana's sidecar.
serviceMonitor:
  enabled: false
  interval: 10s
  labels: {}
alertRules:
  enabled: false
  labels: {}
dashboards:
  enabled: false
  labels: { grafana_dashboard: '1' }
