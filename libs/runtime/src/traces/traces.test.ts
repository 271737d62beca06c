import { gunzipSync } from 'node:zlib';
import { SamplingDecision } from '@opentelemetry/sdk-trace-base';
import { freePort } from '#surehook/local';
import { startReceiver } from '#surehook/testing';
import fc from 'fast-check';
import { startBatchSpan, startSpan, traceparentOf, useTracer } from '../tracing';
import { rateLimited } from './samplers';
import { startExporting } from './start-exporting';
import { readTraceSettings } from './trace-settings';

const parent = (flags) => `00-${'ab'.repeat(16)}-${'cd'.repeat(8)}-${flags}`;
let collector;

beforeEach(async () => void (collector = (await startReceiver()).answerWith(200)));
afterEach(async () => {
  useTracer(undefined);
  jest.restoreAllMocks();
  await collector.close();
});

function exportWith(env = {}) {
  jest.replaceProperty(process, 'env', { OTEL_EXPORTER_OTLP_ENDPOINT: collector.url, ...env });
  return startExporting('surehook-test', readTraceSettings(process.env, jest.fn()));
}

describe('with no exporter', () => {
  it("passes the producer's context on unchanged", () => {
    expect(traceparentOf(startSpan('a', parent('01')))).toBe(parent('01'));
  });

  it.each([undefined, 'junk', `00-${'0'.repeat(32)}-${'0'.repeat(16)}-01`])('starts a new trace under %p', (given) => {
    const [first, second] = [1, 2].map(() => traceparentOf(startSpan('a', given)));
    expect(first).toMatch(/^00-[\da-f]{32}-[\da-f]{16}-00$/);
    expect(first).not.toBe(second);
  });
});

describe('the settings', () => {
  const on = { OTEL_EXPORTER_OTLP_ENDPOINT: 'http://127.0.0.1:4318' };

  it.each([
    { OTEL_EXPORTER_OTLP_PROTOCOL: 'grpc' },
    { OTEL_EXPORTER_OTLP_ENDPOINT: ' ' },
    { ...on, OTEL_SDK_DISABLED: 'TRUE' },
    { ...on, OTEL_TRACES_EXPORTER: 'none' },
  ])('export nothing with %j', (env) => expect(readTraceSettings(env, jest.fn())).toBeUndefined());

  it.each([
    { OTEL_EXPORTER_OTLP_PROTOCOL: 'grpc' },
    { OTEL_TRACES_EXPORTER: 'zipkin' },
    { OTEL_TRACES_SAMPLER: 'jaeger_remote' },
    { OTEL_TRACES_SAMPLER_ARG: '10%' },
    { OTEL_TRACES_SAMPLER_ARG: '10', OTEL_TRACES_SAMPLER: 'traceidratio' },
    { OTEL_EXPORTER_OTLP_HEADERS: 'Authorization: Bearer x' },
    { OTEL_EXPORTER_OTLP_TRACES_PROTOCOL: 'grpc', OTEL_EXPORTER_OTLP_PROTOCOL: 'http/json' },
    { OTEL_BSP_MAX_QUEUE_SIZE: '-1' },
  ])('warn of %j by name, and go on without it', (env) => {
    const [warn, [name]] = [jest.fn(), Object.keys(env)];
    expect(readTraceSettings({ ...on, ...env }, warn)).toEqual(readTraceSettings({ ...on, ...env, [name]: '' }, warn));
    expect(warn.mock.calls).toEqual([[expect.stringContaining(`${name}: expected`)]]);
  });

  it.each(['OTEL_EXPORTER_OTLP_ENDPOINT', 'OTEL_EXPORTER_OTLP_TRACES_ENDPOINT'])(
    'export nothing after a bad %s',
    (name) => {
      const warn = jest.fn();
      expect(readTraceSettings({ ...on, [name]: 'collector:4318' }, warn)).toBeUndefined();
      expect(warn.mock.calls).toEqual([[expect.stringMatching(`^${name}: expected.*No trace is exported`)]]);
    },
  );

  it('reach the collector: protocol, path, headers, compression and resource', async () => {
    const stop = await exportWith({
      OTEL_EXPORTER_OTLP_PROTOCOL: 'grpc',
      OTEL_EXPORTER_OTLP_TRACES_PROTOCOL: 'http/json',
      OTEL_EXPORTER_OTLP_HEADERS: 'authorization=Basic%20YQ==,x-team=payments',
      OTEL_EXPORTER_OTLP_COMPRESSION: 'gzip',
      OTEL_SERVICE_NAME: 'webhooks',
      OTEL_RESOURCE_ATTRIBUTES: 'deployment.environment.name=staging',
    });
    startSpan('a', undefined).end();
    await stop();
    const [{ target, headers, body }] = await collector.requests(1);
    expect([target, headers.authorization, headers['x-team']]).toEqual(['/v1/traces', 'Basic YQ==', 'payments']);
    expect(JSON.parse(gunzipSync(body)).resourceSpans[0].resource.attributes).toEqual(
      expect.arrayContaining([
        { key: 'service.name', value: { stringValue: 'webhooks' } },
        { key: 'deployment.environment.name', value: { stringValue: 'staging' } },
      ]),
    );
  });
});

describe('sampling', () => {
  it.each([
    [{}, [true, true, false]],
    [{ OTEL_TRACES_SAMPLER_ARG: '0' }, [false, true, false]],
    [{ OTEL_TRACES_SAMPLER: 'always_on' }, [true, true, true]],
    [{ OTEL_TRACES_SAMPLER: 'parentbased_always_off' }, [false, true, false]],
    [{ OTEL_TRACES_SAMPLER: 'traceidratio', OTEL_TRACES_SAMPLER_ARG: '0' }, [false, false, false]],
  ])('with %j takes a new trace, a sampled one and an unsampled one: %j', async (env, expected) => {
    await exportWith(env);
    const spans = [undefined, parent('01'), parent('00')].map((given) => startSpan('a', given));
    expect(spans.map((span) => span.isRecording())).toEqual(expected);
    expect(spans.map((span) => startBatchSpan('batch', [span]).isRecording())).toEqual(expected);
  });

  it('keeps within its rate and burst, and drops nothing below the rate', () => {
    const property = fc.property(fc.array(fc.nat(400), { maxLength: 500, size: 'max' }), fc.nat(5), (gapsMs, shift) => {
      const run = (gaps) => {
        let now = 0;
        const sampler = rateLimited(5, () => now);
        const decisions = gaps.map((gap) => ((now += gap), sampler.shouldSample().decision));
        return { now, sampled: decisions.filter((each) => each === SamplingDecision.RECORD_AND_SAMPLED).length };
      };
      const busy = run(gapsMs.map((gap) => gap >> shift));
      expect(busy.sampled).toBeLessThanOrEqual(50 + (5 * busy.now) / 1000);
      expect(busy.sampled).toBeGreaterThanOrEqual(Math.min(50, gapsMs.length));
      expect(run(gapsMs.map((gap) => gap + 200)).sampled).toBe(gapsMs.length);
    });
    fc.assert(property, { seed: 1 });
  });
});

it("exports a whole burst that is five times the SDK's own queue", async () => {
  await exportWith({ OTEL_EXPORTER_OTLP_PROTOCOL: 'http/json', OTEL_BSP_SCHEDULE_DELAY: '10' });
  for (let count = 0; count < 10_240; count++) startSpan('a', parent('01')).end();
  const sizes = (await collector.requests(20)).map(
    ({ body }) => JSON.parse(body).resourceSpans[0].scopeSpans[0].spans.length,
  );
  expect(sizes).toEqual(Array(20).fill(512));
});

it.each([
  ['hangs', async () => collector.answerWith('hang').url],
  ['refuses connections', async () => `http://127.0.0.1:${await freePort()}`],
])('stops soon when the collector %s, and at once if it has been silent', async (_, address) => {
  const stop = await exportWith({ OTEL_EXPORTER_OTLP_ENDPOINT: await address(), OTEL_EXPORTER_OTLP_TIMEOUT: '6000' });
  startSpan('a', undefined).end();
  const startedAt = Date.now();
  await stop();
  expect(Date.now() - startedAt).toBeLessThan(3500);
  const nextTurn = new Promise((resolve) => setTimeout(resolve, 200, 'waited'));
  expect(await Promise.race([stop(), nextTurn])).toBeUndefined();
});
