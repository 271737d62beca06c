import type { SlotPlace } from '../schema/ensure-slot';
import type { OutboxSource } from '#surehook/sources';
import { pause } from '#surehook/runtime';
import { isDeepStrictEqual } from 'node:util';
import { escapeIdentifier } from 'pg';
import { followSlot, measureSlot } from '../follow-slot';
import { pendingRows } from '../metrics';
import type { Post, Reading, Source } from '../source';
import type { Insert } from '../tail/tail';
import { InsertShipper } from './insert-shipper';
import { inspect, type Inspection } from './inspect';
import { publicationName, slotName } from './names';
import type { OutboxDatabase } from './outbox-database';
import { neededFields, type OutboxTable } from './outbox-table';
import { mendPublicationSql } from './publication-sql';
import { readDefinition } from './read-definition';
import { type OutboxLine, scan } from './scan';

const POLL_INTERVAL_MS = 250;
const MAX_ROWS_COUNTED = 100_000;

/** A table in a user's database, whose rows become events. */
export class Outbox implements Source {
  readonly name: string;
  private turn?: Inspection & { post: Post };

  constructor(
    private readonly source: OutboxSource,
    private readonly sql: OutboxDatabase,
    private readonly topic: string,
  ) {
    this.name = source.name;
  }

  async takeTurn(post: Post, stop: AbortSignal): Promise<void> {
    const inspection = await this.prepare();
    this.turn = { ...inspection, post };
    const line = { sql: this.sql.bounded, table: inspection.table, courier: post.courier, topic: this.topic };
    await (this.source.mode === 'cdc' ? this.follow(line, inspection, post, stop) : this.poll(line, post, stop));
  }

  async measure(): Promise<Reading> {
    const { turn, source, sql } = this;
    const slot = await measureSlot(await this.place());
    // The stream of a table that was dropped, or taken out of its publication, only falls silent.
    if (turn && !isDeepStrictEqual(await readDefinition(sql, source), turn.definition)) {
      this.turn = undefined;
      turn.post.release();
    }
    if (source.mode === 'cdc') return slot;
    return { ...slot, lag: this.turn ? await this.countPending(this.turn.table) : null };
  }

  /** The publication comes first: a slot cannot read what was written before it. */
  private async prepare(): Promise<Inspection> {
    const { sql, source } = this;
    const inspection = await inspect(sql, source);
    const publish = source.mode === 'cdc' && mendPublicationSql(publicationName(source.name), inspection.definition);
    if (!publish) return inspection;
    await sql.query(publish);
    return inspect(sql, source);
  }

  private async follow(line: OutboxLine, { definition, table }: Inspection, post: Post, stop: AbortSignal): Promise<void> {
    const shipper = new InsertShipper(line);
    // Rows that wait in the slot may be those of a table that the outbox named before.
    const isOurs = ({ relation }: Insert): boolean =>
      relation.relationOid >>> 0 === definition.oid ||
      (relation.name === definition.name && relation.schema === definition.schema);
    const reader = {
      ...(await this.place()),
      url: this.source.url,
      publication: publicationName(this.name),
      tableVersion: [
        definition.publication!.entry,
        ...neededFields(table).map((field) => table.fields[field]!.name),
      ].join(),
      scan: (signal: AbortSignal) => scan(line, signal),
      ship: (inserts: Insert[]) => shipper.ship(inserts.filter(isOurs)),
    };
    await followSlot(reader, post, stop);
  }

  private async poll(line: OutboxLine, post: Post, stop: AbortSignal): Promise<void> {
    if (!(await post.claim())) return;
    await post.hold();
    while (!stop.aborted) {
      await scan(line, stop);
      await pause(this.source.poll_interval ?? POLL_INTERVAL_MS, stop);
    }
  }

  private async place(): Promise<SlotPlace> {
    return { source: this.name, slot: await slotName(this.sql, this.name), sql: this.sql };
  }

  private async countPending({ table, fields }: OutboxTable): Promise<number> {
    const [row] = await this.sql.bounded.query<{ pending: number }>(
      `SELECT count(*)::int AS pending
       FROM (SELECT FROM ${table} WHERE ${escapeIdentifier(fields.dispatched_at!.name)} IS NULL LIMIT ${MAX_ROWS_COUNTED}) t`,
    );
    pendingRows.set({ source: this.name }, row!.pending);
    return row!.pending;
  }
}
