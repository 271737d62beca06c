import { Injectable } from '@nestjs/common';
import { Conflict, NotFound, parseDeliveryId } from '#surehook/domain';
import {
  changesBetween,
  type Delivery,
  DeliveryLog,
  holdRetention,
  isKept,
  recordEndpointActivity,
} from '#surehook/ledger';
import type { Caller } from '#surehook/http';
import { Database, type Sql } from '#surehook/postgres';
import { refuseForPull } from '../endpoints/refuse-pull';
import { requireSendable } from '../endpoints/require-sendable';
import { startRuns } from './start-runs';

const REPLAYED_SINCE = `
  SELECT FROM surehook_recovery.replay_items WHERE endpoint = $1 AND sequence = $2 AND NOT cancel AND created_at >= $3`;

/** Replays or cancels one delivery. Either loses its run's number only to another request, and then tries again. */
@Injectable()
export class DeliveryRuns {
  constructor(
    private readonly database: Database,
    private readonly log: DeliveryLog,
  ) {}

  async replay(caller: Caller, id: string): Promise<Delivery> {
    const delivery = await this.log.get(caller, id);
    const key = parseDeliveryId(id)!;
    if (caller.request?.isResumed) {
      const [started] = await this.database.query(REPLAYED_SINCE, [
        key.endpoint,
        key.sequence,
        caller.request.firstTriedAt,
      ]);
      if (started) return delivery;
    }
    if (delivery.erased) throw new Conflict('event_erased', 'Its event was erased, so there is nothing to send');
    await refuseForPull(this.database, key.endpoint, 'replay');
    await requireSendable(this.database, key.endpoint);
    const started = await this.database.transaction(async (sql) => {
      await holdRetention(sql, key.endpoint);
      if (!(await isKept(sql, key))) throw new NotFound('delivery');
      return startRun(sql, caller, delivery, 'replay');
    });
    return started ? this.log.get(caller, id) : this.replay(caller, id);
  }

  async cancel(caller: Caller, id: string): Promise<Delivery> {
    const delivery = await this.log.get(caller, id);
    if (delivery.status === 'cancelled') return delivery;
    await refuseForPull(this.database, parseDeliveryId(id)!.endpoint, 'cancellation');
    if (delivery.status !== 'pending') {
      throw new Conflict('not_pending', `Only a pending delivery can be cancelled; this one is ${delivery.status}`);
    }
    const started = await this.database.transaction((sql) => startRun(sql, caller, delivery, 'cancel'));
    return started ? this.log.get(caller, id) : this.cancel(caller, id);
  }
}

const OUTCOMES = {
  replay: { action: 'delivery.replayed', status: 'pending' },
  cancel: { action: 'delivery.cancelled', status: 'cancelled' },
} as const;

/** Answers whether it started. */
async function startRun(sql: Sql, caller: Caller, delivery: Delivery, kind: keyof typeof OUTCOMES): Promise<boolean> {
  const key = parseDeliveryId(delivery.id)!;
  if ((await startRuns(sql, [key], { kind })) === 0) return false;
  const { action, status } = OUTCOMES[kind];
  const changes = changesBetween({ status: delivery.status }, { status });
  await recordEndpointActivity(sql, caller, key.endpoint, { action, targetId: delivery.id, changes });
  return true;
}
