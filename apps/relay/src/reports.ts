import type { Sql } from '#surehook/postgres';
import { randomUUID } from 'node:crypto';
import { slotLostAt } from './metrics';
import type { SourceLag } from './relay-source';

export interface Report extends SourceLag {
  state: 'starting' | 'running' | 'failing' | 'stopped';
  error: string | null;
}

/** One copy's reports on one source, kept in Postgres for the API. A valid one of `running` is also a lease. */
export class Reports {
  private readonly reporter = randomUUID();

  constructor(
    private readonly own: Sql,
    private readonly source: string,
    private readonly validMs: number,
  ) {}

  /** Files nothing, and gives false, while another copy's report says that it runs the source, unless forced. */
  async file({ state, error, lag, retainedWalBytes }: Report, { force = false } = {}): Promise<boolean> {
    const filed = await this.own.query(
      `INSERT INTO surehook_relay.sources AS s (name, reporter, reported_at, valid_until, state, error, lag, retained_wal_bytes)
       VALUES ($1, $2, now(), now() + $3 * interval '1 ms', $4, $5, $6, $7)
       ON CONFLICT (name) DO UPDATE
       SET reporter = $2, reported_at = now(), valid_until = excluded.valid_until, state = $4, error = $5, lag = $6,
           retained_wal_bytes = $7
       WHERE $8 OR s.reporter = $2 OR s.state <> 'running' OR s.valid_until < now()
       RETURNING 1`,
      [this.source, this.reporter, this.validMs, state, error, lag, retainedWalBytes, force],
    );
    return filed.length > 0;
  }

  /** The loss may have been found by another copy, or by `migrate`. */
  async showSlotLoss(): Promise<void> {
    const [row] = await this.own.query<{ slot_lost_at: Date | null }>(
      'SELECT slot_lost_at FROM surehook_relay.sources WHERE name = $1',
      [this.source],
    );
    slotLostAt.set({ source: this.source }, Number(row?.slot_lost_at ?? 0) / 1000);
  }
}
