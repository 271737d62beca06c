import { SERVICES } from '#surehook/domain';
import { settingsSchema } from '#surehook/runtime';
import { z } from 'zod';

/** The API server checks what passes straight through to it. */
const object = z.looseObject({});
const objects = z.array(object);
const labels = z.record(z.string(), z.string());
const count = z.int().min(1);
const enabled = z.boolean();

// The chart's probes and Services depend on the first two, and it mounts the third.
const OURS = ['SUREHOOK_HOST', 'SUREHOOK_PORT', 'SUREHOOK_SOURCES'];
const known = Object.keys(settingsSchema.shape).filter((name) => !OURS.includes(name));
/** Catches a misspelt setting, and lets others' variables through. */
const variable = z.union([
  z.enum(known.flatMap((name) => [name, `${name}_FILE`])),
  z
    .string()
    .regex(/^[A-Za-z_]\w*$/)
    .meta({ not: { pattern: '^SUREHOOK_' } }),
]);

const settings = z.record(variable.meta({ id: 'variable' }), z.union([z.string(), z.number(), z.boolean()]));
const secret = z.strictObject({
  name: z.string(),
  key: z.string(),
  services: z.array(z.enum([...SERVICES, 'migrate'])),
});
const secrets = z.record(settings.keyType, secret.partial());

const workload = z
  .strictObject({
    replicas: z.int().min(0),
    processes: z.union([count.max(64), z.literal('auto')]),
    resources: object,
    autoscaling: z
      .strictObject({ enabled, minReplicas: count, maxReplicas: count, targetCPUUtilizationPercentage: count })
      .partial(),
    disruptionBudget: z.strictObject({ enabled, maxUnavailable: z.union([count, z.string()]) }).partial(),
    readinessPath: z.enum(['/readyz', '/healthz']),
    terminationGracePeriodSeconds: count,
    serviceAccountName: z.string(),
    podAnnotations: labels,
    podLabels: labels,
    nodeSelector: labels,
    tolerations: objects,
    affinity: object,
    volumes: objects,
    volumeMounts: objects,
    settings,
    secrets,
  })
  .partial();

const values = z.strictObject({
  global: object.optional(),
  image: z.strictObject({
    repository: z.string().min(1),
    tag: z.string(),
    pullPolicy: z.enum(['Always', 'IfNotPresent', 'Never']),
  }),
  imagePullSecrets: objects,
  split: z.boolean(),
  settings,
  existingSecret: z.string().min(1),
  secrets,
  sources: z.string(),
  defaults: workload.omit({ settings: true, secrets: true }),
  services: z.partialRecord(z.enum([...SERVICES, 'all', 'migrate', 'gateway']), workload),
  migrate: z.strictObject({ enabled }),
  gateway: z.strictObject({ image: z.string().min(1) }),
  podSecurityContext: object,
  securityContext: object,
  service: z.strictObject({ type: z.enum(['ClusterIP', 'NodePort', 'LoadBalancer']), annotations: labels }),
  ingress: z.strictObject({
    enabled,
    host: z.string(),
    className: z.string(),
    annotations: labels,
    tlsSecret: z.string(),
  }),
  networkPolicy: z.strictObject({ enabled, apiFrom: objects, metricsFrom: objects, egress: objects }),
  serviceMonitor: z.strictObject({ enabled, interval: z.string(), labels }),
  alertRules: z.strictObject({ enabled, labels }),
  dashboards: z.strictObject({ enabled, labels }),
});

export function helmValuesSchema(): object {
  return z.toJSONSchema(values, { target: 'draft-7' });
}
