import { ConcurrentIndex } from '#surehook/postgres';

export class TenantsByUid1798400002102 extends ConcurrentIndex {
  readonly index = {
    name: 'tenants_by_uid',
    table: 'surehook_control.tenants',
    on: '(uid) WHERE uid IS NOT NULL',
    unique: true,
  } as const;
}
