import type { ExactEvent, Surehook } from '#surehook/sdk';
import { cutPayload } from '#surehook/domain';
import { withApi } from './connect';
import { feedQuery, follow } from './feed';
import type { FeedOptions } from './options';
import { fields, printable, Table, write } from './output';

export interface EventsOptions extends FeedOptions {
  until?: string;
  limit?: number;
  follow?: boolean;
}

const RECENT = 20;
const DATA_WIDTH = 60;

export function events(id: string | undefined, options: EventsOptions): Promise<void> {
  return withApi(options, (api) => (id === undefined ? list(api, options) : show(api, id, options)));
}

async function list(api: Surehook, options: EventsOptions): Promise<void> {
  const query = await feedQuery(api, options, options.follow ? 0 : (options.limit ?? RECENT));
  const { limit = Infinity, json } = options;
  const table = new Table(['SEQUENCE', 'ID', 'TYPE', 'CREATED', 'SUBJECT', 'DATA']);
  let shown = 0;
  for await (const page of options.follow ? follow(api, query) : api.eventPages(query)) {
    const events = page.events.slice(0, limit - shown);
    if (!json) await write(table.render(events.map(row)));
    else if (options.follow) await write(events.map(({ raw }) => `${raw}\n`).join(''));
    else await write(events.map(({ raw }, at) => `${shown + at === 0 ? '[' : ','}\n${raw}`).join(''));
    if ((shown += events.length) >= limit) break;
  }
  if (json && !options.follow) await write(shown === 0 ? '[]\n' : '\n]\n');
  if (!json && shown === 0) console.error('No events.');
}

function row({ sequence, id, type, created, subject, raw }: ExactEvent): (string | number | undefined)[] {
  const data = cutPayload(raw, 'raw').replace(/\s+/g, ' ');
  return [sequence, id, type, created, subject, data.length > DATA_WIDTH ? `${data.slice(0, DATA_WIDTH - 1)}…` : data];
}

async function show(api: Surehook, id: string, options: EventsOptions): Promise<void> {
  const query = { tenant_id: options.tenant };
  const { raw } = await api.event(id, query);
  if (options.json) return write(`${raw}\n`);
  const rows = [];
  for await (const delivery of api.list('/v1/events/{id}/deliveries', { path: { id }, query })) {
    const { status, reason, waiting_on, waiting_for, last_status_code, last_error } = delivery;
    const state = [status, reason ?? waiting_on, waiting_for && `behind ${waiting_for}`].filter(Boolean).join(': ');
    rows.push([delivery.id, delivery.endpoint_id, state, delivery.attempt_count, last_status_code ?? last_error]);
  }
  const data = cutPayload(raw, 'raw').replaceAll('\t', '  ').split(/\r?\n/).map(printable).join('\n');
  const deliveries = new Table(['DELIVERY', 'ENDPOINT', 'STATUS', 'ATTEMPTS', 'LAST ANSWER']).render(rows);
  await write(`${fields(JSON.parse(cutPayload(raw, 'thin')))}\n\n${data}\n\n${deliveries || 'Owed to no endpoint.\n'}`);
}
