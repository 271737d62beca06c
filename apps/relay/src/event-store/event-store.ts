import type { Kafka } from '#surehook/topics';
import type { SlotPlace } from '../schema/ensure-slot';
import { EVENT_PUBLICATION, EVENT_STORE, eventSlotName, type Sql } from '#surehook/postgres';
import { Parcel } from '../courier';
import { followSlot, measureSlot } from '../follow-slot';
import { addRow } from '../outbox/add-row';
import { scan } from '../outbox/scan';
import type { Post, Reading, Source } from '../source';
import type { Insert } from '../tail/tail';
import { addEventJobs, addReplayJob } from './add-jobs';
import { NOTICES } from './notices';

/** Surehook's own tables: events and replays become jobs, and recovery's notices become events. */
export class EventStore implements Source {
  readonly name = EVENT_STORE;

  constructor(
    private readonly url: string,
    private readonly sql: Sql,
    private readonly topics: Kafka['topics'],
  ) {}

  async takeTurn(post: Post, stop: AbortSignal): Promise<void> {
    const reader = {
      ...(await this.place()),
      url: this.url,
      publication: EVENT_PUBLICATION,
      tableVersion: '1',
      // Repair sends the jobs that a lost slot held, so only the notices need a scan.
      scan: (signal: AbortSignal) =>
        scan({ sql: this.sql, table: NOTICES, courier: post.courier, topic: this.topics.events }, signal),
      ship: (inserts: Insert[]) => post.courier.send(this.pack(inserts)),
    };
    await followSlot(reader, post, stop);
  }

  async measure(): Promise<Reading> {
    return measureSlot(await this.place());
  }

  private async place(): Promise<SlotPlace> {
    return { source: this.name, slot: await eventSlotName(this.sql), sql: this.sql };
  }

  private pack(inserts: Insert[]): Parcel {
    const parcel = new Parcel();
    for (const { relation, row } of inserts) {
      if (relation.name === 'events') addEventJobs(parcel, this.topics.deliveries, row);
      else if (relation.name === 'replay_items') addReplayJob(parcel, this.topics.deliveries, row);
      else if (relation.name === 'outbox') addRow(parcel, this.topics.events, NOTICES, row);
    }
    return parcel;
  }
}
