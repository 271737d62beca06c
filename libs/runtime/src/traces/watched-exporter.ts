import { type ExportResult, ExportResultCode } from '@opentelemetry/core';
import type { ReadableSpan, SpanExporter } from '@opentelemetry/sdk-trace-base';
import { Counter } from 'prom-client';
import { log } from '../log';

const exported = new Counter({
  name: 'surehook_spans_exported_total',
  help: 'Spans offered to the collector, by result',
  labelNames: ['result'],
});

/** Says when the collector stops and starts taking spans, which the SDK keeps to itself. */
export class WatchedExporter implements SpanExporter {
  private unansweredSince?: number;
  private failing = false;

  constructor(private readonly exporter: SpanExporter) {}

  /** How long the collector has been offered spans without taking any. */
  get silentMs(): number {
    return this.unansweredSince === undefined ? 0 : performance.now() - this.unansweredSince;
  }

  export(spans: ReadableSpan[], done: (result: ExportResult) => void): void {
    this.unansweredSince ??= performance.now();
    this.exporter.export(spans, (result) => {
      const failed = result.code !== ExportResultCode.SUCCESS;
      exported.inc({ result: failed ? 'failure' : 'success' }, spans.length);
      if (failed && !this.failing) log.warn({ err: result.error }, 'the trace collector takes no spans; dropping them');
      if (!failed && this.failing) log.info('the trace collector takes spans again');
      if (!failed) this.unansweredSince = undefined;
      this.failing = failed;
      done(result);
    });
  }

  shutdown(): Promise<void> {
    return this.exporter.shutdown();
  }
}
