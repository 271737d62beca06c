import { KafkaClient } from '#surehook/kafka';
import { PACKAGE_ROOT } from '#surehook/local';
import { createInstall, type Install, startReceiver } from '#surehook/testing';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { apiNames } from './schema-names';

/** The OpenAPI document leaves these out. */
const PAGES = ['/docs', '/healthz', '/metrics', '/openapi.json', '/portal', '/readyz'];

/** The routes, topics and metrics of a checkout, as a running `serve all` shows them. */
export async function serverNames(checkout: string): Promise<string[]> {
  const dir = mkdtempSync(join(tmpdir(), 'surehook-names-'));
  const collector = await startReceiver();
  const env = {
    NODE_OPTIONS: `--require ${JSON.stringify(join(PACKAGE_ROOT, 'dist/tools/release/report-metrics.js'))}`,
    METRICS_REPORT: join(dir, 'metrics.json'),
    // The exporter's metrics exist only while traces are exported.
    OTEL_EXPORTER_OTLP_ENDPOINT: collector.url,
  };
  const install = Object.assign(await createInstall({ env }), { checkout });
  try {
    await install.start();
    const names = [...(await routeNames(install)), ...(await topicNames(install))];
    await install.service().terminate();
    return [...names, ...metricNames(env.METRICS_REPORT)];
  } finally {
    await Promise.all([install.stop(), collector.close()]);
    rmSync(dir, { recursive: true });
  }
}

async function routeNames({ api }: Install): Promise<string[]> {
  const pages = PAGES.map(async (path) => ((await api.get(path)).status === 404 ? [] : [`route GET ${path}`]));
  return [...apiNames(await api.ok('GET', '/openapi.json')), ...(await Promise.all(pages)).flat()];
}

async function topicNames({ brokers, prefix }: Install): Promise<string[]> {
  const kafka = new KafkaClient({ brokers: brokers.split(',') });
  const { topics } = await kafka.describeCluster().finally(() => kafka.close());
  return topics.filter((topic) => topic.startsWith(prefix)).map((topic) => `topic ${topic.slice(prefix.length + 1)}`);
}

function metricNames(report: string): string[] {
  const metrics: { name: string; type: string; labelNames: string[] }[] = JSON.parse(readFileSync(report, 'utf8'));
  return metrics
    .filter(({ name }) => name.startsWith('surehook_'))
    .flatMap(({ name, type, labelNames }) => [
      `metric ${name}: ${type}`,
      ...labelNames.map((label) => `metric ${name} label ${label}`),
    ]);
}
