import {
  type Attributes,
  INVALID_SPAN_CONTEXT,
  ROOT_CONTEXT,
  type Span,
  type SpanContext,
  type SpanOptions,
  trace,
  TraceFlags,
  type Tracer,
} from '@opentelemetry/api';
import { parseTraceParent } from '@opentelemetry/core';
import { randomUUID } from 'node:crypto';

let tracer: Tracer | undefined;
let followsParent = false;

export function useTracer(exporting: Tracer | undefined, parentBased = false): void {
  [tracer, followsParent] = [exporting, parentBased];
}

/** The context travels as a `traceparent` in rows and records, not in async storage: every hop is batched. */
export function startSpan(name: string, traceparent: string | null | undefined, options?: SpanOptions): Span {
  const parent = traceparent ? parseTraceParent(traceparent) : null;
  // With nothing exported, the context passes through as it is: a span id of ours would orphan the receiver's spans.
  if (!tracer) return trace.wrapSpanContext(parent ?? unsampledContext());
  // Under load nearly every trace is unsampled, and asking the SDK again at each hop is most of what tracing costs.
  if (followsParent && parent && !(parent.traceFlags & TraceFlags.SAMPLED)) return trace.wrapSpanContext(parent);
  const context = parent ? trace.setSpanContext(ROOT_CONTEXT, { ...parent, isRemote: true }) : ROOT_CONTEXT;
  return tracer.startSpan(name, options, context);
}

/** Work done for many traces at once, linked to those that are sampled. If none is, it records nothing. */
export function startBatchSpan(name: string, members: readonly Span[], options?: SpanOptions): Span {
  const links = members.filter((span) => span.isRecording()).map((span) => ({ context: span.spanContext() }));
  if (!tracer || links.length === 0) return trace.wrapSpanContext(INVALID_SPAN_CONTEXT);
  const attributes = { ...options?.attributes, 'messaging.batch.message_count': members.length };
  return tracer.startSpan(name, { ...options, attributes, links }, ROOT_CONTEXT);
}

export function traceparentOf(span: Span): string {
  const { traceId, spanId, traceFlags } = span.spanContext();
  return `00-${traceId}-${spanId}-0${traceFlags & TraceFlags.SAMPLED}`;
}

/** What OpenTelemetry's messaging conventions ask of a span. */
export function kafkaAttributes(operation: 'send' | 'process', topic: string): Attributes {
  return {
    'messaging.system': 'kafka',
    'messaging.operation.name': operation,
    'messaging.operation.type': operation,
    'messaging.destination.name': topic,
  };
}

/** Receivers, the logs and the delivery log share a trace id even when nothing is exported. */
function unsampledContext(): SpanContext {
  const traceId = randomUUID().replaceAll('-', '');
  return { traceId, spanId: traceId.slice(16), traceFlags: TraceFlags.NONE };
}
