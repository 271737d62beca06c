import { type Kafka, readFacts } from '#surehook/topics';
import { genuineFacts, holdErasures, wasErasingSince } from '#surehook/ledger';
import type { Database } from '#surehook/postgres';
import { bearsOnHealth, foldHealth, type FoldedHealth, HEALTHY, timeOf } from './health';
import { lockStates, saveStates } from './state-store';

const STATES_AT_ONCE = 500;

const latestFactOf = (health: FoldedHealth): number => Math.max(timeOf(health.succeeded_at), timeOf(health.folded_at));

/** Folds every endpoint's health from the first fact. It changes no status and tells nobody. Gives how many it wrote. */
export async function rebuildHealth(database: Database, kafka: Kafka): Promise<number> {
  const startedAt = new Date();
  const known = await database.query<{ endpoint: number; enabled_at: Date | null }>(
    'SELECT endpoint, enabled_at FROM surehook_recovery.endpoint_states',
  );
  const enabledAt = new Map(known.map(({ endpoint, enabled_at }) => [endpoint, enabled_at]));
  const folded = new Map<number, FoldedHealth>();
  for await (const records of kafka.readAll(kafka.topics.facts)) {
    for (const fact of await genuineFacts(database, readFacts(records).filter(bearsOnHealth))) {
      const { endpoint } = fact.job;
      folded.set(endpoint, foldHealth(folded.get(endpoint) ?? HEALTHY, fact, enabledAt.get(endpoint) ?? null));
    }
  }

  const endpoints = [...folded].filter(([key, health]) => health.folded_at || enabledAt.has(key)).map(([key]) => key);
  let written = 0;
  while (endpoints.length > 0) {
    await database.transaction(async (sql) => {
      await holdErasures(sql);
      // An answer that was read before an erasure must not be stored after it.
      const erased = (await wasErasingSince(sql, startedAt)) && { last_error: null, last_response_body: null };
      const rebuilt = (await lockStates(sql, endpoints.splice(0, STATES_AT_ONCE))).flatMap((state) => {
        const health = folded.get(state.endpoint)!;
        // The running service knows better, if it has seen a later fact or the endpoint was enabled meanwhile.
        const reenabled = timeOf(state.enabled_at) !== timeOf(enabledAt.get(state.endpoint) ?? null);
        return reenabled || latestFactOf(state) > latestFactOf(health) ? [] : { ...state, ...health, ...erased };
      });
      await saveStates(sql, rebuilt);
      written += rebuilt.length;
    });
  }
  return written;
}
