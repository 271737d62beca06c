import {
  defaultEventId,
  describeTable,
  OutboxDatabase,
  type OutboxTable,
  readDefinition,
  readRow,
  rowOf,
  textsSql,
} from '#surehook/outbox';
import type { Sql } from '#surehook/postgres';
import { log, Settings } from '#surehook/runtime';
import { loadSources, type OutboxSource } from '#surehook/sources';
import { type OutboxHead, outboxRecord } from '#surehook/topics';
import { Injectable } from '@nestjs/common';
import { escapeIdentifier } from 'pg';
import { type InputRecord, outboxHeadOf } from '../topics/input-record';

type Reading = ReturnType<typeof readRow>;

/** A row's record holds only the columns that the sources file named at the time, so a retry goes back to the table. */
@Injectable()
export class OutboxRows {
  private readonly sources: OutboxSource[];

  constructor(settings: Settings) {
    this.sources = loadSources(settings).outboxes;
  }

  /** The record that the relay would make of the row today. One that came from no listed outbox stays as it is. */
  async renew(record: InputRecord): Promise<InputRecord> {
    const head = outboxHeadOf(record);
    const source = this.sources.find(({ name }) => name === head?.outbox);
    if (!head || !source) return record;
    const kept = { head, payload: String(record.value ?? '') };
    const today = await lookUp(source, head);
    const { head: renewed, payload } = today && isSameRow(kept, today) ? today : withTenant(kept, source);
    const { value, headers } = outboxRecord(record.topic, { ...renewed, traceparent: head.traceparent }, payload);
    return { ...record, value: value as Buffer, headers: headers as InputRecord['headers'] };
  }
}

async function lookUp(source: OutboxSource, head: OutboxHead): Promise<Reading | undefined> {
  const database = new OutboxDatabase(source.url, 'ingest');
  try {
    const definition = await readDefinition(database, source);
    return definition && (await findRow(database.bounded, describeTable(source, definition), head.row ?? ''));
  } catch (err) {
    log.warn({ err, source: source.name }, 'cannot read a rejected row from its outbox, so the kept copy is retried');
    return undefined;
  } finally {
    await database.close();
  }
}

async function findRow(sql: Sql, table: OutboxTable, place: string): Promise<Reading | undefined> {
  const values = table.key.length === 1 ? [place] : place.split(',');
  if (values.length !== table.key.length) return undefined;
  const key = table.key.map(({ name, type }, at) => `${escapeIdentifier(name)} = $${at + 1}::${type}`);
  const [found] = await sql.query<{ texts: (string | null)[] }>(
    `SELECT ${textsSql(table)} AS texts FROM ${table.table} WHERE ${key.join(' AND ')}`,
    values,
  );
  return found && readRow(table, rowOf(table, found.texts));
}

/** A table that was emptied may have given the key to another event. */
function isSameRow(kept: Reading, today: Reading): boolean {
  return kept.payload === today.payload || [today.head.id, defaultEventId(kept.head)].includes(kept.head.id);
}

/** For a row that is gone. One that came without some of its columns may have named a tenant of its own. */
function withTenant({ head, payload }: Reading, source: OutboxSource): Reading {
  return { head: head.lacks ? head : { ...head, tenant_id: head.tenant_id ?? source.tenant_id }, payload };
}
