import { isSpanContextValid, trace } from '@opentelemetry/api';

/** The active OpenTelemetry span as a W3C `traceparent`, if there is one. */
export function activeTraceparent(): string | undefined {
  const span = trace.getActiveSpan()?.spanContext();
  if (!span || !isSpanContextValid(span)) return undefined;
  return `00-${span.traceId}-${span.spanId}-${span.traceFlags.toString(16).padStart(2, '0')}`;
}
