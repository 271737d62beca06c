import { ConcurrentIndex } from '#surehook/postgres';

export class TenantsByAlias1798400002101 extends ConcurrentIndex {
  readonly index = {
    name: 'tenants_by_alias',
    table: 'surehook_control.tenants',
    on: '(alias) WHERE alias IS NOT NULL',
    unique: true,
  } as const;
}
