import { ROOT_CONTEXT, trace, type Span, type SpanOptions, type Tracer } from '@opentelemetry/api';
import { parseTraceParent } from '@opentelemetry/core';
import { AlwaysOffSampler, BasicTracerProvider, ParentBasedSampler } from '@opentelemetry/sdk-trace-base';

// Until an exporter is set up, spans still get ids: receivers and the delivery log see a trace either way.
let tracer = new BasicTracerProvider({ sampler: new ParentBasedSampler({ root: new AlwaysOffSampler() }) }).getTracer(
  'surehook',
);

export function useTracer(exporting: Tracer): void {
  tracer = exporting;
}

/** The context travels as a `traceparent` in rows and records, not in async storage: every hop is batched. */
export function startSpan(name: string, traceparent: string | null | undefined, options?: SpanOptions): Span {
  const parent = traceparent ? parseTraceParent(traceparent) : null;
  const context = parent ? trace.setSpanContext(ROOT_CONTEXT, { ...parent, isRemote: true }) : ROOT_CONTEXT;
  return tracer.startSpan(name, options, context);
}

export function traceparentOf(span: Span): string {
  const { traceId, spanId, traceFlags } = span.spanContext();
  return `00-${traceId}-${spanId}-0${traceFlags & 1}`;
}
