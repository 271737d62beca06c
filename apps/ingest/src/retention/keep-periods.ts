import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { beginPeriod, expirePeriod, type PeriodChange } from '#surehook/ledger';
import { Database } from '#surehook/postgres';
import { Lifecycle, log, Pace, Settings } from '#surehook/runtime';

/** A slow list blocks a try now and then, which is no news. */
const TRIES_A_WARNING = 40;

/** Begins a new period of events when one is over, and drops those that are past the retention. */
@Injectable()
export class PeriodKeeper implements OnApplicationBootstrap {
  constructor(
    private readonly database: Database,
    private readonly settings: Settings,
    private readonly lifecycle: Lifecycle,
  ) {}

  onApplicationBootstrap(): void {
    const { database, settings } = this;
    const ago = (ms: number): Date => new Date(Date.now() - ms);
    this.keep('beginning a period', () => beginPeriod(database, ago(settings.periodMs)));
    this.keep('dropping an old period', () => expirePeriod(database, ago(settings.env.SUREHOOK_RETENTION)));
  }

  private keep(name: string, step: () => Promise<PeriodChange>): void {
    let blocked = 0;
    this.lifecycle.upkeep(name, this.settings.pruneIntervalMs, async () => {
      const pace = new Pace(this.settings.pacedForMs, this.lifecycle.stopping);
      let change = await step();
      while (change === 'done' && (await pace.rest())) change = await step();
      blocked = change === 'blocked' ? blocked + 1 : 0;
      if (blocked % TRIES_A_WARNING === TRIES_A_WARNING - 1) {
        log.warn(`${name} waits for a long transaction or a backup to let go of the events`);
      }
    });
  }
}
