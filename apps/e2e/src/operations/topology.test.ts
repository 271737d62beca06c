import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parser } from '@grafana/lezer-traceql';
import { PACKAGE_ROOT } from '#surehook/local';
import { ApiClient, eventually, startReceiver } from '#surehook/testing';
import { dashboardQueries, rules, traceQueries } from './prometheus-files';
import { outline, startTopology, STORY, tellStory } from './traced-story';

let topology, surehook, collector;

beforeAll(async () => {
  collector = (await startReceiver()).answerWith(200);
  topology = await startTopology({
    OTEL_EXPORTER_OTLP_ENDPOINT: collector.url,
    OTEL_EXPORTER_OTLP_PROTOCOL: 'http/json',
  });
  surehook = topology.surehook;
}, 240_000);
afterAll(() => Promise.all([topology?.stop(), collector.close()]));

const valuesOf = (attributes) => Object.fromEntries(attributes.map(({ key, value }) => [key, Object.values(value)[0]]));

const exportedSpans = () =>
  collector.received
    .flatMap(({ body }) => JSON.parse(body).resourceSpans)
    .flatMap(({ resource, scopeSpans }) =>
      scopeSpans[0].spans.map((span) => ({
        ...span,
        id: span.spanId,
        parentId: span.parentSpanId,
        service: valuesOf(resource.attributes)['service.name'],
        attributes: valuesOf(span.attributes),
      })),
    );

const metricsOfAll = async () =>
  (await Promise.all(surehook.processes.map(({ url }) => new ApiClient(url).get('/metrics')))).map(({ text }) => text);

describe('an outbox row that fails, is retried, dies and is replayed', () => {
  const producer = { traceId: randomBytes(16).toString('hex'), spanId: randomBytes(8).toString('hex') };
  const trace = () => exportedSpans().filter(({ traceId }) => traceId === producer.traceId);
  const named = (name) => trace().filter((span) => span.name === name);
  let story;

  beforeAll(async () => {
    story = await tellStory(topology, producer);
    await collector.until(() => trace().length >= STORY.match(/\n/g).length);
  });

  it("is one trace under the producer's span, with no orphan", () => {
    expect(outline(trace(), producer.spanId)).toBe(STORY.replaceAll('PREFIX', surehook.prefix));
    expect(trace()).toHaveLength(STORY.match(/\n/g).length);
  });

  it("hands each attempt's span to the receiver, and the trace's id to the delivery log and the process's log", async () => {
    expect(story.requests.map(({ headers }) => headers.traceparent).sort()).toEqual(
      named('POST')
        .map(({ id }) => `00-${producer.traceId}-${id}-01`)
        .sort(),
    );
    await eventually(async () => {
      const attempts = await surehook.api.list(`/v1/deliveries/${story.delivery.id}/attempts`);
      expect(attempts.map(({ trace_id }) => trace_id)).toEqual(Array(3).fill(producer.traceId));
    });
    const logged = surehook
      .service('delivery')
      .logs.trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    expect(logged).toContainEqual(expect.objectContaining({ event_id: story.eventId, trace_id: producer.traceId }));
  });

  it('can be searched by its ids, and follows the conventions', () => {
    const ids = { 'surehook.event.id': story.eventId, 'surehook.tenant.id': story.tenant_id };
    const [CLIENT, PRODUCER, CONSUMER, ERROR] = [3, 4, 5, 2];
    expect(named(`send ${surehook.prefix}.events`)).toMatchObject([
      { kind: PRODUCER, attributes: { 'messaging.system': 'kafka', 'messaging.operation.type': 'send' } },
    ]);
    expect(named('ingest')).toMatchObject([
      { kind: CONSUMER, attributes: { ...ids, 'messaging.destination.name': `${surehook.prefix}.events` } },
    ]);
    expect(named('POST')[0]).toMatchObject({
      kind: CLIENT,
      status: { code: ERROR },
      attributes: {
        ...ids,
        'surehook.endpoint.id': story.endpoint.id,
        'http.request.method': 'POST',
        'http.response.status_code': 500,
        'error.type': '500',
        'server.address': '127.0.0.1',
        'server.port': topology.receiver.port,
      },
    });
  });

  it.each(traceQueries)('has a span with every attribute of the well-formed TraceQL query %s', (query) => {
    const names = [];
    const enter = ({ name, from, to }) => {
      if (name === 'AttributeField') names.push(query.slice(from, to).replace(/^span\./, ''));
    };
    parser.configure({ strict: true }).parse(query).iterate({ enter });
    expect(names).not.toEqual([]);
    expect(trace().map(({ attributes }) => Object.keys(attributes))).toContainEqual(expect.arrayContaining(names));
  });

  it('is linked from the batches that carried it', () =>
    eventually(() => {
      const batchesOf = ({ id }) => exportedSpans().filter(({ links }) => links.some(({ spanId }) => spanId === id));
      const namesOf = (spans) => new Set(spans.map(({ name }) => name));
      // A new tenant's first event is in two commits: the first finds no feed to lock.
      expect(namesOf(batchesOf(named('ingest')[0]))).toEqual(new Set(['commit events']));
      expect(namesOf(batchesOf(named(`send ${surehook.prefix}.events`)[0]))).toEqual(new Set(['send batch']));
    }));

  it('leaves no secret and no payload in a span, a log or a metric', async () => {
    const emitted = [...collector.received.map(({ body }) => body), surehook.logs, ...(await metricsOfAll())].join();
    for (const secret of ['confidential', story.endpoint.secret, surehook.adminKey])
      expect(emitted).not.toContain(secret);
  });
});

it('has every metric that a rule or a dashboard reads, and documents every metric that it has', async () => {
  const served = new Set(
    [...(await metricsOfAll()).join('').matchAll(/^# TYPE (surehook_\w+)/gm)].map(([, name]) => name),
  );
  const read = [...rules.map(({ expr }) => expr), ...dashboardQueries].join().match(/surehook_\w+/g);
  expect(read.filter((name) => !served.has(name.replace(/_bucket$/, '')))).toEqual([]);
  const page = readFileSync(join(PACKAGE_ROOT, 'docs/observability.md'), 'utf8');
  expect([...served].filter((name) => !page.includes(`\`${name}\``))).toEqual([]);
});

describe('the gateway', () => {
  it('takes every route of the API to a service that has it', async () => {
    const { paths } = await surehook.api.ok('GET', '/openapi.json');
    const routes = Object.entries(paths).flatMap(([path, methods]) =>
      Object.keys(methods).map((method) => [method, path]),
    );
    expect(routes.length).toBeGreaterThan(40);
    // Only a route's owner asks for a key; any other service says 404.
    for (const [method, path] of routes) {
      const target = `${path.replace(/\{\w+\}/g, 'a%2Fb')}?x=/y`;
      const { status } = await surehook.api.as(undefined).request(method.toUpperCase(), target);
      expect([method, path, status]).toEqual([method, path, 401]);
    }
  });

  it('serves the pages, and hides the metrics', async () => {
    expect((await surehook.api.get('/')).headers.location).toBe('portal/');
    expect((await surehook.api.get('/docs')).status).toBe(200);
    for (const path of ['/metrics', '/%6detrics']) expect((await surehook.api.get(path)).status).toBe(404);
  });

  it("passes a request of 15 MiB, and refuses one of 17 MiB in the API's own way", async () => {
    const event = { tenant_id: 'large', type: 'blob', data: 'x'.repeat(2 ** 20 - 2) };
    const batch = (size) => surehook.api.post('/v1/events/batch', { events: Array(size).fill(event) });
    expect((await batch(15)).status).toBe(202);
    expect(await batch(17)).toMatchObject({ status: 413, body: { code: 'request_too_large' } });
  });

  it('asks callers to come back while a service is down, and serves the others', async () => {
    await surehook.service('history').kill();
    expect(await surehook.api.get('/v1/events/invoice.html')).toMatchObject({
      status: 503,
      headers: { 'retry-after': '1', 'content-type': 'application/problem+json' },
      body: { code: 'unavailable', detail: expect.stringContaining('history') },
    });
    expect((await surehook.api.publish({ tenant_id: 'acme' })).sequence).toBe(1);
  });
});
