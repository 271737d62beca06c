import { EVENT_STORE, type Sql } from '#surehook/postgres';

const SLOT_WATCH_MS = 5000;

/** Repair is due at each interval, and as soon as the event store's slot has been lost. */
export class RepairSchedule {
  readonly tickMs: number;
  private dueAt = 0;
  private repairedLoss?: string | null;

  constructor(
    private readonly sql: Sql,
    private readonly intervalMs: number,
  ) {
    this.tickMs = Math.min(intervalMs, SLOT_WATCH_MS);
  }

  async whenDue(pass: () => Promise<void>): Promise<void> {
    const [source] = await this.sql.query<{ loss: string | null }>(
      'SELECT slot_lost_at::text AS loss FROM surehook.relay_sources WHERE name = $1',
      [EVENT_STORE],
    );
    const loss = source?.loss ?? null;
    if (performance.now() < this.dueAt && loss === this.repairedLoss) return;
    const began = performance.now();
    await pass();
    this.dueAt = began + this.intervalMs;
    this.repairedLoss = loss;
  }
}
