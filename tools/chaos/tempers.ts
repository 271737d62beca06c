import { jsonItems, jsonMembers } from '#surehook/domain';
import type { Subscriber } from './checker';

/** One kind of endpoint: what it asks for, and how its receiver finds the events in a request. */
export interface Temper {
  /** The start of the types that it subscribes to. */
  prefix: string;
  /** The one subject that its filter lets through. */
  subject?: string;
  ordering?: Subscriber['ordering'];
  /** Unless given, every request is answered with 204 at once. */
  answers?: 'flaky' | 'slow' | 'dead' | 'refuses once';
  /** Its events go to a topic, and not to a URL. */
  isTopic?: true;
  fields?: object;
  /** The bodies of the events that a request's body holds. */
  unpack?(body: string): string[];
}

const WRAPPER = 'wrapped ';

/** Those that release 0.1.0 knows. */
export const PLAIN_TEMPERS: Record<string, Temper> = {
  healthy: { prefix: '' },
  flaky: { prefix: 'invoice.', answers: 'flaky' },
  slow: { prefix: 'report.', answers: 'slow' },
  dead: { prefix: 'refund.', answers: 'dead' },
};

export const LATER_TEMPERS: Record<string, Temper> = {
  'by-subject': { prefix: 'invoice.', ordering: 'subject', answers: 'refuses once' },
  'all-in-order': { prefix: 'invoice.', ordering: 'endpoint', answers: 'refuses once' },
  filtered: { prefix: 'invoice.', subject: 'subject-1' },
  transformed: {
    prefix: 'report.',
    answers: 'flaky',
    fields: { transformation: `function handler(hook) { return { ...hook, payload: '${WRAPPER}' + hook.body }; }` },
    unpack: (body) => [body.slice(WRAPPER.length)],
  },
  batched: {
    prefix: 'invoice.',
    answers: 'flaky',
    fields: { batch: { max_events: 5, max_wait: '500ms' } },
    unpack: (body) => jsonItems(jsonMembers(body).get('events')!.text).map(({ text }) => text),
  },
  kafka: { prefix: 'refund.', isTopic: true },
};

/** Each tenant has one endpoint of each. */
export const TEMPERS = { ...PLAIN_TEMPERS, ...LATER_TEMPERS };
