import { Injectable } from '@nestjs/common';
import { deliveryId, matchesType, maySee, NotFound, type PayloadForm } from '#surehook/domain';
import type { Caller } from '#surehook/http';
import { recordEndpointActivity } from '#surehook/ledger';
import { Database } from '#surehook/postgres';
import { newId } from '#surehook/runtime';
import type { Receipt } from '../accept/event-input';
import { Publisher } from './publisher';

const DEFAULT_TYPE = 'surehook.test';
const DEFAULT_DATA = '{"message":"This is a test event."}';
const WITH_EXAMPLE = 'FROM surehook.event_types WHERE example IS NOT NULL';

interface Endpoint {
  endpoint: number;
  tenant_id: string;
  event_types: string[] | null;
  api_versions: string[] | null;
  payload: PayloadForm;
}

@Injectable()
export class TestEvents {
  constructor(
    private readonly database: Database,
    private readonly publisher: Publisher,
  ) {}

  async send(
    caller: Caller,
    endpointId: string,
    given: { type?: string; data?: string },
  ): Promise<Receipt & { delivery_id: string }> {
    const [endpoint] = await this.database.query<Endpoint>(
      'SELECT endpoint, tenant_id, event_types, api_versions, payload FROM surehook.endpoints WHERE id = $1 AND deleted_at IS NULL',
      [endpointId],
    );
    if (!endpoint || !maySee(caller, endpoint.tenant_id)) throw new NotFound('endpoint');
    // A raw body has no `test` field, so its receiver would take an example for a real event.
    const subscribed = endpoint.payload === 'raw' ? [] : (endpoint.event_types ?? ['*']);
    const sample = await this.findExample(given.type === undefined ? subscribed : [given.type]);
    const [receipt] = await this.publisher.publish(caller, [
      {
        id: newId('evt', caller.request?.id),
        tenantId: endpoint.tenant_id,
        type: given.type ?? sample?.type ?? DEFAULT_TYPE,
        data: given.data ?? sample?.example ?? DEFAULT_DATA,
        apiVersion: endpoint.api_versions?.[0],
        testEndpoint: endpoint.endpoint,
      },
    ]);
    const delivery_id = deliveryId({ endpoint: endpoint.endpoint, sequence: receipt!.sequence });
    // In a commit of its own, since the event shared one with other callers' events.
    await this.database.transaction((sql) =>
      recordEndpointActivity(sql, caller, endpoint.endpoint, { action: 'endpoint.tested', targetId: delivery_id }),
    );
    return { ...receipt!, delivery_id };
  }

  private async findExample(patterns: string[]): Promise<{ type: string; example: string } | undefined> {
    // The names first: all examples together can be far larger than a test event.
    const types = await this.database.query<{ type: string }>(
      `SELECT type ${WITH_EXAMPLE} AND NOT archived ORDER BY type`,
    );
    const found = types.find(({ type }) => patterns.some((pattern) => matchesType(pattern, type)));
    if (!found) return undefined;
    const statement = `SELECT type, example ${WITH_EXAMPLE} AND type = $1`;
    return (await this.database.query<{ type: string; example: string }>(statement, [found.type]))[0];
  }
}
