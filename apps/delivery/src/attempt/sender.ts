import { Injectable } from '@nestjs/common';
import { type Span, SpanKind, SpanStatusCode } from '@opentelemetry/api';
import {
  type AttemptFailed,
  type AttemptSucceeded,
  batchBody,
  batchId,
  cutPayload,
  deliveryId,
  type Job,
  shapingOf,
  traceIdOf,
} from '#surehook/domain';
import { log, Settings, startSpan, traceparentOf } from '#surehook/runtime';
import { Shaper } from '#surehook/transform';
import type { Outcome } from '../destinations/destination';
import { Destinations } from '../destinations/destinations';
import { countAttempt } from '../metrics';
import { type Transformed, transformFor } from '../shaping/transform-for';
import { buildRequest, type Defaults } from './build-request';
import { factOfAttempt } from './fact-of-attempt';
import { OwnFailure } from './own-failure';
import type { Target } from './targets';

const NO_KEY = "no key in SUREHOOK_ENCRYPTION_KEYS decrypts an endpoint's secrets; the log names the endpoint";
/** The cure is a restart or a change to the endpoint, and neither waits for this. */
const NO_KEY_RETRY_MS = 30_000;

export interface Attempt {
  outcome: Outcome;
  fact: AttemptSucceeded | AttemptFailed;
}

/** One delivery of a batch. */
export interface Member {
  job: Job;
  /** Its event's. */
  id: string;
  envelope: string;
}

export interface BatchAttempt {
  outcome: Outcome;
  /** One for each member, in the order in which they were given. */
  facts: Attempt['fact'][];
}

/** Makes one attempt: signs, sends, and says what came of it. */
@Injectable()
export class Sender {
  private readonly destinations: Destinations;
  private readonly defaults: Defaults;

  constructor(
    private readonly settings: Settings,
    private readonly shaper: Shaper,
  ) {
    const { SUREHOOK_SIGNATURE_HEADER, SUREHOOK_TIMEOUT } = settings.env;
    this.destinations = new Destinations(settings);
    this.defaults = { signatureHeader: SUREHOOK_SIGNATURE_HEADER, timeoutMs: SUREHOOK_TIMEOUT };
  }

  /** An endpoint's failure is an outcome. Ours is thrown, as an `OwnFailure`. Gives nothing if the transformation cancels. */
  async attempt(due: Job, id: string, envelope: string, target: Target): Promise<Attempt | undefined> {
    if (!target.secrets) throw new OwnFailure(NO_KEY, NO_KEY_RETRY_MS);
    if (target.batch) {
      // A test event, which waits for no other. It still has the form that the receiver expects.
      const { outcome, facts } = await this.attemptBatch([{ job: due, id, envelope }], target);
      return { outcome, fact: facts[0]! };
    }
    const { transformation } = target;
    const { webhook: transformed, failure }: Transformed = transformation
      ? await transformFor(this.shaper, due, envelope, { ...target, transformation })
      : {};
    if (transformation && !transformed && !failure) return undefined;

    const span = startSpan(spanName(target), due.traceparent, { kind: SpanKind.CLIENT });
    const job = { ...due, traceparent: traceparentOf(span) };
    const startedAt = Date.now();
    const webhook = { id, job, envelope, traceparent: job.traceparent, transformed };
    const outcome =
      failure ??
      (await this.destinations.send(buildRequest(webhook, target, target.secrets, this.defaults, startedAt), target));
    const fact = factOfAttempt(
      { job, url: transformed?.url ?? target.url, shaping: shapingOf(target), startedAt, endedAt: Date.now(), outcome },
      this.settings.retryPolicy,
    );

    countAttempt(fact, outcome);
    if (span.isRecording()) describeAttempt(span, job, id, target, outcome);
    if (transformed && target.destination === 'http') span.setAttribute('http.request.method', transformed.method);
    const { error } = fact.report;
    if (error) span.setStatus({ code: SpanStatusCode.ERROR });
    span.end();
    if (error) {
      const about = {
        event_id: id,
        endpoint_id: target.id,
        attempt: job.attempt,
        trace_id: traceIdOf(job.traceparent),
      };
      // What the code threw may quote the event, and no erasure reaches a log.
      log.info({ ...about, error: failure ? 'The transformation failed' : error }, 'an attempt failed');
    }
    return { outcome, fact };
  }

  /** Makes one request for all the members. Each gets a fact, and a span in its own trace. */
  async attemptBatch(members: Member[], target: Target): Promise<BatchAttempt> {
    if (!target.secrets) throw new OwnFailure(NO_KEY, NO_KEY_RETRY_MS);
    const id = batchId(members.map((member) => member.id));
    const spans = members.map(({ job }) => startSpan(spanName(target), job.traceparent, { kind: SpanKind.CLIENT }));
    // The request can carry one trace, which the other members' spans link to.
    const carried = spans.find((span) => span.isRecording()) ?? spans[0]!;
    const traceparent = traceparentOf(carried);
    const inOrder = members.toSorted((a, b) => a.job.sequence - b.job.sequence);
    const batch = batchBody(inOrder.map((member) => cutPayload(member.envelope, target.payload)));
    const { job: first, envelope } = members[0]!;
    const startedAt = Date.now();
    const webhook = { id, job: first, envelope, traceparent, batch };
    const message = buildRequest(webhook, target, target.secrets, this.defaults, startedAt);
    const outcome = await this.destinations.send(message, target);

    const made = { url: target.url, startedAt, endedAt: Date.now(), outcome };
    const positions = new Map(inOrder.map((member, at) => [member, at + 1]));
    const facts = members.map((member, at) => {
      const span = spans[at]!;
      const job = Object.assign({}, member.job, { traceparent: traceparentOf(span), batch: id });
      const shaping = { batch: { id, size: members.length, position: positions.get(member)! }, ...shapingOf(target) };
      const fact = factOfAttempt({ job, shaping, ...made }, this.settings.retryPolicy);
      countAttempt(fact, outcome);
      if (span.isRecording()) {
        describeAttempt(span, job, member.id, target, outcome);
        span.setAttributes({ 'surehook.batch.id': id, 'surehook.batch.size': members.length });
        if (span !== carried) span.addLink({ context: carried.spanContext() });
        if (fact.report.error) span.setStatus({ code: SpanStatusCode.ERROR });
      }
      span.end();
      return fact;
    });
    const { error } = facts[0]!.report;
    const about = { batch_id: id, endpoint_id: target.id, attempt: first.attempt, trace_id: traceIdOf(traceparent) };
    if (error) log.info({ ...about, error }, 'an attempt failed');
    return { outcome, facts };
  }
}

const spanName = ({ destination }: Target): string => (destination === 'http' ? 'POST' : `send ${destination}`);

function describeAttempt(span: Span, job: Job, eventId: string, target: Target, outcome: Outcome): void {
  const { hostname, port, protocol } = new URL(target.origin);
  const { kind, cause, status } = outcome;
  span.setAttributes({
    'surehook.event.id': eventId,
    'surehook.tenant.id': target.tenant_id,
    'surehook.endpoint.id': target.id,
    'surehook.delivery.id': deliveryId(job),
    'surehook.run': job.run,
    'surehook.attempt': job.attempt,
    'error.type': kind === 'ok' ? undefined : (cause ?? String(status ?? kind)),
    'server.address': hostname,
  });
  if (target.destination !== 'http') return void span.setAttribute('surehook.destination', target.destination);
  span.setAttributes({
    'http.request.method': 'POST',
    'http.request.resend_count': job.attempt - 1 || undefined,
    'http.response.status_code': status,
    'server.port': Number(port) || (protocol === 'https:' ? 443 : 80),
    // Paths and queries often hold tokens.
    'url.full': `${target.origin}/REDACTED`,
  });
}
