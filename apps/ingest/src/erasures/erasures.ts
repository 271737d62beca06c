import { NotFound } from '#surehook/domain';
import type { Caller } from '#surehook/http';
import { feedAt, generationOf, recordActivity } from '#surehook/ledger';
import { Database } from '#surehook/postgres';
import { newId, Settings } from '#surehook/runtime';
import { Injectable } from '@nestjs/common';
import { countSelected } from './erase-events';
import type { Erasure, NewErasure } from './erasure.schemas';
import { kafkaCopiesUntil } from './kafka-copies';

const START = `
  INSERT INTO surehook_ingest.erasures (id, tenant_id, generation, stream, last_sequence, selector, kafka_copies_until)
  VALUES ($1, $2, ${generationOf('$2')}, $3, $4, $5, $6) ON CONFLICT (id) DO NOTHING RETURNING id`;

const RECEIPT = `
  SELECT id, tenant_id, false AS dry_run, CASE WHEN finished_at IS NULL THEN 'running' ELSE 'done' END AS status,
         events, rejected_inputs, created_at, finished_at, kafka_copies_until
  FROM surehook_ingest.erasures x WHERE id = $1 AND generation >= ${generationOf('x.tenant_id')}`;

/** Takes requests for erasures, and gives their receipts. `Eraser` does the work. */
@Injectable()
export class Erasures {
  constructor(
    private readonly database: Database,
    private readonly settings: Settings,
  ) {}

  async start(caller: Caller, { tenant_id, subject, tag, event_ids }: NewErasure): Promise<Erasure> {
    const id = newId('era', caller.request?.id);
    const { stream, last_sequence } = await feedAt(this.database, tenant_id, 0);
    const [selector, until] = [{ subject, tag, event_ids }, kafkaCopiesUntil(this.settings)];
    await this.database.transaction(async (sql) => {
      const [started] = await sql.query(START, [id, tenant_id, stream ?? 0, last_sequence, selector, until]);
      if (started) await recordActivity(sql, caller, { action: 'erasure.created', tenantId: tenant_id, targetId: id });
    });
    return this.get(id);
  }

  async count({ tenant_id, ...selector }: NewErasure): Promise<Erasure> {
    const sql = this.database.lists.of(tenant_id);
    const { stream, last_sequence } = await feedAt(sql, tenant_id, 0);
    return {
      id: null,
      tenant_id,
      dry_run: true,
      status: 'done',
      events: await countSelected(sql, { selector, stream: stream ?? 0, last_sequence }),
      rejected_inputs: null,
      created_at: new Date(),
      finished_at: null,
      kafka_copies_until: kafkaCopiesUntil(this.settings),
    };
  }

  async get(id: string): Promise<Erasure> {
    const [erasure] = await this.database.query<Erasure>(RECEIPT, [id]);
    if (!erasure) throw new NotFound('erasure');
    return erasure;
  }
}
