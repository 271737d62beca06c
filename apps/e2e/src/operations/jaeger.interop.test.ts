import { existsSync, mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { CACHE_DIR, Child, freePort } from '#surehook/local';
import { ApiClient, eventually } from '#surehook/testing';
import { outline, startTopology, STORY, tellStory } from './traced-story';

const VERSION = '1.75.0';
const COMMAND = 'github.com/jaegertracing/jaeger/cmd/jaeger';
const cwd = join(CACHE_DIR, `jaeger-${VERSION}`);

/** Needs Go, and some minutes the first time. */
async function buildJaeger() {
  rmSync(cwd, { recursive: true, force: true });
  mkdirSync(cwd, { recursive: true });
  for (const step of ['mod init jaeger-build', `get -tool ${COMMAND}@v${VERSION}`, `build -o jaeger ${COMMAND}`]) {
    await new Child('go', step.split(' '), { cwd }).succeeded();
  }
}

let jaeger, queries, topology;

beforeAll(async () => {
  if (!existsSync(join(cwd, 'jaeger'))) await buildJaeger();
  const [otlp, http, grpc] = (await Promise.all([freePort(), freePort(), freePort()])).map(
    (port) => `127.0.0.1:${port}`,
  );
  const config = {
    receivers: { otlp: { protocols: { http: { endpoint: otlp } } } },
    exporters: { jaeger_storage_exporter: { trace_storage: 'memory' } },
    extensions: {
      jaeger_storage: { backends: { memory: { memory: { max_traces: 1000 } } } },
      jaeger_query: { storage: { traces: 'memory' }, http: { endpoint: http }, grpc: { endpoint: grpc } },
    },
    service: {
      extensions: ['jaeger_storage', 'jaeger_query'],
      pipelines: { traces: { receivers: ['otlp'], exporters: ['jaeger_storage_exporter'] } },
      telemetry: { metrics: { level: 'none' } },
    },
  };
  // Jaeger would otherwise send traces of its own to the default port.
  const env = { OTEL_TRACES_SAMPLER: 'always_off' };
  jaeger = new Child(join(cwd, 'jaeger'), [`--config=yaml:${JSON.stringify(config)}`], { env });
  await jaeger.printed(/Everything is ready/);
  queries = new ApiClient(`http://${http}`);
  topology = await startTopology({ OTEL_EXPORTER_OTLP_ENDPOINT: `http://${otlp}` });
}, 1_800_000);

afterAll(() => Promise.all([topology?.stop(), jaeger?.stop()]));

async function search(service, tags) {
  const { data } = (await queries.get('/api/traces', { service, tags: JSON.stringify(tags) })).body;
  return data.map(({ spans, processes }) =>
    spans.map(({ spanID, operationName, processID, references }) => ({
      id: spanID,
      name: operationName,
      service: processes[processID].serviceName,
      parentId: references.find(({ refType }) => refType === 'CHILD_OF')?.spanID,
    })),
  );
}

it('finds each trace by its event, tenant and endpoint, whole and with no orphan', async () => {
  const stories = await Promise.all([1, 2, 3].map(() => tellStory(topology)));
  for (const { eventId, tenant_id, endpoint } of stories) {
    for (const [service, tags] of [
      ['surehook-ingest', { 'surehook.event.id': eventId }],
      ['surehook-ingest', { 'surehook.tenant.id': tenant_id }],
      ['surehook-delivery', { 'surehook.endpoint.id': endpoint.id }],
    ]) {
      await eventually(async () => {
        const traces = await search(service, tags);
        expect(traces.map((spans) => outline(spans))).toEqual([STORY.replaceAll('PREFIX', topology.surehook.prefix)]);
        expect(traces[0]).toHaveLength(STORY.match(/\n/g).length);
      });
    }
  }
});
