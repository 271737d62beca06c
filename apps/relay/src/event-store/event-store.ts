import { isCarried, PUBLISHED, type PublishedTable, readEventPublication } from '#surehook/ledger';
import { EVENT_PUBLICATION, EVENT_STORE, eventSlotName, type Sql } from '#surehook/postgres';
import type { Kafka } from '#surehook/topics';
import { type Courier, Parcel, type Shipment } from '../courier';
import { followSlot, measureSlot, type SlotReader } from '../follow-slot';
import { addRow } from '../outbox/add-row';
import { scan } from '../outbox/scan';
import type { RelaySource, SourceLag, TurnContext } from '../relay-source';
import { ensureEventPublication } from '../schema/ensure-publication';
import type { SlotPlace } from '../schema/ensure-slot';
import type { Insert } from '../tail/tail';
import { type JobRow, jobRowOfEvent, jobRowOfReplay } from './add-jobs';
import { JobQueue } from './job-queue';
import { NOTICES } from './notices';

/** Surehook's own tables: events and replays become jobs, and recovery's notices become events. */
export class EventStore implements RelaySource {
  readonly name = EVENT_STORE;
  private turn?: { publicationVersion: string; context: TurnContext };

  constructor(
    private readonly url: string,
    private readonly sql: Sql,
    private readonly topics: Kafka['topics'],
  ) {}

  async takeTurn(context: TurnContext, stop: AbortSignal): Promise<void> {
    const { courier } = context;
    const publicationVersion = await ensureEventPublication(this.sql);
    this.turn = { publicationVersion, context };
    const queue = new JobQueue(courier, this.topics.deliveries);
    const reader: SlotReader = {
      ...(await this.place()),
      url: this.url,
      publication: EVENT_PUBLICATION,
      publicationVersion,
      tableVersion: '1',
      scan: (signal) => this.catchUp(courier, signal),
      ship: (inserts, gate, ending) => {
        // Jobs need not wait for their commit to be seen: the worker loads the event before it sends anything.
        const jobs = queue.ship(jobRowsOf(inserts));
        const notices = inserts.filter((insert) => isWhole(PUBLISHED.notices, insert));
        if (notices.length === 0) return jobs;
        return together(
          jobs,
          gate.ship(notices, async (free) => courier.send(this.packNotices(free)).done, ending),
        );
      },
    };
    await followSlot(reader, context, stop);
  }

  async measure(): Promise<SourceLag> {
    const { turn } = this;
    // The stream only falls silent when its publication is altered, and since Postgres 18 when it is dropped.
    if (turn && (await readEventPublication(this.sql)).version !== turn.publicationVersion && this.turn === turn) {
      this.turn = undefined;
      turn.context.release();
    }
    return measureSlot(await this.place());
  }

  private async place(): Promise<SlotPlace> {
    return { source: this.name, slot: await eventSlotName(this.sql), sql: this.sql };
  }

  /** Sends what the slot has missed: notices by a scan, and jobs by repair. */
  private async catchUp(courier: Courier, signal: AbortSignal): Promise<void> {
    // Repair runs whenever this time changes. Its run at the alarm may have come before the last missed commit.
    await this.sql.query(
      'UPDATE surehook_relay.sources SET slot_lost_at = now() WHERE name = $1 AND slot_lost_at IS NOT NULL',
      [this.name],
    );
    await scan({ sql: this.sql, table: NOTICES, courier, topic: this.topics.events }, signal);
  }

  private packNotices(inserts: Insert[]): Parcel {
    const parcel = new Parcel();
    for (const { row } of inserts) addRow(parcel, this.topics.events, NOTICES, row);
    return parcel;
  }
}

function jobRowsOf(inserts: Insert[]): JobRow[] {
  const rows: JobRow[] = [];
  for (const insert of inserts) {
    if (isWhole(PUBLISHED.events, insert) && !isCarried(insert.row)) rows.push(jobRowOfEvent(insert.row));
    else if (isWhole(PUBLISHED.replayItems, insert)) rows.push(jobRowOfReplay(insert.row));
  }
  return rows.filter(({ endpoints }) => endpoints !== '');
}

/** Whether it is a whole row of that table. One that an altered publication cut short is left to `catchUp`. */
function isWhole({ schema, name, columns }: PublishedTable, { relation, row }: Insert): boolean {
  return relation.name === name && relation.schema === schema && columns.every((column) => row[column] !== undefined);
}

function together(first: Shipment, second: Shipment): Shipment {
  return { bytes: first.bytes + second.bytes, done: Promise.all([first.done, second.done]).then(() => undefined) };
}
