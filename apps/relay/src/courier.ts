import type { OutgoingRecord, Producer } from '#surehook/kafka';
import { kafkaAttributes, startBatchSpan, startSpan, traceparentOf } from '#surehook/runtime';
import { type Attributes, type Span, SpanKind, SpanStatusCode } from '@opentelemetry/api';
import type { Counter } from 'prom-client';
import { rowsRelayed } from './metrics';

export interface Shipment {
  /** Roughly the memory that it holds until it is done. */
  bytes: number;
  done: Promise<void>;
}

export const KAFKA_STALLED = 'Kafka does not take the records';

const RECORD_OVERHEAD_BYTES = 512;
const BATCH_SPAN = { kind: SpanKind.CLIENT, attributes: { 'messaging.system': 'kafka' } };

/** The records of some rows, and a span for each row. */
export class Parcel {
  readonly records: OutgoingRecord[] = [];
  readonly spans: Span[] = [];

  /** Starts a row's span under the row's own context, and gives the context for its records. */
  trace(topic: string, parent: string | null | undefined, attributes: Attributes): string {
    const span = startSpan(`send ${topic}`, parent, { kind: SpanKind.PRODUCER });
    if (span.isRecording()) span.setAttributes({ ...attributes, ...kafkaAttributes('send', topic) });
    this.spans.push(span);
    return traceparentOf(span);
  }
}

/** Takes one source's rows to Kafka. */
export class Courier {
  private readonly unanswered = new Set<Promise<void>>();
  private readonly relayed: Counter.Internal;

  constructor(
    source: string,
    private readonly producer: Producer,
    private readonly timeoutMs: number,
  ) {
    this.relayed = rowsRelayed.labels(source);
    this.relayed.inc(0);
  }

  /** Fails when Kafka takes too long, so that a copy which can reach it gets the source. */
  send({ records, spans }: Parcel): Shipment {
    const answer = this.write(records, spans);
    const done = new Promise<void>((resolve, reject) => {
      const timer = setTimeout(() => reject(new Error(KAFKA_STALLED)), this.timeoutMs);
      const answered: Promise<void> = answer.then(resolve, reject).then(() => {
        clearTimeout(timer);
        this.unanswered.delete(answered);
      });
      this.unanswered.add(answered);
    });
    return { bytes: records.reduce((sum, { value }) => sum + (value?.length ?? 0) + RECORD_OVERHEAD_BYTES, 0), done };
  }

  /** The producer keeps trying after `send` has given up, so this resolves when Kafka is back. */
  async idle(): Promise<void> {
    await Promise.all(this.unanswered);
  }

  private async write(records: OutgoingRecord[], spans: Span[]): Promise<void> {
    const batch = startBatchSpan('send batch', spans, BATCH_SPAN);
    try {
      await this.producer.send(records);
      this.relayed.inc(spans.length);
    } catch (error) {
      for (const span of [batch, ...spans]) span.setStatus({ code: SpanStatusCode.ERROR });
      throw error;
    } finally {
      for (const span of [batch, ...spans]) span.end();
    }
  }
}
