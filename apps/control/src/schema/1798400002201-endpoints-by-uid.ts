import { ConcurrentIndex } from '#surehook/postgres';

export class EndpointsByUid1798400002201 extends ConcurrentIndex {
  readonly index = {
    name: 'endpoints_by_uid',
    table: 'surehook_control.endpoints',
    on: '(uid, tenant_id) WHERE uid IS NOT NULL AND deleted_at IS NULL',
    unique: true,
  } as const;
}
