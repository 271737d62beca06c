import { Conflict, NotFound } from '#surehook/domain';
import { type Caller, decodeCursor, type Page, toPage } from '#surehook/http';
import { generationOf, recordActivity } from '#surehook/ledger';
import { Database } from '#surehook/postgres';
import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import type { Receipt } from '../accept/event-input';
import { InputTopics } from '../topics/input-topics';
import { RecordIntake } from '../topics/record-intake';
import { discardInput } from './discard-input';
import { reasonOf } from './keep-rejected';
import { OutboxRows } from './outbox-rows';
import {
  encodeHeaders,
  LISTED_BYTES,
  present,
  recordOf,
  type RejectedFilters,
  type RejectedInput,
  type RejectedRow,
} from './rejected-input';

// An erased tenant's rows are hidden at once, and deleted by the pruner.
const selectRows = (value: string): string => `
  SELECT position, id, rejected_at, tenant_id, topic, partition, record_offset, record_timestamp, outbox, outbox_row,
         code, reason, coalesce(octet_length(value), 0) AS size, key, ${value} AS value, headers
  FROM surehook_ingest.rejected_inputs r
  WHERE r.generation >= ${generationOf('r.tenant_id')}`;

const LIST = `${selectRows(`substring(value FOR ${LISTED_BYTES})`)}
    AND ($1::text IS NULL OR tenant_id = $1) AND ($2::text IS NULL OR coalesce(outbox, topic) = $2)
    AND ($3::bigint IS NULL OR position < $3)
  ORDER BY position DESC LIMIT $4`;

const REJECT_AGAIN = `
  UPDATE surehook_ingest.rejected_inputs r SET code = $2, reason = $3, value = $4, headers = $5,
    tenant_id = coalesce($6, tenant_id), generation = ${generationOf('coalesce($6, r.tenant_id)')}
  WHERE id = $1`;
const DELETE = 'DELETE FROM surehook_ingest.rejected_inputs WHERE id = $1';

@Injectable()
export class RejectedInputs {
  constructor(
    private readonly database: Database,
    private readonly topics: InputTopics,
    private readonly intake: RecordIntake,
    private readonly outboxRows: OutboxRows,
  ) {}

  async list({ tenant_id, source, cursor, limit }: RejectedFilters): Promise<Page<RejectedInput>> {
    const rows = await this.database.lists
      .of(tenant_id)
      .query<RejectedRow>(LIST, [tenant_id, source, decodeCursor(z.int(), cursor), limit + 1]);
    return toPage(
      rows,
      limit,
      ({ position }) => position,
      (row) => present(row, LISTED_BYTES),
    );
  }

  async get(id: string): Promise<RejectedInput> {
    return present(await this.find(id));
  }

  /** Reads the record again, by today's sources file and catalog. Gives nothing if `where` now leaves it out. */
  async retry(caller: Caller, id: string): Promise<Receipt | undefined> {
    const row = await this.find(id);
    const record = await this.outboxRows.renew(recordOf(row));
    if (!this.topics.sources.has(record.topic)) {
      throw new Conflict('source_removed', `SUREHOOK_SOURCES no longer says how to read ${record.topic}`);
    }
    const outcome = (await this.intake.take([record]))[0]!;
    if ('refusal' in outcome) {
      const { refusal, tenantId } = outcome;
      const read = [record.value, encodeHeaders(record.headers), tenantId];
      await this.database.query(REJECT_AGAIN, [id, refusal.code, reasonOf(refusal), ...read]);
      throw refusal;
    }
    await this.database.transaction(async (sql) => {
      await sql.query(DELETE, [id]);
      await recordActivity(sql, caller, { action: 'rejected_input.retried', tenantId: row.tenant_id, targetId: id });
    });
    return 'skipped' in outcome ? undefined : outcome;
  }

  async discard(caller: Caller, id: string): Promise<void> {
    const row = await this.find(id);
    await this.database.transaction(async (sql) => {
      await discardInput(sql, row);
      await recordActivity(sql, caller, { action: 'rejected_input.discarded', tenantId: row.tenant_id, targetId: id });
    });
  }

  private async find(id: string): Promise<RejectedRow> {
    const [row] = await this.database.query<RejectedRow>(`${selectRows('value')} AND id = $1`, [id]);
    if (!row) throw new NotFound('rejected input');
    return row;
  }
}
