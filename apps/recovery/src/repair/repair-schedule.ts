import { EVENT_STORE, eventSlotName, readSlot, type Sql } from '#surehook/postgres';
import { pause } from '#surehook/runtime';
import { readIncarnation } from './incarnation';

const WATCH_MS = 2000;

/** Repair is due at each interval, and at once after anything that can lose jobs: a failover, a restore, a lost slot. */
export class RepairSchedule {
  readonly tickMs: number;
  private dueAt = 0;
  private repairedUnder?: string;

  constructor(
    private readonly sql: Sql,
    private readonly intervalMs: number,
  ) {
    this.tickMs = Math.min(intervalMs, WATCH_MS);
  }

  /** `outdated` tells the pass to give up. It may be waiting for a position in a log that no longer exists. */
  async whenDue(pass: (outdated: AbortSignal) => Promise<void>): Promise<void> {
    const circumstances = await this.readCircumstances();
    if (performance.now() < this.dueAt && circumstances === this.repairedUnder) return;
    const began = performance.now();
    const over = new AbortController();
    const watching = this.abortOnChange(circumstances, over);
    await pass(over.signal).finally(() => {
      over.abort();
      return watching;
    });
    this.dueAt = began + this.intervalMs;
    this.repairedUnder = circumstances;
  }

  private async abortOnChange(circumstances: string, over: AbortController): Promise<void> {
    for (;;) {
      await pause(WATCH_MS, over.signal);
      if (over.signal.aborted) return;
      if ((await this.readCircumstances().catch(() => undefined)) !== circumstances) over.abort();
    }
  }

  // The loss of a slot is noted before the new one is made, and no slot holds the events that are accepted in between.
  // So the arrival of the new slot is a change too, and the pass that follows it covers them.
  private async readCircumstances(): Promise<string> {
    const [source] = await this.sql.query<{ loss: string | null }>(
      'SELECT slot_lost_at::text AS loss FROM surehook.relay_sources WHERE name = $1',
      [EVENT_STORE],
    );
    const slot = await readSlot(this.sql, await eventSlotName(this.sql));
    const slotWorks = Boolean(slot?.confirmed) && !slot?.invalidated;
    return JSON.stringify([await readIncarnation(this.sql), source?.loss, slotWorks]);
  }
}
