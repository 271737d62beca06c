import { join } from 'node:path';
import { PACKAGE_ROOT } from '#surehook/local';
import { ApiClient, createDatabase, createInstall, runCli, SERVICES, startReceiver } from '#surehook/testing';
import { readPrometheusFile } from '../operations/prometheus-files';
import { startCluster } from './cluster';
import { Node } from './node';

const CHART = join(PACKAGE_ROOT, 'infra/helm/surehook');
let cluster, node, install, application, receiver, settings;

/** The operator's own definitions are not at hand, so these take any spec. */
const definitionOf = (kind) => ({
  apiVersion: 'apiextensions.k8s.io/v1',
  kind: 'CustomResourceDefinition',
  metadata: { name: `${kind.toLowerCase()}s.monitoring.coreos.com` },
  spec: {
    group: 'monitoring.coreos.com',
    scope: 'Namespaced',
    names: { kind, plural: `${kind.toLowerCase()}s` },
    versions: [
      {
        name: 'v1',
        served: true,
        storage: true,
        schema: { openAPIV3Schema: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true } },
      },
    ],
  },
});

beforeAll(async () => {
  [cluster, install, application, receiver] = await Promise.all([
    startCluster(),
    createInstall(),
    createDatabase(),
    startReceiver(),
  ]);
  node = new Node(cluster);
  await application.sql((await runCli(['outbox', 'sql', '--role', new URL(application.url).username])).stdout);
  const { SUREHOOK_KAFKA_PREFIX, SUREHOOK_EGRESS_ALLOW } = install.env;
  settings = { SUREHOOK_KAFKA_PREFIX, SUREHOOK_EGRESS_ALLOW, SUREHOOK_KAFKA_PARTITIONS: 2 };
  const stringData = { ...install.env, SHOP_URL: application.url };
  await cluster.create({ apiVersion: 'v1', kind: 'Secret', metadata: { name: 'surehook' }, stringData });
  await cluster.kubectl('create', 'serviceaccount', 'default');
  await cluster.kubectl('label', 'namespace', 'default', 'pod-security.kubernetes.io/enforce=restricted');
  for (const kind of ['ServiceMonitor', 'PrometheusRule']) await cluster.create(definitionOf(kind));
}, 900_000);

afterAll(async () => {
  await node?.stop();
  await Promise.all([cluster?.stop(), install?.stop(), receiver?.close()]);
  await application?.drop();
});

async function deploy(verb, values) {
  await Promise.all([cluster.helm([verb, 'surehook', CHART], values), node.runHook()]);
  await node.runDeployments();
  return new ApiClient(`http://127.0.0.1:${node.ports.surehook}`, install.adminKey);
}

const namesOf = async (kind) => (await cluster.get(kind)).items.map(({ metadata }) => metadata.name);
const envOf = async (service) =>
  (await cluster.get('deployment', `surehook-${service}`)).spec.template.spec.containers[0].env;

it('installs one Deployment that delivers', async () => {
  const api = await deploy('install', { settings });
  expect(await namesOf('deployments,poddisruptionbudgets,jobs')).toEqual(['surehook-all', 'surehook-all']);
  await api.createEndpoint({ tenant_id: 'acme', url: receiver.url });
  await receiver.requestFor((await api.publish({ tenant_id: 'acme' })).id);
}, 300_000);

describe('upgraded to a Deployment for each service, with every option', () => {
  let api;
  beforeAll(async () => {
    const peers = [{ namespaceSelector: { matchLabels: { team: 'platform' } } }];
    api = await deploy('upgrade', {
      split: true,
      settings: { ...settings, SUREHOOK_BREAKER_FAILURES: 1000000, SUREHOOK_PORTAL_NAME: 'Pay$(HOME): "us"' },
      secrets: { SHOP_URL: { services: ['relay', 'ingest'] } },
      sources: "outboxes: [{ name: shop, url: '${SHOP_URL}', table: webhook_outbox }]",
      services: { delivery: { autoscaling: { enabled: true } }, relay: { disruptionBudget: { enabled: false } } },
      ingress: { enabled: true, host: 'hooks.test', tlsSecret: 'hooks' },
      networkPolicy: { enabled: true, apiFrom: peers, metricsFrom: peers, egress: [{ to: peers }] },
      ...Object.fromEntries(['serviceMonitor', 'alertRules', 'dashboards'].map((name) => [name, { enabled: true }])),
    });
  }, 400_000);

  it('delivers from an outbox and through the gateway, to the endpoint from before', async () => {
    await application.sql(
      "INSERT INTO webhook_outbox (tenant_id, event_id, event_type, payload) VALUES ('acme', 'row', 'paid', '{}')",
    );
    await receiver.requestFor('row');
    await receiver.requestFor((await api.publish({ tenant_id: 'acme' })).id);
    expect(await api.list('/v1/events', { tenant_id: 'acme' })).toHaveLength(3);
    expect((await api.ok('POST', '/v1/tenants/acme/portal-links')).url).toMatch(/^https:\/\/hooks.test\//);
  });

  it('gives each service only its own secrets, and settings as they were written', async () => {
    const holders = { SUREHOOK_ADMIN_KEY: [], SUREHOOK_ENCRYPTION_KEYS: [], SHOP_URL: [] };
    for (const service of SERVICES) for (const { name } of await envOf(service)) holders[name]?.push(service);
    expect(holders).toEqual({
      SUREHOOK_ADMIN_KEY: ['control', 'ingest', 'history', 'recovery'],
      SUREHOOK_ENCRYPTION_KEYS: ['control', 'delivery'],
      SHOP_URL: ['ingest', 'relay'],
    });
    expect(await envOf('control')).toContainEqual({ name: 'SUREHOOK_PORTAL_NAME', value: 'Pay$$(HOME): "us"' });
  });

  it('scales, guards and watches what was asked for', async () => {
    expect(await namesOf('horizontalpodautoscalers')).toEqual(['surehook-delivery']);
    expect(await namesOf('poddisruptionbudgets')).toHaveLength(SERVICES.length);
    expect(await namesOf('poddisruptionbudgets')).not.toContain('surehook-relay');
    expect(await namesOf('networkpolicies')).toEqual(['surehook', 'surehook-api', 'surehook-webhooks']);
    expect(await namesOf('servicemonitors')).toEqual(['surehook']);
    expect((await cluster.get('prometheusrule', 'surehook')).spec).toEqual(readPrometheusFile('rules.yml'));
    const { data } = await cluster.get('configmap', 'surehook-dashboards');
    expect(JSON.parse(data['surehook-overview.json']).panels).not.toEqual([]);
  });

  it('lets the API and the portal through the Ingress, and not the metrics', async () => {
    const { paths } = (await cluster.get('ingress', 'surehook')).spec.rules[0].http;
    const passes = (target) =>
      paths.some(({ path, pathType }) => target === path || (pathType === 'Prefix' && target.startsWith(path)));
    const routes = Object.keys((await api.ok('GET', '/openapi.json')).paths);
    expect([...routes, '/', '/portal/', '/docs', '/metrics'].filter((target) => !passes(target))).toEqual(['/metrics']);
  });
});

it.each([
  [{ settings: { SUREHOOK_RETENSION: '1d' } }, /SUREHOOK_RETENSION/],
  [{ services: { deliverry: {} } }, /deliverry/],
  [{ defaults: { replicas: 'two' } }, /replicas/],
  [{ ingress: { enabled: true } }, /ingress.host is required/],
  [{ networkPolicy: { enabled: true } }, /apiFrom must name/],
])('refuses %j by name', (values, cause) => expect(cluster.helm(['template', CHART], values)).rejects.toThrow(cause));
