import { Injectable } from '@nestjs/common';
import type { Fact } from '#surehook/domain';
import { genuineFacts, holdErasures, SUREHOOK } from '#surehook/ledger';
import { Database } from '#surehook/postgres';
import { Settings } from '#surehook/runtime';
import { Notices } from '../notices/notices';
import { afterFacts } from './endpoint-state';
import { bearsOnHealth } from './health';
import { recordStatus } from './record-status';
import { lockStates, saveStates } from './state-store';

const AILING = {
  name: 'ailing_endpoints',
  text: `SELECT endpoint FROM surehook_recovery.endpoint_states
         WHERE endpoint = ANY($1) AND (failure_streak > 0 OR told IS NOT NULL)`,
};

@Injectable()
export class HealthWatch {
  constructor(
    private readonly database: Database,
    private readonly settings: Settings,
    private readonly notices: Notices,
  ) {}

  /** A batch of healthy endpoints' successes costs one read. */
  async take(batch: Fact[]): Promise<void> {
    const facts = batch.filter(bearsOnHealth);
    const troubled = new Set(facts.filter(({ kind }) => kind !== 'attempt_succeeded').map(({ job }) => job.endpoint));
    const endpoints = [...new Set(facts.map(({ job }) => job.endpoint))];
    const ailing = await this.database.query<{ endpoint: number }>(AILING, [endpoints]);
    for (const { endpoint } of ailing) troubled.add(endpoint);
    if (troubled.size === 0) return;

    const { SUREHOOK_ALERT_AFTER: alertAfterMs, SUREHOOK_DISABLE_AFTER: disableAfterMs } = this.settings.env;
    // A change and its notice are one commit under the row's lock, so any number of copies tell it once.
    await this.database.transaction(async (sql) => {
      await holdErasures(sql);
      const byEndpoint = new Map<number, Fact[]>();
      for (const fact of await genuineFacts(
        sql,
        facts.filter(({ job }) => troubled.has(job.endpoint)),
      )) {
        if (!byEndpoint.get(fact.job.endpoint)?.push(fact)) byEndpoint.set(fact.job.endpoint, [fact]);
      }
      const results = (await lockStates(sql, [...byEndpoint.keys()])).map((before) => ({
        before,
        ...afterFacts(before, byEndpoint.get(before.endpoint)!, { alertAfterMs, disableAfterMs }, new Date()),
      }));
      const states = results.map(({ state }) => state);
      await saveStates(sql, states);
      for (const { before, state, change } of results) {
        if (state.status !== before.status) await recordStatus(sql, SUREHOOK, before, state);
        if (change) await this.notices.post(sql, change, state);
      }
    });
  }
}
