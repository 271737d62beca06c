import { SpanStatusCode } from '@opentelemetry/api';
import type { Job, Transformation } from '#surehook/domain';
import { startSpan } from '#surehook/runtime';
import type { Shaper, Webhook } from '#surehook/transform';
import { OwnFailure } from '../attempt/own-failure';
import type { Target } from '../attempt/targets';
import type { Outcome } from '../destinations/destination';

/** Neither, if the code cancelled the delivery. */
export interface Transformed {
  webhook?: Webhook;
  failure?: Outcome;
}

/** Runs an endpoint's transformation for one attempt. */
export async function transformFor(
  shaper: Shaper,
  job: Job,
  envelope: string,
  target: Target & { transformation: Transformation },
): Promise<Transformed> {
  const span = startSpan('transform', job.traceparent);
  span.setAttribute('surehook.transformation.version', target.transformation.version);
  try {
    const result = await shaper.transform(target, envelope);
    if (result.error === undefined) {
      // Whoever sent a test is waiting for an attempt to read.
      return !result.webhook && job.test ? failed('transformation', 'it cancelled this test event') : result;
    }
    span.setStatus({ code: SpanStatusCode.ERROR });
    // Code that loops is as costly as a receiver that hangs, so the breaker backs off from it too.
    return failed(result.overran ? 'timeout' : 'transformation', result.error);
  } catch (error) {
    throw new OwnFailure(`the thread that runs transformations failed: ${(error as Error).message}`);
  } finally {
    span.end();
  }
}

function failed(cause: 'timeout' | 'transformation', why: string): Transformed {
  const kind = cause === 'timeout' ? 'unavailable' : 'rejected';
  return { failure: { kind, cause, error: `The transformation failed: ${why}` } };
}
