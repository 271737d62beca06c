import { Injectable } from '@nestjs/common';
import { ENDPOINT_STATUSES, type EndpointStatus, Moment, NotFound } from '#surehook/domain';
import { findEndpoint } from '#surehook/ledger';
import type { Caller } from '#surehook/http';
import { Database } from '#surehook/postgres';
import { z } from 'zod';
import { DISABLED_REASONS, withStatus } from '../health/endpoint-state';
import { recordStatus } from '../health/record-status';
import { lockStates, saveStates } from '../health/state-store';
import { planReplay, saveReplay } from '../replays/plan-replay';
import { refuseForPull } from './refuse-pull';

export const Enabling = z
  .strictObject({
    replay: z
      .boolean()
      .default(false)
      .describe('Also replay its dead letters, and the deliveries that wait for a retry'),
    since: Moment.optional().describe('Replay only the events accepted at or after this time'),
  })
  .refine(({ replay, since }) => replay || !since, { path: ['since'], error: 'needs "replay": true' });
export type Enabling = z.output<typeof Enabling>;

export const StatusChange = z
  .object({
    id: z.string(),
    status: z.enum(ENDPOINT_STATUSES),
    disabled_reason: z.enum(DISABLED_REASONS).nullable(),
    replay_id: z.string().nullable(),
  })
  .meta({ id: 'EndpointStatusChange' });
export type StatusChange = z.output<typeof StatusChange>;

@Injectable()
export class EndpointStatuses {
  constructor(private readonly database: Database) {}

  async set(
    caller: Caller,
    id: string,
    status: EndpointStatus,
    { replay, since }: Partial<Enabling> = {},
  ): Promise<StatusChange> {
    const { endpoint, deleted } = await findEndpoint(this.database, caller, id);
    if (deleted) throw new NotFound('endpoint');
    if (status !== 'enabled') await refuseForPull(this.database, endpoint, 'pausing or disabling');
    if (replay) await refuseForPull(this.database, endpoint, 'replay');
    // Counted before the lock, which the fact consumer of a whole partition may be waiting for.
    const plan = replay ? await planReplay(this.database, endpoint, { include: 'failed', since }) : undefined;
    return this.database.transaction(async (sql) => {
      const [before] = await lockStates(sql, [endpoint]);
      if (!before) throw new NotFound('endpoint');
      const state = withStatus(before, status, new Date());
      if (state !== before) await recordStatus(sql, caller, before, state);
      const replay_id = plan ? await saveReplay(sql, caller, plan, { catchUp: true }) : null;
      await saveStates(sql, [{ ...state, enable_replay_id: replay_id ?? state.enable_replay_id }]);
      return { id, status, disabled_reason: state.disabled_reason, replay_id };
    });
  }
}
