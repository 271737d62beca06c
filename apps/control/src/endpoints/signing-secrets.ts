import { Injectable } from '@nestjs/common';
import { Invalid, signingOf } from '#surehook/domain';
import type { Caller } from '#surehook/http';
import { recordActivity } from '#surehook/ledger';
import { Database } from '#surehook/postgres';
import { EndpointStore } from './endpoint-store';
import { type EndpointSecret, type Overlap, presentSecret } from './endpoint.answers';
import type { EndpointRow } from './endpoint.entity';
import type { Rotation } from './endpoint.requests';
import { keyFor, replaceKey, signingErrors } from './signing-keys';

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

  async rotate(caller: Caller, id: string, { overlap, ...asked }: Rotation): Promise<EndpointSecret> {
    let rotated: EndpointSecret | undefined;
    await this.store.changeOpened(caller, id, 'secret.rotated', ({ row, secrets }) => {
      const key = keyFor(asked, signingOf(secrets));
      // The same request again, as after a timeout, must not push out the secret that receivers still use.
      if (key.secret === secrets.secret || (caller.request && caller.request.id === secrets.rotation)) return;
      secrets.rotation = caller.request?.id;
      replaceKey({ row, secrets }, key, overlap);
      const errors = signingErrors(row);
      if (errors.length > 0) throw Invalid.fields(errors);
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
