import { Injectable, type OnModuleInit } from '@nestjs/common';
import { ERASURE_POLL_MS, followErasures, Pipeline } from '#surehook/ledger';
import { Kafka } from '#surehook/topics';
import { Database } from '#surehook/postgres';
import { Lifecycle, pause, Settings } from '#surehook/runtime';
import { END_ERASED } from './erasures/end-erased';
import { refreshGauges } from './metrics';
import { Mailer } from './notices/mailer';
import { Notices } from './notices/notices';
import { prune } from './prune';
import { repairPass } from './repair/repair-pass';
import { RepairSchedule } from './repair/repair-schedule';
import { catchUpReplays } from './replays/catch-up';
import { countReplays } from './replays/count-replays';
import { feedReplays } from './replays/feed-replays';
import { followRuns } from './replays/follow-runs';

const IDLE_MS = 1000;
const BUSY_MS = 100;
const EXPIRIES_MS = 5000;
const GAUGES_MS = 10_000;
/** How long a pass waits for a service that is behind, before the next one starts over. */
const PATIENCE_MS = 120_000;

@Injectable()
export class Loops implements OnModuleInit {
  constructor(
    private readonly lifecycle: Lifecycle,
    private readonly settings: Settings,
    private readonly database: Database,
    private readonly kafka: Kafka,
    private readonly notices: Notices,
    private readonly mailer: Mailer,
  ) {}

  onModuleInit(): void {
    const { lifecycle, database, settings } = this;
    const { SUREHOOK_REPAIR_INTERVAL, SUREHOOK_RETENTION, SUREHOOK_SMTP_URL } = settings.env;
    const pipeline = (stop: AbortSignal): Pipeline => new Pipeline(database, this.kafka, PATIENCE_MS, stop);
    lifecycle.upkeep('replays', IDLE_MS, () => this.advanceReplays());
    lifecycle.upkeep('replay catch-up', IDLE_MS, () => catchUpReplays(database, pipeline(lifecycle.stopping)));
    lifecycle.upkeep('counting replays', IDLE_MS, () => countReplays(database));
    const repairs = new RepairSchedule(database, SUREHOOK_REPAIR_INTERVAL);
    lifecycle.upkeep('repair', repairs.tickMs, () =>
      repairs.whenDue((outdated) => repairPass(database, pipeline(AbortSignal.any([lifecycle.stopping, outdated])))),
    );
    lifecycle.upkeep('dead letter digests', 2 * IDLE_MS, () => this.notices.postDigest());
    lifecycle.upkeep('expiring certificates', EXPIRIES_MS, () => this.notices.postExpiries());
    if (SUREHOOK_SMTP_URL) lifecycle.upkeep('mail', IDLE_MS, () => this.mailer.sendNext());
    lifecycle.upkeep('ending erased deliveries', ERASURE_POLL_MS, () => followErasures(database, END_ERASED));
    lifecycle.upkeep('recovery gauges', GAUGES_MS, () => refreshGauges(database));
    lifecycle.upkeep('recovery pruning', settings.pruneIntervalMs, () => prune(database, SUREHOOK_RETENTION));
  }

  private async advanceReplays(): Promise<boolean> {
    const followed = await followRuns(this.database);
    const busy = (await feedReplays(this.database)) || followed;
    if (busy) await pause(BUSY_MS, this.lifecycle.stopping);
    return busy;
  }
}
