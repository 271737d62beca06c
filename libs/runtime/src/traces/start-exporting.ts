import { defaultResource, detectResources, envDetector, resourceFromAttributes } from '@opentelemetry/resources';
import { BasicTracerProvider, BatchSpanProcessor } from '@opentelemetry/sdk-trace-base';
import { hostname } from 'node:os';
import { pause } from '../retrying';
import { useTracer } from '../tracing';
import { chooseSampler } from './samplers';
import type { TraceSettings } from './trace-settings';
import { WatchedExporter } from './watched-exporter';

const LAST_EXPORT_MS = 1000;

/** Gives the function that sends the last spans. The exporters read their address, headers and TLS files themselves. */
export async function startExporting(serviceName: string, settings: TraceSettings): Promise<() => Promise<void>> {
  const protocol = settings.OTEL_EXPORTER_OTLP_TRACES_PROTOCOL ?? settings.OTEL_EXPORTER_OTLP_PROTOCOL;
  const { OTLPTraceExporter } = await (protocol === 'http/json'
    ? import('@opentelemetry/exporter-trace-otlp-http')
    : import('@opentelemetry/exporter-trace-otlp-proto'));
  const exporter = new WatchedExporter(new OTLPTraceExporter());
  const own = { 'service.name': serviceName, 'service.instance.id': `${hostname()}:${process.pid}` };
  const provider = new BasicTracerProvider({
    // No other detector: some of them call cloud metadata addresses.
    resource: defaultResource()
      .merge(resourceFromAttributes(own))
      .merge(detectResources({ detectors: [envDetector] })),
    sampler: chooseSampler(settings),
    spanProcessors: [
      new BatchSpanProcessor(exporter, {
        maxQueueSize: settings.OTEL_BSP_MAX_QUEUE_SIZE,
        scheduledDelayMillis: settings.OTEL_BSP_SCHEDULE_DELAY,
      }),
    ],
  });
  useTracer(provider.getTracer('surehook'), settings.OTEL_TRACES_SAMPLER.startsWith('parentbased_'));

  return async () => {
    const patienceMs = LAST_EXPORT_MS - exporter.silentMs;
    // The exporter has logged any failure.
    if (patienceMs > 0) await Promise.race([provider.shutdown().catch(() => undefined), pause(patienceMs)]);
  };
}
