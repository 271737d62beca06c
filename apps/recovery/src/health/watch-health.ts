import { Injectable } from '@nestjs/common';
import type { Fact } from '#surehook/domain';
import { Database } from '#surehook/postgres';
import { Settings } from '#surehook/runtime';
import { Notices } from '../notices/notices';
import { afterFacts } from './endpoint-state';
import { bearsOnHealth } from './health';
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
  async take(facts: Fact[]): Promise<void> {
    const byEndpoint = new Map<number, Fact[]>();
    const troubled = new Set<number>();
    for (const fact of facts.filter(bearsOnHealth)) {
      const { endpoint } = fact.job;
      if (!byEndpoint.get(endpoint)?.push(fact)) byEndpoint.set(endpoint, [fact]);
      if (fact.kind !== 'attempt_succeeded') troubled.add(endpoint);
    }
    const ailing = await this.database.query<{ endpoint: number }>(AILING, [[...byEndpoint.keys()]]);
    for (const { endpoint } of ailing) troubled.add(endpoint);
    if (troubled.size === 0) return;

    const { SUREHOOK_ALERT_AFTER: alertAfterMs, SUREHOOK_DISABLE_AFTER: disableAfterMs } = this.settings.env;
    // A change and its notice are one commit under the row's lock, so any number of copies tell it once.
    await this.database.transaction(async (sql) => {
      const results = (await lockStates(sql, [...troubled])).map((state) =>
        afterFacts(state, byEndpoint.get(state.endpoint)!, { alertAfterMs, disableAfterMs }, new Date()),
      );
      const states = results.map(({ state }) => state);
      await saveStates(sql, states);
      for (const { state, change } of results) if (change) await this.notices.post(sql, change, state);
    });
  }
}
