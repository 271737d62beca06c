import { Injectable } from '@nestjs/common';
import { Conflict, parseDeliveryId } from '#surehook/domain';
import { type Delivery, DeliveryLog, holdRetention } from '#surehook/ledger';
import type { Caller } from '#surehook/http';
import { Database } from '#surehook/postgres';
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
    await requireSendable(this.database, key.endpoint);
    const started = await this.database.transaction(async (sql) => {
      await holdRetention(sql, key.endpoint);
      return startRuns(sql, [key], { kind: 'replay' });
    });
    return started ? this.log.get(caller, id) : this.replay(caller, id);
  }

  async cancel(caller: Caller, id: string): Promise<Delivery> {
    const delivery = await this.log.get(caller, id);
    if (delivery.status === 'cancelled') return delivery;
    if (delivery.status !== 'pending') {
      throw new Conflict('not_pending', `Only a pending delivery can be cancelled; this one is ${delivery.status}`);
    }
    const started = await startRuns(this.database, [parseDeliveryId(id)!], { kind: 'cancel' });
    return started ? this.log.get(caller, id) : this.cancel(caller, id);
  }
}
