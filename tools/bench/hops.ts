import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { listen, type Json } from '#surehook/testing';
import { type Context, type Result, Rig } from './rig';

const PER_SECOND = 50;

const median = (values: number[]): number => values.sort((a, b) => a - b)[values.length >> 1]!;

/** When each span of an event's trace starts and ends, in ms from the start of the first, by medians. */
function timeline(spans: Json[]): Record<string, string> {
  const origins = new Map(
    spans.filter(({ name }) => name === 'ingest').map((span) => [span.traceId, span.startTimeUnixNano]),
  );
  const own = spans.filter(({ traceId }) => origins.has(traceId));
  const rows = [...new Set<string>(own.map(({ name }) => name))].map((name) => {
    const at = (field: string): number =>
      median(
        own
          .filter((span) => span.name === name)
          .map((span) => Number(BigInt(span[field]) - BigInt(origins.get(span.traceId))) / 1e6),
      );
    return { name, start: at('startTimeUnixNano'), end: at('endTimeUnixNano') };
  });
  rows.sort((a, b) => a.start - b.start);
  return Object.fromEntries(rows.map(({ name, start, end }) => [name, `${start.toFixed(1)} to ${end.toFixed(1)} ms`]));
}

/** Where the time of a single event goes, as its own trace tells it. */
export async function hops(context: Context): Promise<Result[]> {
  const spans: Json[] = [];
  const collector = createServer(async (request, response) => {
    const { resourceSpans } = (await json(request).catch(() => ({ resourceSpans: [] }))) as Json;
    for (const { scopeSpans } of resourceSpans) for (const scope of scopeSpans) spans.push(...scope.spans);
    response.end('{}');
  });
  const env = {
    OTEL_EXPORTER_OTLP_ENDPOINT: `http://127.0.0.1:${await listen(collector)}`,
    OTEL_EXPORTER_OTLP_PROTOCOL: 'http/json',
  };
  return Rig.run(context, { env }, async (rig) => {
    const since = BigInt(Date.now()) * 1_000_000n;
    const result = await rig.measure('hops', () => rig.traffic.steady(PER_SECOND, context.sizes.seconds));
    return [{ ...result, details: timeline(spans.filter((span) => BigInt(span.startTimeUnixNano) >= since)) }];
  }).finally(() => collector.close().closeAllConnections());
}
