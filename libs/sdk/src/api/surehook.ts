import { randomUUID } from 'node:crypto';
import { type ExactEvent, parseEvent } from '../event';
import { bodyText, eventText, newEventId, type OutgoingEvent } from '../sending/outgoing-event';
import { type EventPage, readEventPage } from './event-page';
import {
  type Answer,
  fillPath,
  type Input,
  type InputArguments,
  type Item,
  type ListPath,
  type Method,
  type Path,
} from './routes';
import { type Call, type ClientOptions, Transport } from './transport';

export type EventQuery = NonNullable<Input<'get', '/v1/events'>['query']>;
export type Accepted = Answer<'post', '/v1/events'>;

type Caller<M extends Method> = <P extends Path<M>>(path: P, ...input: InputArguments<M, P>) => Promise<Answer<M, P>>;
type AnyInput = Pick<Call, 'query' | 'headers' | 'signal'> & { path?: Record<string, string>; body?: unknown };

/** Chosen before the first try, which is what makes a retry safe. A single event's key is its id, if it has none. */
function idempotencyKey(path: string, body: unknown): string | undefined {
  if (path !== '/v1/events') return randomUUID();
  return (body as { id?: string } | undefined)?.id ? undefined : newEventId();
}

/** Surehook's HTTP API. Paths, parameters and answers are typed from its OpenAPI document. */
export class Surehook {
  readonly get = this.caller('get');
  readonly post = this.caller('post');
  readonly put = this.caller('put');
  readonly patch = this.caller('patch');
  readonly delete = this.caller('delete');
  private readonly transport: Transport;

  constructor(options: ClientOptions) {
    this.transport = new Transport(options);
  }

  /** Resolves once the event is committed. */
  async publish(event: OutgoingEvent): Promise<Accepted> {
    const body = eventText(event);
    return JSON.parse(await this.transport.send({ method: 'POST', path: '/v1/events', body }));
  }

  /** At most 1,000 events, accepted all together or not at all. */
  async publishBatch(events: OutgoingEvent[]): Promise<Accepted[]> {
    const body = `{"events":[${events.map(eventText).join(',')}]}`;
    const text = await this.transport.send({ method: 'POST', path: '/v1/events/batch', body });
    return JSON.parse(text).data;
  }

  /** Every item of a list, fetched a page at a time. */
  async *list<P extends ListPath>(path: P, ...[input]: InputArguments<'get', P>): AsyncGenerator<Item<P>> {
    const given = (input ?? {}) as AnyInput;
    for (let query = given.query; ;) {
      const page = JSON.parse(await this.send('get', path, { ...given, query }));
      yield* page.data;
      if (!page.has_more) return;
      query = { ...query, cursor: page.next_cursor };
    }
  }

  /** One event with its exact text. The admin key names the tenant, unless the id is unique without it. */
  async event(id: string, query?: { tenant_id?: string }): Promise<ExactEvent> {
    return parseEvent(await this.send('get', '/v1/events/{id}', { path: { id }, query }));
  }

  /** The feed up to its present end, each event with its exact text. */
  async *events(query?: EventQuery): AsyncGenerator<ExactEvent> {
    for await (const page of this.eventPages(query)) yield* page.events;
  }

  /** As `events`, but with the cursor to save after each page. */
  async *eventPages(query: EventQuery = {}, { signal }: { signal?: AbortSignal } = {}): AsyncGenerator<EventPage> {
    for (let { cursor } = query; ;) {
      const page = readEventPage(await this.send('get', '/v1/events', { query: { ...query, cursor }, signal }));
      yield page;
      if (!page.has_more) return;
      cursor = page.next_cursor;
    }
  }

  /** Any call's answer as text, in which the numbers of a filter keep every digit. */
  text<M extends Method, P extends Path<M>>(method: M, path: P, ...[input]: InputArguments<M, P>): Promise<string> {
    return this.send(method, path, (input ?? {}) as AnyInput);
  }

  /** Every matching entry of the activity log, as CSV. */
  exportActivity(query?: Input<'get', '/v1/activity/export'>['query']): Promise<string> {
    return this.transport.send({ method: 'GET', path: '/v1/activity/export', query, answerType: 'text/csv' });
  }

  private caller<M extends Method>(method: M): Caller<M> {
    return async (path, ...[input]) => {
      const text = await this.send(method, path, (input ?? {}) as AnyInput);
      return text === '' ? undefined : JSON.parse(text);
    };
  }

  private send(method: Method, template: string, { path, body, headers, ...rest }: AnyInput): Promise<string> {
    const key = method === 'post' && idempotencyKey(template, body);
    return this.transport.send({
      ...rest,
      method: method.toUpperCase(),
      path: fillPath(template, path),
      headers: { ...(key && { 'idempotency-key': key }), ...Object.fromEntries(new Headers(headers)) },
      body: bodyText(body),
    });
  }
}
