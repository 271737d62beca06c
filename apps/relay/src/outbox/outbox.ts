import {
  neededColumns,
  type OutboxDatabase,
  type OutboxTable,
  publicationName,
  readDefinition,
  slotName,
} from '#surehook/outbox';
import type { OutboxSource } from '#surehook/sources';
import { pause } from '#surehook/runtime';
import { isDeepStrictEqual } from 'node:util';
import { escapeIdentifier } from 'pg';
import { followSlot, measureSlot, type SlotReader } from '../follow-slot';
import { pendingRows } from '../metrics';
import type { TurnContext, SourceLag, RelaySource } from '../relay-source';
import { notePublication } from '../schema/ensure-publication';
import type { SlotPlace } from '../schema/ensure-slot';
import type { Insert } from '../tail/tail';
import { InsertShipper } from './insert-shipper';
import { inspect, type Inspection } from './inspect';
import { mendPublicationSql } from './publication-sql';
import { type OutboxTransfer, scan } from './scan';

const POLL_INTERVAL_MS = 250;
const MAX_ROWS_COUNTED = 100_000;

/** A table in a user's database, whose rows become events. */
export class Outbox implements RelaySource {
  readonly name: string;
  private turn?: Inspection & { context: TurnContext };

  constructor(
    private readonly source: OutboxSource,
    private readonly sql: OutboxDatabase,
    private readonly topic: string,
  ) {
    this.name = source.name;
  }

  async takeTurn(context: TurnContext, stop: AbortSignal): Promise<void> {
    const inspection = await this.prepare(context);
    this.turn = { ...inspection, context };
    const transfer = { sql: this.sql.bounded, table: inspection.table, courier: context.courier, topic: this.topic };
    await (this.source.mode === 'cdc'
      ? this.follow(transfer, inspection, context, stop)
      : this.poll(transfer, context, stop));
  }

  async measure(): Promise<SourceLag> {
    const { turn, source, sql } = this;
    const slot = await measureSlot(await this.place());
    // The stream of a table that was dropped, or taken out of its publication, only falls silent.
    if (turn && !isDeepStrictEqual(await readDefinition(sql, source), turn.definition)) {
      this.turn = undefined;
      turn.context.release();
    }
    if (source.mode === 'cdc') return slot;
    return { ...slot, lag: this.turn ? await this.countPending(this.turn.table) : null };
  }

  /** The publication comes first: a slot cannot read what was written before it. */
  private async prepare({ own }: TurnContext): Promise<Inspection> {
    const { sql, source } = this;
    const found = await inspect(sql, source);
    if (source.mode !== 'cdc') return found;
    const publish = mendPublicationSql(publicationName(source.name), found.definition);
    if (publish) await sql.query(publish);
    const inspection = publish ? await inspect(sql, source) : found;
    const version = inspection.definition.publication?.entry;
    if (!version) throw new Error('The publication was changed as soon as it was made');
    await notePublication(own, { source: source.name, version, remade: Boolean(publish) });
    return inspection;
  }

  private async follow(
    transfer: OutboxTransfer,
    { definition, table }: Inspection,
    context: TurnContext,
    stop: AbortSignal,
  ): Promise<void> {
    const publicationVersion = definition.publication!.entry!;
    const shipper = new InsertShipper(transfer);
    // Rows that wait in the slot may be those of a table that the outbox named before.
    const isOurs = ({ relation }: Insert): boolean =>
      relation.relationOid >>> 0 === definition.oid ||
      (relation.name === definition.name && relation.schema === definition.schema);
    const reader: SlotReader = {
      ...(await this.place()),
      url: this.source.url,
      failover: true,
      publication: publicationName(this.name),
      publicationVersion,
      tableVersion: [publicationVersion, ...neededColumns(table)].join(),
      scan: (signal) => scan(transfer, signal),
      ship: (inserts, gate, ending) => gate.ship(inserts.filter(isOurs), shipper.send, ending),
    };
    await followSlot(reader, context, stop);
  }

  private async poll(transfer: OutboxTransfer, context: TurnContext, stop: AbortSignal): Promise<void> {
    if (!(await context.claim())) return;
    await context.hold();
    while (!stop.aborted) {
      await scan(transfer, stop);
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
