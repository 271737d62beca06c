import {
  AlwaysOffSampler,
  AlwaysOnSampler,
  ParentBasedSampler,
  type Sampler,
  SamplingDecision,
  TraceIdRatioBasedSampler,
} from '@opentelemetry/sdk-trace-base';
import type { TraceSettings } from './trace-settings';

const DEFAULT_TRACES_PER_SECOND = 50;
const BURST_SECONDS = 10;

const SAMPLED = { decision: SamplingDecision.RECORD_AND_SAMPLED };
const DROPPED = { decision: SamplingDecision.NOT_RECORD };

/** Every trace of a quiet install, and a bounded cost for a busy one. */
export function rateLimited(perSecond: number, now: () => number = () => performance.now()): Sampler {
  const burst = perSecond > 0 ? Math.max(1, perSecond * BURST_SECONDS) : 0;
  let tokens = burst;
  let filledAt = now();
  return {
    shouldSample() {
      const at = now();
      tokens = Math.min(burst, tokens + ((at - filledAt) / 1000) * perSecond);
      filledAt = at;
      if (tokens < 1) return DROPPED;
      tokens--;
      return SAMPLED;
    },
  };
}

export function chooseSampler({ OTEL_TRACES_SAMPLER: name, OTEL_TRACES_SAMPLER_ARG: arg }: TraceSettings): Sampler {
  const root = rootSampler(name.replace('parentbased_', ''), arg);
  const chosen = name.startsWith('parentbased_') ? new ParentBasedSampler({ root }) : root;
  return {
    // Only a batch's span has links, and only to spans that were sampled.
    shouldSample: (context, traceId, spanName, kind, attributes, links) =>
      links.length > 0 ? SAMPLED : chosen.shouldSample(context, traceId, spanName, kind, attributes, links),
  };
}

function rootSampler(name: string, arg: number | undefined): Sampler {
  if (name === 'ratelimited') return rateLimited(arg ?? DEFAULT_TRACES_PER_SECOND);
  if (name === 'traceidratio') return new TraceIdRatioBasedSampler(arg ?? 1);
  return name === 'always_on' ? new AlwaysOnSampler() : new AlwaysOffSampler();
}
