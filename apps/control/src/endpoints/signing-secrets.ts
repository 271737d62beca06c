import { Injectable } from '@nestjs/common';
import { secretFromBytes } from '#surehook/domain';
import type { Caller } from '#surehook/http';
import { recordActivity } from '#surehook/ledger';
import { Database } from '#surehook/postgres';
import { randomBytes } from 'node:crypto';
import { EndpointStore } from './endpoint-store';
import { type EndpointSecret, type Overlap, presentSecret } from './endpoint.answers';
import type { EndpointRow } from './endpoint.entity';
import type { Rotation } from './endpoint.requests';

export function generateSecret(): string {
  return secretFromBytes(randomBytes(32));
}

/** Wait for it before answering, so that no secret is shown without its entry. */
export function recordView(database: Database, caller: Caller, { tenant_id, id }: EndpointRow): Promise<void> {
  const view = { action: 'secret.viewed', tenantId: tenant_id, endpointId: id } as const;
  return database.transaction((sql) => recordActivity(sql, caller, view));
}

@Injectable()
export class SigningSecrets {
  constructor(
    private readonly database: Database,
    private readonly store: EndpointStore,
  ) {}

  async reveal(caller: Caller, id: string): Promise<EndpointSecret> {
    const { row, secrets } = this.store.open(await this.store.find(caller, id));
    await recordView(this.database, caller, row);
    return presentSecret(secrets);
  }

  async rotate(caller: Caller, id: string, { overlap, secret = generateSecret() }: Rotation): Promise<EndpointSecret> {
    let rotated: EndpointSecret | undefined;
    await this.store.changeOpened(caller, id, 'secret.rotated', ({ secrets }) => {
      // The same request again, as after a timeout, must not push out the secret that receivers still use.
      if (secret === secrets.secret || (caller.request && caller.request.id === secrets.rotation)) return;
      secrets.rotation = caller.request?.id;
      secrets.previous = overlap > 0 ? { secret: secrets.secret, until: Date.now() + overlap } : undefined;
      secrets.secret = secret;
      rotated = presentSecret(secrets);
    });
    return rotated ?? this.reveal(caller, id);
  }

  async overlap(caller: Caller, id: string): Promise<Overlap> {
    const { secrets } = this.store.open(await this.store.find(caller, id));
    return { expires_at: presentSecret(secrets).previous_expires_at };
  }

  dropPrevious(caller: Caller, id: string): Promise<void> {
    return this.store.changeOpened(caller, id, 'secret.revoked', ({ secrets }) => delete secrets.previous);
  }
}
