import { Conflict, NotFound } from '#surehook/domain';
import { decodeCursor, type Page, toPage } from '#surehook/http';
import { generationOf } from '#surehook/ledger';
import { Database } from '#surehook/postgres';
import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import type { Receipt } from '../accept/event-input';
import { InputTopics } from '../topics/input-topics';
import { RecordIntake } from '../topics/record-intake';
import { reasonOf } from './keep-rejected';
import {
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

const SET_REASON = 'UPDATE surehook_ingest.rejected_inputs SET code = $2, reason = $3 WHERE id = $1';
const DELETE = 'DELETE FROM surehook_ingest.rejected_inputs WHERE id = $1 RETURNING 1';

@Injectable()
export class RejectedInputs {
  constructor(
    private readonly database: Database,
    private readonly topics: InputTopics,
    private readonly intake: RecordIntake,
  ) {}

  async list({ tenant_id, source, cursor, limit }: RejectedFilters): Promise<Page<RejectedInput>> {
    const rows = await this.database.query<RejectedRow>(LIST, [
      tenant_id,
      source,
      decodeCursor(z.int(), cursor),
      limit + 1,
    ]);
    return toPage(rows, limit, ({ position }) => position, present);
  }

  async get(id: string): Promise<RejectedInput> {
    return present(await this.find(id));
  }

  /** Reads the record again, by today's sources file and catalog. */
  async retry(id: string): Promise<Receipt> {
    const record = recordOf(await this.find(id));
    if (!this.topics.sources.has(record.topic)) {
      throw new Conflict('source_removed', `SUREHOOK_SOURCES no longer says how to read ${record.topic}`);
    }
    const outcome = (await this.intake.take([record]))[0]!;
    if ('refusal' in outcome) {
      await this.database.query(SET_REASON, [id, outcome.refusal.code, reasonOf(outcome.refusal)]);
      throw outcome.refusal;
    }
    await this.database.query(DELETE, [id]);
    return outcome;
  }

  async discard(id: string): Promise<void> {
    const [deleted] = await this.database.query(DELETE, [id]);
    if (!deleted) throw new NotFound('rejected input');
  }

  private async find(id: string): Promise<RejectedRow> {
    const [row] = await this.database.query<RejectedRow>(`${selectRows('value')} AND id = $1`, [id]);
    if (!row) throw new NotFound('rejected input');
    return row;
  }
}
