import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { Database } from '#surehook/postgres';
import { Lifecycle, Pace, Settings } from '#surehook/runtime';
import { cancelUnread, ERASURE_POLL_MS, followErasures, LeftoverSearch, listUntried } from '#surehook/ledger';
import { ERASE_ANSWERS } from './erasures/erase-answers';
import { pruneLog } from './retention/prune-log';

const LISTING_INTERVAL_MS = 5000;

/** The service's background loops. Each is safe to run in any number of copies. */
@Injectable()
export class Upkeep implements OnApplicationBootstrap {
  constructor(
    private readonly database: Database,
    private readonly settings: Settings,
    private readonly lifecycle: Lifecycle,
  ) {}

  onApplicationBootstrap(): void {
    const { database, settings, lifecycle } = this;
    const signal = lifecycle.stopping;
    lifecycle.upkeep('listing untried deliveries', LISTING_INTERVAL_MS, () => listUntried(database, { signal }));
    lifecycle.upkeep('erasing answers', ERASURE_POLL_MS, () => followErasures(database, ERASE_ANSWERS));
    lifecycle.upkeep('cancelling unread deliveries', settings.pruneIntervalMs, () => cancelUnread(database));
    const leftovers = new LeftoverSearch(database, settings.pruneRestMs);
    lifecycle.upkeep('pruning the delivery log', settings.pruneIntervalMs, () =>
      leftovers.whenDue(() =>
        pruneLog(database, settings.env.SUREHOOK_RETENTION, new Pace(settings.pacedForMs, signal)),
      ),
    );
  }
}
