import { Injectable } from '@nestjs/common';
import {
  batchBody,
  batchId,
  cutPayload,
  Invalid,
  JSON_TYPE,
  prefixedHeaders,
  renderEnvelope,
  routerFor,
  TEST_HEADER,
  webhookBody,
} from '#surehook/domain';
import type { Caller } from '#surehook/http';
import {
  type PreviewedEndpoint,
  type PreviewedEvent,
  readPreviewedEndpoint,
  readPreviewedEvent,
} from '#surehook/ledger';
import { Database } from '#surehook/postgres';
import { Settings } from '#surehook/runtime';
import { Shaper } from '#surehook/transform';
import type { Preview, PreviewRequest } from './preview.schemas';

/** A request, with its `data` and `filter` as JSON text. */
type Trial = Omit<PreviewRequest, 'data' | 'filter'> & { data?: string; filter?: string | null };

const OF_MADE_UP_EVENT = ['type', 'data', 'subject', 'api_version', 'channels'] as const;

@Injectable()
export class Previews {
  constructor(
    private readonly database: Database,
    private readonly settings: Settings,
    private readonly shaper: Shaper,
  ) {}

  async make(caller: Caller, endpointId: string, trial: Trial): Promise<Preview> {
    const saved = await readPreviewedEndpoint(this.database, caller, endpointId);
    const { filter = saved.filter, transformation: source = saved.transformation?.source } = trial;
    const endpoint = { ...saved, filter, transformation: source ? { source, url: saved.url, version: 0 } : null };
    const { id, body, channels, test } =
      trial.event_id === undefined ? this.makeUp(trial) : await this.find(saved.tenant_id, trial.event_id, trial);
    const shaped = await this.shape(endpoint, body);
    const isBatch = endpoint.batched && !endpoint.transformation;
    if (isBatch) shaped.body = batchBody([shaped.body!]);
    const webhookId = isBatch ? batchId([id]) : id;
    const prefix = saved.header_prefix;
    if (prefix) for (const name of prefixedHeaders(prefix)) delete shaped.headers[name];
    const headers = {
      ...shaped.headers,
      'webhook-id': webhookId,
      ...(prefix && { [`${prefix}-id`]: webhookId }),
      ...(test && { [TEST_HEADER]: 'true' }),
    };
    return { matches: routerFor(endpoint)(body, channels), ...shaped, headers };
  }

  private async shape(
    { transformation, ...endpoint }: PreviewedEndpoint,
    envelope: string,
  ): Promise<Omit<Preview, 'matches'>> {
    const { body, contentType } =
      endpoint.batched && !transformation
        ? { body: cutPayload(envelope, endpoint.payload), contentType: JSON_TYPE }
        : webhookBody(envelope, endpoint.payload);
    const headers = { 'content-type': contentType };
    if (!transformation) return { body, headers, error: null };
    const result = await this.shaper.transform({ ...endpoint, transformation }, envelope);
    if (result.error !== undefined || !result.webhook) {
      return { body: null, headers: {}, error: result.error ?? 'It cancelled the delivery' };
    }
    return { body: result.webhook.body, headers: { ...headers, ...result.webhook.headers }, error: null };
  }

  private find(tenantId: string, eventId: string, trial: Trial): Promise<PreviewedEvent> {
    const stray = OF_MADE_UP_EVENT.find((field) => trial[field] !== undefined);
    if (stray) throw Invalid.field(stray, 'cannot be given with event_id');
    return readPreviewedEvent(this.database.lists.of(tenantId), tenantId, eventId);
  }

  private makeUp({ type, data, subject, channels, ...trial }: Trial): PreviewedEvent {
    if (type === undefined) throw Invalid.field('event_id', 'is required, or else type and data');
    if (data === undefined) throw Invalid.field('data', 'is required with type');
    const api_version = trial.api_version ?? this.settings.env.SUREHOOK_API_VERSION;
    const head = { id: 'evt_preview', type, created: new Date().toISOString(), api_version, sequence: 1, subject };
    return { id: head.id, body: renderEnvelope(head, data), channels };
  }
}
