import type { Provider } from '@nestjs/common';
import type { ServiceName } from '#surehook/domain';
import { type Claim, type KeyedRequest, KeyedRequests, keepsAnswers } from '#surehook/http';
import { Database } from '#surehook/postgres';
import { Lifecycle, newUlid, Settings } from '#surehook/runtime';
import { allRoutes } from '../service-modules';

const KEPT_FOR = "interval '24 hours'";
/** Longer than a request takes, and shorter than a client waits for its answer. */
const CLAIMED_FOR = "interval '15 seconds'";
const CHUNK = 1000;

/** Each request is kept in the schema of the service that owns its route. */
class StoredRequests implements KeyedRequests {
  constructor(
    private readonly database: Database,
    private readonly tables: Map<string, string>,
  ) {}

  async claim({ route, key, bodyHash, resource }: KeyedRequest): Promise<Claim> {
    const [table, newId] = [this.tables.get(route), newUlid()];
    const [claimed] = await this.database.query<{ id: string; created_at: Date }>(
      `INSERT INTO ${table} AS r (key, body_hash, id, resource, claimed_until) VALUES ($1, $2, $3, $4, now() + ${CLAIMED_FOR})
       ON CONFLICT (key) DO UPDATE SET claimed_until = excluded.claimed_until
         WHERE r.answer IS NULL AND r.body_hash = $2 AND r.claimed_until <= now()
       RETURNING id, created_at`,
      [key, bodyHash, newId, resource],
    );
    if (claimed) {
      const identity = { id: claimed.id, firstTriedAt: claimed.created_at, isResumed: claimed.id !== newId };
      return { kind: 'claimed', identity };
    }
    const [earlier] = await this.database.query<{ body_hash: string; answer: string | null }>(
      `SELECT body_hash, answer FROM ${table} WHERE key = $1`,
      [key],
    );
    if (earlier && earlier.body_hash !== bodyHash) return { kind: 'other_body' };
    return earlier?.answer ? { kind: 'answered', answer: earlier.answer } : { kind: 'under_way' };
  }

  async keepAnswer({ route, key }: KeyedRequest, answer: string): Promise<void> {
    await this.database.query(`UPDATE ${this.tables.get(route)} SET answer = $2 WHERE key = $1`, [key, answer]);
  }

  async release({ route, key }: KeyedRequest): Promise<void> {
    await this.database.query(`UPDATE ${this.tables.get(route)} SET claimed_until = now() WHERE key = $1`, [key]);
  }

  async forget({ route, key }: KeyedRequest): Promise<void> {
    await this.database.query(`DELETE FROM ${this.tables.get(route)} WHERE key = $1`, [key]);
  }

  /** Answers whether more remain. */
  async prune(): Promise<boolean> {
    let more = false;
    for (const table of new Set(this.tables.values())) {
      const old = `SELECT key FROM ${table} WHERE created_at < now() - ${KEPT_FOR} LIMIT ${CHUNK}`;
      const deleted = await this.database.query(`DELETE FROM ${table} WHERE key = ANY(ARRAY(${old})) RETURNING 1`);
      more ||= deleted.length === CHUNK;
    }
    return more;
  }
}

export function storedRequests(services: ServiceName[]): Provider {
  return {
    provide: KeyedRequests,
    inject: [Database, Lifecycle, Settings],
    async useFactory(database: Database, lifecycle: Lifecycle, settings: Settings): Promise<KeyedRequests> {
      const routes = (await allRoutes(services)).filter(
        ({ method, operation }) => method === 'POST' && operation && keepsAnswers(operation),
      );
      const tables = new Map(routes.map(({ path, service }) => [path, `surehook_${service}.keyed_requests`]));
      const requests = new StoredRequests(database, tables);
      lifecycle.upkeep('pruning keyed requests', settings.pruneIntervalMs, () => requests.prune());
      return requests;
    },
  };
}
