import { sealOwnerOf } from '#surehook/domain';
import { recordActivity, SUREHOOK } from '#surehook/ledger';
import type { Database } from '#surehook/postgres';
import type { Keyring } from '#surehook/runtime';
import { IsNull } from 'typeorm';
import { lockEndpoint } from './endpoint-store';
import { EndpointRow } from './endpoint.entity';

/** Encrypts with the first key whatever another key sealed, a row at a time beside live traffic. Gives their number. */
export async function resealEndpoints({ orm }: Database, keyring: Keyring): Promise<number> {
  const stale = await orm
    .createQueryBuilder(EndpointRow, 'e')
    .select(['e.endpoint', 'e.id'])
    .where({ deleted_at: IsNull() })
    .andWhere('NOT starts_with(e.sealed, :prefix)', { prefix: keyring.currentPrefix })
    .getMany();
  for (const { id } of stale) {
    await orm.transaction(async (manager) => {
      const row = await lockEndpoint(manager, id);
      if (!row) return;
      const sealed = keyring.seal(keyring.open(row.sealed!, sealOwnerOf(row)), sealOwnerOf(row));
      await manager.update(EndpointRow, { id }, { sealed, version: row.version + 1 });
      await recordActivity(manager, SUREHOOK, {
        action: 'secret.reencrypted',
        tenantId: row.tenant_id,
        endpointId: id,
      });
    });
  }
  return stale.length;
}
