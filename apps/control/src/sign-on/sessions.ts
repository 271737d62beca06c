import { Injectable } from '@nestjs/common';
import { type Caller, hashKey } from '#surehook/http';
import { recordActivity } from '#surehook/ledger';
import { Database } from '#surehook/postgres';
import { Lifecycle, newId, Settings } from '#surehook/runtime';
import { LessThan, type Repository } from 'typeorm';
import { KeyRow } from '../keys/key.entity';
import { randomKey } from '../keys/random-key';
import type { Operator } from './operator';

/** A session is a short-lived key. Every service therefore knows it, and deleting it ends it everywhere at once. */
@Injectable()
export class Sessions {
  private readonly rows: Repository<KeyRow>;

  constructor(
    database: Database,
    lifecycle: Lifecycle,
    private readonly settings: Settings,
  ) {
    this.rows = database.orm.getRepository(KeyRow);
    if (settings.env.SUREHOOK_OIDC_ISSUER)
      lifecycle.upkeep('pruning sessions', settings.pruneIntervalMs, () => this.prune());
  }

  async open(operator: Operator): Promise<string> {
    const [id, key] = [newId('key'), randomKey('session')];
    const expires_at = new Date(Date.now() + this.settings.env.SUREHOOK_OIDC_SESSION);
    const { actor: name, role } = operator;
    await this.rows.manager.transaction(async (manager) => {
      await manager.insert(KeyRow, { id, hash: hashKey(key), role, name, expires_at, session: true });
      await recordActivity(manager, operator, { action: 'session.started', targetId: id });
    });
    return key;
  }

  async end(caller: Caller): Promise<void> {
    const { keyId: id } = caller;
    if (!id) return;
    await this.rows.manager.transaction(async (manager) => {
      const { affected } = await manager.delete(KeyRow, { id, session: true });
      if (affected) await recordActivity(manager, caller, { action: 'session.ended', targetId: id });
    });
  }

  private async prune(): Promise<void> {
    await this.rows.delete({ session: true, expires_at: LessThan(new Date()) });
  }
}
